"""Decides whether a small word stands inside one name ("Bank of England") or between two ("Smith of Leeds").

These are rules of English grammar. In other languages, the pipeline's entities decide.
"""

import re
from collections.abc import Iterable

from prdual.nlp.mentions.companies import closes_name, is_legal_form
from prdual.nlp.mentions.tagged import Span, Tagged
from prdual.nlp.mentions.works import follows_cue

_ROMAN = re.compile(r"[IVX]+")
_AGENTS = ("PERSON", "PLACE", "ORG", "NORP")


def joined(tagged: Tagged, pieces: Iterable[Span]) -> list[Span]:
    names: list[Span] = []
    for piece in pieces:
        if names and 0 < piece[0] - names[-1][1] <= 3 and _belong_together(tagged, names[-1], piece):
            names[-1] = names[-1][0], piece[1]
        else:
            names.append(piece)
    return names


def _belong_together(tagged: Tagged, left: Span, right: Span) -> bool:
    link = tagged.lower[left[1] : right[0]]
    if any(tagged.taken[left[1] : right[0]]):
        return False
    if tagged.parse.language != "en":
        small = tagged.rules.title_links.issuperset(link) if tagged.rules.title_links else "".join(link).isalpha()
        return small and tagged.same_entity(left[1] - 1, right[0])
    if not tagged.rules.title_links.issuperset(link):
        return False
    if _keeps_apart(tagged, left, right):
        return False
    if link[0] in tagged.rules.possessives:
        return _joins_possessive(tagged, left, right)
    if link[0] == "of":
        return _joins_of(tagged, left, right)
    if link[0] in ("and", "or"):
        return _joins_and(tagged, left, right)
    return link[0] != "by" and _joins_other(tagged, left, right)


def _keeps_apart(tagged: Tagged, left: Span, right: Span) -> bool:
    """Whether the left name is complete ("Acme Inc. of Ohio"), or says what someone is or does at the right one."""
    last, link, rules = left[1] - 1, tagged.lower[left[1]], tagged.rules
    if closes_name(tagged, left[1]) or (link == ":" and tagged.word(left[0] - 1) in ("(", "[", ";")):
        return True
    if link == "the":
        return tagged.lower[right[0]] in rules.posts
    if link not in ("of", "for", "at", "with", "to") or _is_work(tagged, left, right):
        return False
    if tagged.lower[last] in rules.posts or tagged.lower[last] in rules.kin - rules.roles and left[0] == last:
        return not tagged.same_entity(last, right[0]) or tagged.labels[last] != "WORK"
    return _is_department(tagged, left, right)


def _is_department(tagged: Tagged, left: Span, right: Span) -> bool:
    """As in "Head of Sales for Acme" and "the Board of Directors of Acme"."""
    last, link, firm = left[1] - 1, tagged.lower[left[1]], is_legal_form(tagged, right[1] - 1)
    if tagged.lower[left[0]] == "board":
        members = right[1] - right[0] == 1 and tagged.lower[right[0]].endswith(("s", "men"))
        held = tagged.word(left[0] - 2) == "of" or firm
        return "of" in tagged.lower[left[0] : last] or (held and not members)
    before = tagged.word(left[0] - 1)
    if before not in ("of", ",", "-", "–", "—") or tagged.word(left[0] - 2) not in tagged.rules.posts:
        return tagged.lower[last] == "division" and firm
    return (link != "of" or before != "of" or (firm and last > left[0])) and tagged.lower[
        last
    ] not in tagged.rules.heads


def _is_work(tagged: Tagged, left: Span, right: Span) -> bool:
    """Whether a title is announced before the two, or dated after them as in "Born to Fight (1984)"."""
    dated = tagged.word(right[1]) == "(" and tagged.word(right[1] + 1).isdigit() and tagged.word(right[1] + 2) == ")"
    return dated or follows_cue(tagged, left[0]) or (left[0] > 0 and tagged.words[left[0]] in ("The", "A", "An"))


def _joins_of(tagged: Tagged, left: Span, right: Span) -> bool:
    last, label = left[1] - 1, tagged.labels[left[1] - 1]
    word, same = tagged.lower[last], tagged.same_entity(last, right[0])
    if word in tagged.rules.roles:
        titled = tagged.word(last - 1) == "our" or _is_work(tagged, left, right)
        return titled or (same and label != "PERSON" and word not in tagged.rules.honorifics)
    if "of" in tagged.lower[left[0] : last] and word not in tagged.rules.heads:
        return same and (label == "WORK" or right[1] - last == 3)
    if _ROMAN.fullmatch(tagged.words[last]):
        return True
    if last == left[0]:
        return same or word in tagged.rules.heads or label not in ("PLACE", "NORP")
    if word in tagged.rules.heads:
        return same or not _is_container(tagged, last, right)
    team_of_league = label == "ORG" and word.endswith("s") and right[0] - last > 2
    return not team_of_league and (same or label not in _AGENTS or _is_work(tagged, left, right))


def _is_container(tagged: Tagged, last: int, right: Span) -> bool:
    """Whether what follows "of" says where a thing with a whole name lies or belongs: "Pyapon District of Myanmar"."""
    label, other = tagged.labels[last], tagged.labels[right[0]]
    return label == other == "PLACE" or (bool(label and other) and right[0] - last > 2 and right[1] - right[0] > 1)


def _joins_possessive(tagged: Tagged, left: Span, right: Span) -> bool:
    last, label = left[1] - 1, tagged.labels[left[1] - 1]
    same, head = tagged.same_entity(last, right[0]), tagged.lower[right[1] - 1] in tagged.rules.heads
    if right[0] - last > 2:
        return same and label == "WORK"
    if head and (tagged.lower[left[0]].rstrip(".") in ("st", "saint") or tagged.lower[last] in tagged.rules.roles):
        return True
    if tagged.lower[last] in tagged.rules.possessors:
        return last == left[0] or same or label not in _AGENTS
    if follows_cue(tagged, left[0]) or (same and label == "WORK") or tagged.words[left[0]] == "The":
        return label != "PLACE"
    if label == "PERSON":
        return head and (tagged.word(left[0] - 1) == "the" or right[1] - right[0] == 1)
    return not (label or tagged.labels[right[0]]) or (same and right[1] - right[0] == 1)


def _joins_and(tagged: Tagged, left: Span, right: Span) -> bool:
    last, before = left[1] - 1, tagged.lower[left[0] : left[1]]
    if tagged.same_entity(last, right[0]):
        if tagged.labels[last] == "WORK":
            return True
        headed = (
            not tagged.rules.heads.isdisjoint(before),
            not tagged.rules.heads.isdisjoint(tagged.lower[right[0] : right[1]]),
        )
        return (
            headed == (True, False) if "of" in before or "for" in before else headed == (False, True) and left[0] < last
        )
    single = follows_cue(tagged, left[0]) and not tagged.word(left[0] - 1).endswith(("s", ",", ":"))
    return single and tagged.words[right[0] - 1] == "the" and not tagged.labels[right[0]]


def _joins_other(tagged: Tagged, left: Span, right: Span) -> bool:
    last, link = left[1] - 1, tagged.lower[left[1]]
    label, other = tagged.labels[last], tagged.labels[right[0]]
    if tagged.lower[last] in tagged.rules.roles and link != "the":
        return label == "WORK" and tagged.same_entity(last, right[0])
    if link == "at" and tagged.lower[left[0]] == "university":
        return tagged.same_entity(last, right[0])
    if link in ("in", "at", "from") and tagged.lower[last] in tagged.rules.heads and not follows_cue(tagged, left[0]):
        return False
    if tagged.same_entity(last, right[0]):
        return not (link == "to" and tagged.word(left[0] - 1) == "from")
    if link == "the":
        epithet = label == "PERSON" and right[1] - right[0] == 1 and other != "PLACE"
        return epithet or (_is_work(tagged, left, right) and other != "PLACE")
    if _is_work(tagged, left, right):
        return other not in _AGENTS and link != "from"
    return not label and not other and left[0] <= tagged.parse.heads[left[1]] <= last
