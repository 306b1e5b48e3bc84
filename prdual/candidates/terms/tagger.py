"""Learns from a slot's examples which spans of words fill it: by their meaning, their form and their neighbours."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from prdual.candidates.terms.spans import PARTS, SHAPES, Sentences, Spans
from prdual.model.arrays import Array
from prdual.model.records import Number, Record
from prdual.nlp.encoder import SIZE, unit
from prdual.nlp.folding import words

Vector = Annotated[list[Number], Field(min_length=SIZE, max_length=SIZE)]
Encode = Callable[[Sequence[str]], Array]
MOST_EXAMPLES = 300
"""More cost time, and hardly move the means."""
SMOOTHING = 2.0
"""How many examples' worth of the usual is mixed into what the examples show."""
RAREST = 1e-3
SHRINKAGE = 0.5
"""How far the words' covariance is drawn towards a sphere, since a few thousand words estimate it poorly."""


class Likeness(Record):
    """A direction in the encoder's space, scaled so that the words of the corpus have mean 0 and deviation 1."""

    direction: Vector
    offset: Number

    @classmethod
    def of(cls, direction: Array, usual: Array) -> "Likeness":
        direction = direction / ((usual @ direction).std() + 1e-6)
        return cls(direction=direction.round(4).tolist(), offset=round(-float((usual @ direction).mean()), 4))

    def __call__(self, vectors: Array) -> Array:
        values: Array = (vectors @ np.array(self.direction) + self.offset).round(3)
        return values


class SlotTagger(Record):
    examples: list[str]
    """These are mentions wherever they stand."""
    likely: list[str] = []
    ratios: dict[str, dict[str, Number]] = {}
    """For each attribute of a span, the log of how much commoner each value is among the examples."""
    likeness: dict[str, Likeness] = {}
    names: Number = 0.0
    """The share of the examples that the rules take for proper names."""


def learn_tagger(
    slot: str, known: Sequence[str], sentences: Sentences, encode: Encode, likely: Sequence[str] = ()
) -> SlotTagger:
    """`sentences` hold the examples, among others that show what is usual."""
    examples = [*known[:: len(known) // MOST_EXAMPLES + 1], *likely]
    spans = Spans(sentences, examples)
    numbers, places = spans.places(examples)
    weights = 1 / np.bincount(numbers)[numbers] if len(numbers) else np.zeros(0)
    ratios = {}
    for attribute, (values, column) in spans.attributes.items():
        distinct, merged = np.unique(values, return_inverse=True)
        usual = np.maximum(np.bincount(merged[column], minlength=len(distinct)) / max(len(spans), 1), RAREST)
        own = np.bincount(merged[column[places]], weights, len(distinct))
        logs = np.log((own / usual + SMOOTHING) / (weights.sum() + SMOOTHING)).round(3)
        ratios[attribute] = {str(distinct[at]): float(logs[at]) for at in np.flatnonzero(own)}
    usual = _word_vectors(spans, encode)[_content_words(spans)] if len(spans) else np.eye(SIZE)
    usual = usual if len(usual) > 1 else np.eye(SIZE)
    centre = usual.mean(axis=0)
    each = [encode(words(example) or [example]) for example in examples]
    mean = unit(np.array([vectors.mean(axis=0) for vectors in each]) - centre).mean(axis=0)
    covariance = np.cov(usual.T)
    covariance = (1 - SHRINKAGE) * covariance + SHRINKAGE * np.eye(SIZE) * (np.trace(covariance) / SIZE + 1e-9)
    directions = {
        "mean": mean,
        "discriminant": np.linalg.solve(covariance, mean),
        "head": np.linalg.solve(covariance, np.mean([vectors[-1] for vectors in each], axis=0) - centre),
        "slot_name": np.linalg.solve(covariance, encode([slot.replace("_", " ")])[0] - centre),
    }
    return SlotTagger(
        examples=list(known),
        likely=list(likely),
        ratios=ratios,
        likeness={name: Likeness.of(direction, usual) for name, direction in directions.items()},
        names=round(float(spans.form["is_name"][places] @ weights / max(weights.sum(), 1)), 3),
    )


def _content_words(spans: Spans) -> Array:
    """Places in the vocabulary. The others are not worth a run of the encoder."""
    lettered = ~np.isin(spans.shape, (SHAPES.index("sign"), SHAPES.index("digits")))
    return np.unique(spans.word[lettered])


def _word_vectors(spans: Spans, encode: Encode) -> Array:
    content = _content_words(spans)
    vectors = np.zeros((len(spans.vocabulary), SIZE))
    vectors[content] = encode([spans.vocabulary[at] for at in content.tolist()])
    return vectors


def span_features(spans: Spans, taggers: Mapping[int, SlotTagger], encode: Encode) -> dict[int, dict[str, Array]]:
    """For each slot. A slot's features include the likeness to the other's examples, which speaks against it."""
    vectors = _word_vectors(spans, encode)
    encoded: Array = np.count_nonzero(vectors, axis=1) > 0
    counted = (encoded[spans.word] & ((spans.part <= PARTS.index("X")) | (spans.shape > 0))).astype(float)
    sizes = np.maximum(spans.total(counted), 1)
    places = {
        "first": spans.start,
        "last": spans.end - 1,
        "top": spans.top,
        "before": spans.start - 1,
        "after": spans.end,
    }
    channels = {
        side: {name: likeness(vectors) * encoded for name, likeness in tagger.likeness.items()}
        for side, tagger in taggers.items()
    }
    found = {}
    for side, tagger in taggers.items():
        examples = [*tagger.examples[:MOST_EXAMPLES], *tagger.likely]
        own_words = sorted({word for example in examples for word in words(example)})
        by_word = channels[side] | {"nearest": (vectors @ encode(own_words or ["-"]).T).max(axis=1).round(3)}
        if (other := channels.get(1 - side, {}).get("discriminant")) is not None:
            by_word["other_slot"] = other
        features = dict(spans.form)
        for name, values in by_word.items():
            by_token = np.clip(values, -4, 6)[spans.word] * counted
            features |= {f"{name}_{place}": by_token[tokens] for place, tokens in places.items()}
            features[f"{name}_mean"] = spans.total(by_token) / sizes
        unseen = np.log(SMOOTHING / (len(examples) + SMOOTHING))
        for attribute, ratios in tagger.ratios.items():
            names, column = spans.attributes.get(attribute, ([""], np.zeros(len(spans), int)))
            features[f"ratio_{attribute}"] = np.array([ratios.get(name, unseen) for name in names])[column]
        features["example"] = np.isin(np.arange(len(spans)), spans.places(tagger.examples)[1]).astype(float)
        features["examples"] = np.full(len(spans), np.log(min(len(examples), 100) + 1))
        features["name_slot"] = (spans.form["is_name"] - 0.5) * tagger.names
        found[side] = features
    return found
