"""The one way from sentences to matches, for `learn`, `ingest`, `apply`, the spaCy component and `explain` alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from prdual.candidates.terms.tagger import SlotTagger
from prdual.candidates.terms.tagging import has_heading, tag
from prdual.model.documents import Passage
from prdual.model.records import Record, Text
from prdual.nlp.encoder import encode
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Kind, Mention
from prdual.nlp.parse import Parse
from prdual.patterns.matching import Match, Matching, OnDrop, Terms
from prdual.patterns.views import VIEWS, View
from prdual.scoring.function import Weights

PatternKey = Annotated[str, Field(pattern=r"^[^#]*(#x[^#]*#y|#y[^#]*#x)[^#]*$")]


class Extracted(NamedTuple):
    passage: Passage
    parse: Parse
    mentions: list[Mention]
    terms: Terms
    matches: Iterator[Match]


class Extractor(Record):
    pipeline: Text
    """The spaCy pipeline."""
    kinds: tuple[Kind, Kind]
    known: list[str] = []
    """Spellings that are taken for mentions wherever they stand."""
    hints: list[PatternKey] = []
    taggers: tuple[SlotTagger | None, SlotTagger | None] = (None, None)
    term_weights: Weights | None = None

    @model_validator(mode="after")
    def _check_taggers(self) -> Self:
        for kind, tagger in zip(self.kinds, self.taggers, strict=True):
            if (kind == "phrase") != bool(tagger and self.term_weights):
                raise ValueError("just the slots that hold phrases need a tagger, and its weights")
        return self

    def finder(self, cache: Path | None) -> MentionFinder:
        return finder_for(self.pipeline, self.kinds, self.known, cache)

    def extract(
        self,
        passages: Sequence[Passage],
        cache: Path | None,
        views: tuple[View, ...] = VIEWS,
        parsed: Mapping[str, Parse] | None = None,
        on_drop: OnDrop | None = None,
    ) -> Iterator[Extracted]:
        """One item for each wanted sentence, in order. `parsed` holds sentences that need no parsing."""
        taggers = {side: tagger for side, tagger in enumerate(self.taggers) if tagger}
        # A heading's terms are what its document is about, so it is tagged even where it is not wanted.
        widened = [
            replace(own, wanted=tuple(sorted({0, *own.wanted}))) if taggers and has_heading(own) else own
            for own in passages
        ]
        places = ((own, position) for own, wide in zip(passages, widened, strict=True) for position in wide.wanted)
        sentences = [
            (*next(places), parse, mentions) for _, parse, mentions in self.finder(cache).read(widened, parsed)
        ]
        tagged = tag(sentences, taggers, self.term_weights, partial(encode, cache))  # type: ignore[arg-type]
        matching = Matching(self.kinds, views, tuple(self.hints))
        for (passage, position, parse, mentions), terms in zip(sentences, tagged, strict=True):
            if position or 0 in passage.wanted:
                yield Extracted(passage, parse, mentions, terms, matching.matches(parse, mentions, terms, on_drop))


def finder_for(pipeline: str, kinds: Sequence[Kind], known: Sequence[str], cache: Path | None) -> MentionFinder:
    """A tagger chooses among names too."""
    names: list[Kind] = ["name"] if "phrase" in kinds else []
    return MentionFinder(pipeline, frozenset([*kinds, *names]), tuple(known), cache)
