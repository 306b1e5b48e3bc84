"""Finds an exported relation's pairs in text, through the same finder and matching as `ingest`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from prdual.candidates.entities import merge_key
from prdual.candidates.phrases import PhraseTypes, Survey
from prdual.export.file import Exported, Judged, loads
from prdual.model.documents import Passage
from prdual.nlp.encoder import SIZE, Vectors, encode
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.patterns.keys import pattern_of
from prdual.patterns.matching import Match, Matching

Span = tuple[int, int]


class Filler(NamedTuple):
    """The entity that a mention stands for."""

    key: str
    text: str
    label: str
    said: str


class Sighting(NamedTuple):
    """One pair in one sentence. Offsets count in the document."""

    document: str
    sentence: str
    start: int
    x: Filler
    y: Filler
    x_span: Span
    y_span: Span
    patterns: tuple[int, ...]
    """Places in the relation's list of patterns."""
    distance: int
    """The names between the two, and two more if the first is not in the sentence."""
    main: int
    plain: bool
    former: bool
    """Whether it is only said to have held once."""
    fit: float
    """How well its common nouns fit their slots."""


@dataclass(slots=True)
class Harvest:
    """What one passage gave."""

    sightings: list[Sighting] = field(default_factory=list)
    mentions: Counter[Filler] = field(default_factory=Counter)
    """How the passage spells and labels the entities of its sightings."""


class Finder:
    """What a passage gives depends on it alone, never on the others that it is read with."""

    def __init__(self, relation: Exported, cache: Path | None = None) -> None:
        self.relation, self._cache = relation, cache
        self._kinds = relation.slots[0].kind, relation.slots[1].kind
        known = tuple(sorted({name for slot in relation.slots for name in slot.known}))
        self._finder = MentionFinder(relation.model, frozenset(self._kinds), known, cache)
        self._matching = Matching(self._kinds, hints=tuple(relation.hints))
        self._places: tuple[dict[str, int], dict[str, int]] = {}, {}
        for place, weighed in enumerate(relation.patterns):
            pattern, backwards = pattern_of(weighed.pattern)
            self._places[backwards and not relation.symmetric][pattern] = place
        self._phrase_models = relation.phrases.model_dump()["models"] if relation.phrases else {}
        terms = [{self._entity(term, side) for term in relation.slots[side].terms} for side in (0, 1)]
        self.terms = [terms[0] | terms[1]] * 2 if relation.symmetric else terms
        self.judgments: dict[tuple[str, str], Judged] = {}
        for judged in sorted(relation.judgments, key=lambda judged: (judged.origin == "judged", not judged.verdict)):
            x, y = self._entity(judged.x, 0), self._entity(judged.y, 1)
            self.judgments[(y, x) if relation.symmetric and y < x else (x, y)] = judged

    def _entity(self, name: str, side: int) -> str:
        return self._filler(Mention(0, 0, self._kinds[side], name)).key

    def harvests(self, passages: Sequence[Passage], parsed: Mapping[str, Parse] | None = None) -> Iterator[Harvest]:
        sentences = self._finder.read(passages, parsed)
        for passage in passages:
            own = [(parse, mentions) for _, parse, mentions in islice(sentences, len(passage.wanted))]
            yield self._harvest(passage, own)

    def _harvest(self, passage: Passage, sentences: list[tuple[Parse, list[Mention]]]) -> Harvest:
        matching, harvest = self._matching_for(sentences), Harvest()
        for position, (parse, mentions) in zip(passage.wanted, sentences, strict=True):
            for match in matching.matches(parse, mentions):
                harvest.sightings += self._sightings(passage, position, match, matching)
        sighted = {filler.key for sighting in harvest.sightings for filler in (sighting.x, sighting.y)}
        named = (m for _, mentions in sentences for m in mentions if sighted and m.form == "plain" and m.kind == "name")
        harvest.mentions.update(filler for filler in map(self._filler, named) if filler.key in sighted)
        return harvest

    def _sightings(self, passage: Passage, position: int, match: Match, matching: Matching) -> Iterator[Sighting]:
        symmetric, first, second = self.relation.symmetric, self._filler(match.first), self._filler(match.second)
        if first.key == second.key or first.key.startswith("~") or second.key.startswith("~"):
            return
        for backwards, possible in enumerate((True, False) if symmetric else (match.forwards, match.backwards)):
            turned = second.key < first.key if symmetric else backwards
            x, y = (second, first) if turned else (first, second)
            places = self._places[backwards]
            patterns = tuple(places[pattern] for pattern in match.patterns if pattern in places)
            if possible and (patterns or (x.key, y.key) in self.judgments):
                pair = (match.second, match.first) if turned else (match.first, match.second)
                spans = [(passage.offset + mention.span[0], passage.offset + mention.span[1]) for mention in pair]
                start, end = passage.spans[position]
                yield Sighting(
                    *(passage.key, passage.text[start:end], passage.offset + start, x, y, spans[0], spans[1], patterns),
                    distance=match.skipped + 2 * (not match.link.in_sentence),
                    main=match.first.main + match.second.main,
                    plain="NORP" not in (x.label, y.label),
                    former=match.link.tense() < 0,
                    fit=sum(matching.phrases[m.name.lower()][0] for m in pair if m.kind == "phrase"),
                )

    def _filler(self, mention: Mention) -> Filler:
        key, text = "~" * (mention.label == "NORP") + merge_key(mention.name, mention.kind), mention.name
        if renamed := self.relation.renames.get(key):
            said = "" if mention.label == "NORP" else text
            return Filler(merge_key(renamed, mention.kind), renamed, mention.label, said)
        return Filler(key, " ".join(text.split()), mention.label, mention.said)

    def _matching_for(self, sentences: list[tuple[Parse, list[Mention]]]) -> Matching:
        """Phrases that `learn` did not choose are put to the phrase model, with this passage as their evidence."""
        if "phrase" not in self._kinds or self.relation.phrases is None:
            return self._matching
        survey, stored = Survey.of(sentences), self.relation.phrases.fits
        examples = {side: slot.known for side, slot in enumerate(self.relation.slots) if slot.kind == "phrase"}
        fits = {phrase: stored[phrase] for phrase in survey.counts if phrase in stored}
        types = PhraseTypes(examples, {"models": self._phrase_models, "fits": fits})
        types.include(survey)
        return replace(self._matching, phrases=types.fitting(self._vectors))

    def _vectors(self, phrases: Sequence[str]) -> Vectors:
        if self._cache:
            return encode(self._cache, phrases)
        return np.array([_vector(phrase) for phrase in phrases], np.float32).reshape(-1, SIZE)


@lru_cache(maxsize=50_000)
def _vector(phrase: str) -> Vectors:
    vector: Vectors = encode(None, [phrase])[0]
    return vector


@lru_cache(maxsize=2)
def finder_of(written: str, cache: Path | None) -> Finder:
    """A relation travels to the workers as its file's text, and each unpacks it once."""
    return Finder(loads(written, "The relation"), cache)
