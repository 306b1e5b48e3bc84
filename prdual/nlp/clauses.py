"""Finds where a parse has run two statements together, so that each can be parsed by itself."""

from collections.abc import Iterator, Sequence

from prdual.nlp.lang.common import legal_form
from prdual.nlp.parse import Parse
from prdual.nlp.roles import OBJECTS, SUBJECTS

_VERBS = ("VERB", "AUX")


def clause_starts(parse: Parse) -> list[int]:
    """The characters at which a further statement starts that the parser did not see as one."""
    if parse.rules.capitalises_nouns:
        return []
    return [parse.starts[at] for at in _boundaries(parse) if any(part in _VERBS for part in parse.parts[:at])]


def _boundaries(parse: Parse) -> Iterator[int]:
    words, rules = parse.words, parse.rules
    for at in [at + 1 for at, word in enumerate(words[:-2]) if word[-1] == "." or word == "and"]:
        if at < 3 or not words[at][0].isupper():
            continue
        verb = _after_name(parse, at)
        if words[at - 1] == "and":
            if _has_lost_subject(parse, at, verb):
                yield at
        elif words[at - 1] == "." and parse.starts[at] - parse.end(at - 1) > 1 and len(words[at - 2]) > 3:
            # A citation mark hid this full stop from the sentence splitter.
            yield at
        elif legal_form(words[at - 1 - (words[at - 1] == ".")]) and verb < len(words) and parse.parts[verb] in _VERBS:
            # "Inc." ends the sentence too, unless a post or a further legal form follows.
            name = [word.lower() for word in words[at:verb]]
            if not legal_form(name[0]) and rules.roles.isdisjoint(name) and rules.posts.isdisjoint(name):
                yield at


def _after_name(parse: Parse, at: int) -> int:
    while at < len(parse.words) and (parse.words[at][0].isupper() or parse.words[at] == "&"):
        at += 1
    return at


def _has_lost_subject(parse: Parse, name: int, verb: int) -> bool:
    """In "A bought B and C bought D", the parser tends to take "B and C" for one list."""
    words = parse.words
    if verb + 1 >= len(words) or words[verb].endswith("ing") or not words[name - 2][0].isupper():
        return False
    if parse.roles[parse.top(name, verb)] in SUBJECTS:
        return False
    if any(words[at] == words[verb] and parse.roles[at] == "ROOT" for at in range(name)):
        return True
    if parse.parts[verb] not in _VERBS:
        return False
    if words[verb] in words[:name] and words[verb + 1][0].isupper():
        return True
    roles = [role for head, role in zip(parse.heads, parse.roles, strict=True) if head == verb]
    return parse.roles[verb] != "ROOT" and SUBJECTS.isdisjoint(roles) and not OBJECTS.isdisjoint(roles)


def joined(parts: Sequence[Parse]) -> Parse:
    """One parse from those of a text's pieces. Each piece keeps its own root, so no path leads between them."""
    whole = Parse("", [], [], [], [], [], [], parts[0].language, run_on=True)
    for part in parts:
        words, characters = len(whole.words), len(whole.text)
        whole.words.extend(part.words)
        whole.starts.extend(start + characters for start in part.starts)
        whole.parts.extend(part.parts)
        whole.heads.extend(head + words for head in part.heads)
        whole.roles.extend(part.roles)
        whole.entities.extend((start + words, end + words, label) for start, end, label in part.entities)
        whole = whole._replace(text=whole.text + part.text)
    return whole
