"""Finds the ranks and posts in a run of capitalised words, which part an employer's name from a person's."""

from prdual.nlp.lang.common import is_bare_suffix
from prdual.nlp.lang.given_names import is_given_name
from prdual.nlp.mentions.companies import is_legal_form
from prdual.nlp.mentions.tagged import Tagged
from prdual.nlp.mentions.works import follows_cue


def is_role(tagged: Tagged, at: int, end: int) -> bool:
    """Whether a word such as "King" stands in front of the name that runs to `end`, and not inside it."""
    after, last = at + 1 + (tagged.words[at + 1] == "."), tagged.lower[end - 1]
    if after == end or not tagged.words[after][0].isalpha() or is_bare_suffix(tagged.lower[after]):
        return False
    if last in tagged.rules.heads and tagged.labels[end - 1] != "PERSON":
        return False
    if is_legal_form(tagged, end - 1) and tagged.lower[at] not in tagged.rules.honorifics:
        return False
    if tagged.lower[at] in tagged.rules.posts and end - after > 1 and is_given_name(tagged.words[after]):
        return True
    if tagged.lower[at].rstrip(".") in tagged.rules.honorifics or _is_compound_rank(tagged, at):
        return last not in tagged.rules.roles or tagged.labels[end - 1] == "PERSON"
    if tagged.lower[at].rstrip(".") not in tagged.rules.roles:
        return False
    if tagged.labels[at] == "PERSON":
        return not (at and tagged.same_entity(at - 1, at)) or tagged.lower[at - 1] in tagged.rules.roles
    return tagged.words[after][0].isupper() and not tagged.same_entity(at, end - 1)


def is_office(tagged: Tagged, start: int, last: int) -> bool:
    """True for "German Foreign Minister", but not for "Stephen King" or "Port-au-Prince"."""
    if _is_compound_rank(tagged, last):
        return True
    if (tagged.parse.glued(last) and tagged.lower[last] not in tagged.rules.honorifics) or follows_cue(tagged, start):
        return False
    label = tagged.labels[last]
    if tagged.lower[last] in tagged.rules.posts and tagged.lower[last - 1] in tagged.rules.post_modifiers:
        return label != "WORK"
    return not label or (label != "WORK" and tagged.lower[last] in tagged.rules.honorifics)


def _is_compound_rank(tagged: Tagged, at: int) -> bool:
    if tagged.word(at - 1) == "chief" and tagged.lower[at] in tagged.rules.posts:
        return True
    return tagged.word(at - 1) == "-" and tagged.word(at - 2) in tagged.rules.roles


def end_of_employer(tagged: Tagged, start: int, role: int) -> int:
    """Where the place or body in front of a role ends, or `start` if there is none."""
    rules = tagged.rules
    if tagged.lower[start] in rules.roles and tagged.lower[start] != "general":
        return start
    end = role
    while end > start and _describes_post(tagged, end - 1):
        end -= 1
    if end > start + 1 and is_legal_form(tagged, end - 1):
        return end
    if tagged.labels[start] in ("", "PERSON") or tagged.lower[start] in rules.roles:
        # Without a label, the words are as likely to describe the post: "Regional Vice President".
        held = tagged.words[role].isupper() or "".join(tagged.words[role + 1 : role + 2]).istitle()
        business = tagged.lower[role] in rules.posts and tagged.lower[role] not in ("director", "manager")
        described = start > 0 and tagged.parse.parts[start - 1] in ("DET", "PRON")
        bare = not described and rules.roles.isdisjoint(tagged.lower[start + 1 : end])
        return end if held and business and bare else start
    end = next((at for at in range(start, role) if not tagged.same_entity(start, at)), role)
    end -= tagged.lower[end - 1] in ("prime", "vice", "foreign", "deputy")
    portfolio = end - start == 1 and tagged.labels[start] == "ORG" and tagged.word(role) in ("minister", "secretary")
    return start if portfolio and tagged.words[start].istitle() else end


def _describes_post(tagged: Tagged, at: int) -> bool:
    word, rules = tagged.lower[at], tagged.rules
    return word in rules.post_modifiers or word in rules.posts or word in rules.title_links
