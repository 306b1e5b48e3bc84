"""Puts together the mentions that a sentence holds by itself."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from prdual.nlp.lang import common
from prdual.nlp.mention import Kind, Mention
from prdual.nlp.mentions.known import KnownNames
from prdual.nlp.mentions.names import find_names, mention_of
from prdual.nlp.mentions.phrases import find_phrases
from prdual.nlp.mentions.tagged import Span, Tagged
from prdual.nlp.mentions.values import find_values
from prdual.nlp.parse import Parse


def find_mentions(parse: Parse, kinds: frozenset[Kind], known: KnownNames, own: Iterable[str] = ()) -> list[Mention]:
    """In the order of the sentence. `own` are spellings that this document is known to use as names."""
    found = list(find_values(parse, kinds))
    matches = list(known.spans(parse))
    if "name" in kinds:
        found = _with_names(parse, found, [*(span for name in own for span in _occurrences(parse, name)), *matches])
        _spell_as_known(parse, found, matches)
    if "phrase" in kinds:
        phrases = {(phrase.start, phrase.end): phrase for phrase in find_phrases(parse)}
        for start, end in matches:
            phrases.setdefault((start, end), Mention(start, end, "phrase", parse.slice(start, end), "WHOLE"))
        found += phrases.values()
    return sorted(found, key=lambda mention: (mention.start, mention.end, mention.span))


def _with_names(parse: Parse, values: list[Mention], known: list[Span]) -> list[Mention]:
    """A value inside a name, such as the year in a title, is none."""
    tagged = Tagged(parse, [False] * len(parse.words))
    for value in values:
        tagged.take(value.start, value.end)
    names = find_names(tagged)
    for start, end in known:
        if _may_be_name(parse, start, end) and not any(v.start <= start and end <= v.end for v in values):
            names = _with_known(names, mention_of(tagged, start, end))
    return names + [value for value in values if not any(name.start <= value.start < name.end for name in names)]


def _spell_as_known(parse: Parse, mentions: list[Mention], known: list[Span]) -> None:
    """With the seed "Acme", the text's "Acme, Inc." is that company."""
    for mention in mentions if known else ():
        spellings = [parse.slice(start, end) for start, end in known if start == mention.start]
        bare = common.without_legal_form(mention.name) if spellings and mention.kind == "name" else mention.name
        if bare in spellings and all(len(spelling) <= len(bare) for spelling in spellings):
            mention.said, mention.name = mention.name if bare != mention.name else mention.said, bare


def _occurrences(parse: Parse, name: str) -> Iterator[Span]:
    at = parse.text.find(name)
    while at >= 0:
        start, end = bisect_left(parse.starts, at), bisect_left(parse.starts, at + len(name))
        if (
            start < end
            and parse.starts[start] == at
            and parse.end(end - 1) <= at + len(name) + parse.text.endswith(".")
        ):
            yield start, end
        at = parse.text.find(name, at + len(name))


def _may_be_name(parse: Parse, start: int, end: int) -> bool:
    """The seed "Turkey" is not found in "roast turkey", nor "OR" in "Or so they say"."""
    text = parse.slice(start, end)
    if text.islower():
        marked = not (text[0].isalnum() and text[-1].isalnum())
        return marked or parse.text.islower() or parse.parts[end - 1] == "PROPN" and end - start > 1
    return not (end == 1 and text.istitle() and text.lower() in parse.rules.openers)


def _with_known(names: list[Mention], known: Mention) -> list[Mention]:
    """A known name mends a name that was cut short or missed, but "Mexico" does not break up "New Mexico"."""
    overlapping = [name for name in names if name.start < known.end and known.start < name.end]
    if any(name.start < known.start or name.end > known.end for name in overlapping):
        return names
    if len(overlapping) == 1 and overlapping[0].name == known.name:
        return names
    return [name for name in names if name not in overlapping] + [known]
