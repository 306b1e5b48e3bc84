"""Proposes phrases that say what the seeds' sentences say, for the reader to choose among."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import log
from typing import NamedTuple

from prdual.model.relations import Pair
from prdual.nlp.parse import Parse

KEYWORDS, WORDINGS = 7, 6
"""How many of the seeds' commonest keywords and exact wordings are tried. Each costs some questions."""
CLEAR_KEYWORD, SLOT_NAME = 25.0, 0.3
"""The merit of a rare word that about four seeds share, and how typical a slot's name is taken to be at least."""
LONGEST_WORDING = 6
NEAR = 3
"""Words this far outside the pair may be keywords too, as in "Intel's PasswordBox acquisition"."""
_AUXILIARIES = frozenset({"is", "are", "was", "were", "be", "been", "being", "has", "have", "had", "do", "does", "did"})


class Stated(NamedTuple):
    """A seed in a sentence. A topic has no words."""

    seed: int
    parse: Parse
    x: range
    y: range


def propose(
    stated: Sequence[Stated], slots: Pair, symmetric: bool, share: Callable[[list[str]], list[float]]
) -> dict[str, float]:
    """Each phrase with how typical its keyword is of the seeds, up to 1.

    `share` tells in what share of the corpus's sentences each word stands.
    """
    weights: dict[str, dict[int, float]] = defaultdict(dict)
    frames: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    wordings: Counter[str] = Counter()
    for item in stated:
        for at, weight in _keywords(item):
            word = item.parse.words[at].lower()
            weights[word[:6]][item.seed] = max(weights[word[:6]].get(item.seed, 0), weight)
            spellings[word[:6]][word] += 1
            frames[word[:6]][tuple(_frames(item.parse, at, item))] += 1
        wordings.update(_wordings(item))
    stems = sorted(weights)
    shares = dict(zip(stems, share([spellings[stem].most_common(1)[0][0] for stem in stems]), strict=True))
    named = {word[:6] for slot in slots for word in slot.lower().split()}
    merits = {
        stem: sum(weights[stem].values()) * min(1 - log(shares[stem] + 1e-9), 6) * (1 + (stem in named))
        for stem in stems
    }
    stems.sort(key=lambda stem: -merits[stem])
    forms = [
        form
        for rank, stem in enumerate(stems[:KEYWORDS])
        for own, _ in frames[stem].most_common(3 if rank < 2 else 1)
        for form in own
    ]
    english = any(item.parse.language == "en" for item in stated)
    found = [*(phrase for form in forms for phrase in _both_ways(form, symmetric)), *_from_slots(slots) * english]
    commonest = sorted(wordings, key=lambda wording: (-wordings[wording], len(wording), wording))[:WORDINGS]
    best = max([*merits.values(), CLEAR_KEYWORD])
    merits = dict.fromkeys(named, SLOT_NAME * best) | {
        stem: own for stem, own in merits.items() if stem not in named or own > SLOT_NAME * best
    }
    return {
        phrase: max(merits.get(word[:6], 0.0) for word in re.split(r"\W+", phrase.lower())) / best
        for phrase in (*found, *commonest)
    }


def is_sentence(phrase: str) -> bool:
    """Whether a verb follows the first slot, as far as its spelling shows."""
    return bool(re.fullmatch(r"#[xy] (?:is|was|has|made|\w+(?:ed|ght|ote)|\w+[^r]s)\b[\w ]* #[xy]", phrase))


def _both_ways(form: str, symmetric: bool) -> list[str]:
    return [f"#x {form} #y", f"#y {form} #x"][: 2 - symmetric]


def _from_slots(slots: Pair) -> list[str]:
    x, y = (slot.replace("_", " ").lower() for slot in slots)
    phrases = [f"#x is the {x} of #y", f"#y is the {y} of #x", f"#x is a {x} in #y", f"#y is a {y} in #x"]
    return [re.sub(r" a (?=[aeiou])", " an ", phrase) for phrase in phrases] * (len(x) > 1)


def _keywords(item: Stated) -> Iterator[tuple[int, float]]:
    """Content words on the dependency path count most."""
    parse, own = item.parse, {*item.x, *item.y}
    chains = [parse.ancestry(parse.top(span.start, span.stop)) for span in (item.x, item.y) if span]
    shared = [word for word in chains[0] if word in chains[-1]] if len(chains) == 2 else []
    path = {word for chain in chains for word in chain} - set(shared[1:])
    for at in range(max(min(own) - NEAR, 0) if len(chains) == 2 else 0, min(max(own) + NEAR + 1, len(parse.words))):
        word, part = parse.words[at], parse.parts[at]
        titled = (
            part == "PROPN"
            and at in path
            and not any(start <= at < end for start, end, label in parse.entities if label in ("PERSON", "GPE"))
        )
        content = part in ("NOUN", "VERB") or titled or (part == "ADJ" and at in path)
        if content and at not in own and word.isalpha() and word.lower() not in _AUXILIARIES and len(word) > 2:
            yield at, 1.0 if at in path else 0.5 if parse.heads[at] in path else 0.25


def _frames(parse: Parse, at: int, item: Stated) -> Iterator[str]:
    """What may stand between the two slots to make a sentence of a keyword."""
    word, own = parse.words[at], {*item.x, *item.y}
    word = word if word.isupper() or parse.language == "de" else word.lower()
    chains = {above for name in own for above in parse.ancestry(name)}
    below = [
        child for child, head in enumerate(parse.heads) if head == at and child > at and parse.parts[child] == "ADP"
    ]
    governed = [child for child in below if child in chains]
    preposition = parse.words[governed[-1]].lower() if governed else ""
    if parse.language != "en":
        yield f"{word} {preposition}".strip()
    elif parse.parts[at] == "VERB":
        passive = any(
            head == at and role in ("auxpass", "agent") for head, role in zip(parse.heads, parse.roles, strict=True)
        )
        if word.endswith("ing"):
            yield f"is {word} {preposition}".strip()
        elif preposition and (passive or parse.roles[at] in ("acl", "advcl", "amod")):
            yield f"{'was' if 'was' in parse.words or 'were' in parse.words else 'is'} {word} {preposition}"
        else:
            yield f"{word} {preposition}".strip()
        if preposition and word.endswith("ed"):
            yield word
        if not preposition and not word.endswith(("ed", "ing", "s")):
            yield f"was {word} in"
    elif parse.parts[at] == "ADJ":
        yield f"is {word} {preposition or 'to'}"
    else:
        start = at
        while start > max(at - 2, 0) and parse.roles[start - 1] in ("compound", "amod") and start - 1 not in own:
            start -= 1
        noun = re.sub(r"(?<=\w\w)ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<![siu])s$", "", word)
        yield f"is the {noun} {preposition or 'of'}"
        if modifiers := [own.lower() for own in parse.words[start:at] if own.isalpha()]:
            yield f"is the {' '.join(modifiers)} {noun} {preposition or 'of'}"
        if noun.endswith(("ion", "ment", "ase", "ance")):
            yield f"is responsible for the {noun} of"


def _wordings(item: Stated) -> Iterator[str]:
    if item.x and item.y:
        first, second = sorted((item.x, item.y), key=lambda span: span.start)
        between, parse = range(first.stop, second.start), item.parse
        named = any(parse.parts[at] in ("PROPN", "NUM") for at in between)
        if 0 < len(between) <= LONGEST_WORDING and not named and any(parse.words[at].isalpha() for at in between):
            text = " ".join(
                parse.text[parse.end(first.stop - 1) : parse.starts[second.start]].replace("#", "").split(" ")
            )
            yield f"#x{text}#y" if first is item.x else f"#y{text}#x"
