"""Reads version 1 of the file, which had a linear score of its own and no reader."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from prdual.candidates.entities import LABELS
from prdual.candidates.extractor import Extractor, PatternKey
from prdual.candidates.terms.tagger import Likeness, SlotTagger, Vector
from prdual.features.candidates import FLOOR, SeedProfile
from prdual.learning.model import JudgedPair, PatternRecord, RelationModel, SearchPatterns
from prdual.model.records import Number, Record, Share, Text
from prdual.nlp.mention import Kind
from prdual.scoring.function import Weight, Weights

TUPLES = 10.0
"""The file has each pattern's precision but not its size, so all are given this one."""
USUAL_PHRASE_FIT = 4.0
"""What two phrases that both fit well got for the feature `phrases`, which has no twin."""
TERM_WEIGHTS = Weights(
    bias=-5,
    features={
        name: Weight(linear=weight)
        for name, weight in {
            "mean_mean": 1.5,
            "other_slot_mean": -0.5,
            "last_NOUN": 3,
            "last_PROPN": 3,
            "is_chunk": 2,
            **{f"holds_{part}": -3 for part in ("VERB", "ADP", "CCONJ", "DET", "PRON", "PUNCT")},
        }.items()
    },
)
"""The file's own rule, as a tagger: a run of nouns fits if it is like its slot's examples, and less like the other's.

The default weights would not do, since they count on much that the file lacks.
"""


class _Pattern(Record):
    pattern: PatternKey
    weight: Annotated[float, Field(ge=0, le=1e6)]
    precision: Share = 0.0
    approved: bool = False


class _Slot(Record):
    name: Text
    kind: Kind
    known: list[str] = []
    terms: list[str] = []
    labels: dict[str, Share] = {}


class _Score(Record):
    bias: Number
    weights: dict[str, Number]


class _PhraseModel(Record):
    centre: Vector
    direction: Vector
    contexts: dict[str, Number]
    threshold: Number


class _Phrases(Record):
    models: dict[Literal["0", "1"], _PhraseModel]
    fits: dict[str, tuple[Number, Number]]


class Version1(Record):
    name: Text
    model: Text
    symmetric: bool
    cut: Share
    slots: tuple[_Slot, _Slot]
    score: _Score
    patterns: list[_Pattern]
    hints: list[PatternKey] = []
    judgments: list[JudgedPair] = []
    search: SearchPatterns = SearchPatterns()
    renames: dict[str, Text] = {}
    phrases: _Phrases | None = None

    @model_validator(mode="after")
    def _check_phrases(self) -> Self:
        for side, slot in enumerate(self.slots):
            if slot.kind == "phrase" and not (self.phrases and str(side) in self.phrases.models):
                raise ValueError(f'the slot "{slot.name}" holds phrases, and "phrases" has no model for it')
        return self

    def migrated(self) -> RelationModel:
        x, y = self.slots
        labels = [[slot.labels.get(label, slot.labels.get("OTHER", 1.0)) for label in LABELS] for slot in self.slots]
        weights = self._weights()
        return RelationModel(
            name=self.name,
            slots=(x.name, y.name),
            symmetric=self.symmetric,
            cut=self.cut,
            judgments=self.judgments,
            terms=(x.terms, y.terms),
            patterns=[
                PatternRecord(
                    pattern=own.pattern, totals=(TUPLES, TUPLES * own.precision, 0, 0, 0), verdict=own.approved or None
                )
                for own in self.patterns
            ],
            search=self.search,
            extractor=Extractor(
                pipeline=self.model,
                kinds=(x.kind, y.kind),
                known=sorted({*x.known, *y.known}),
                hints=self.hints,
                taggers=(self._tagger(0), self._tagger(1)),
                term_weights=TERM_WEIGHTS if self.phrases else None,
            ),
            renames=self.renames,
            profile=SeedProfile(
                patterns={own.pattern: (own.weight, own.weight) for own in self.patterns},
                labels=(labels[0], labels[1]),
                lean=1,
                present=1,
            ),
            figures={"size": 0, "single_x": 0, "single_y": 0},
            # Only what a pattern matches was scored.
            screen=Weights(bias=0, features={"sentence_patterns": Weight(linear=1, neutral=float(np.log(FLOOR)))}),
            least_screen=1e-4,
            label=weights,
            score=weights,
        )

    def _weights(self) -> Weights:
        """Each of its features has a twin, or nearly so."""

        def old(name: str) -> float:
            return self.score.weights.get(name, 0.0)

        twins = {
            "seed_patterns": old("evidence"),
            "approved": old("approved"),
            "mean_precision": old("precision"),
            "precision": old("best_precision") / 3,
            "support": old("support"),
            "label_fit": old("labels"),
            "boundary": 1.0,
            "worse_term_fit": 0.7,
            "listed": old("listed"),
            "names_between": -old("nearness"),
            "topic": -old("nearness"),
            "main": old("main"),
            "adjective": -old("plain"),
            "former": old("former"),
            "early_reverse": old("reverse"),
            "early_subject_rivals": old("x_share") - old("y_share"),
            "early_rivals": old("y_share"),
        }
        features = {name: Weight(linear=weight) for name, weight in twins.items()}
        bias = self.score.bias + old("plain") + old("phrases") * USUAL_PHRASE_FIT * bool(self.phrases)
        return Weights(bias=bias, features=features)

    def _tagger(self, side: Literal[0, 1]) -> SlotTagger | None:
        if not self.phrases or not (old := self.phrases.models.get("1" if side else "0")):
            return None
        likeness = Likeness(direction=old.direction, offset=-float(np.dot(old.centre, old.direction)) - old.threshold)
        return SlotTagger(examples=self.slots[side].known, likeness=dict.fromkeys(("mean", "discriminant"), likeness))
