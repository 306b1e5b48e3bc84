"""Learns which common noun phrases fit a slot, from their meaning and from the words around them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

from prdual.candidates.context import ParseContext
from prdual.model.arrays import Array
from prdual.model.corpus import Hit
from prdual.model.documents import Passage
from prdual.nlp.encoder import unit
from prdual.nlp.finder import MentionFinder
from prdual.nlp.folding import term_key
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

FITTING = 0.065
"""The share of all phrases that may fill a slot. More reach more facts, and pair up more junk."""
FEWEST_FITTING = 150
"""In a small corpus the share means little, since most of it may be on the subject."""
SURE = 0.03
"""The share that serves as further examples of the slot."""
STANDS_ALONE, RECURS, EXTRA_WORD, CONTEXT = 0.35, 0.7, 0.45, 1.2
"""What each sign of being a term counts, against one standard deviation of likeness to the examples."""
OFTEN = 15
"""Recurring more often than this is no further sign of a term: general words recur most."""
GENERAL_USES = {"the _": 1.5, "this _": 1.5, "these _": 1.5, "a _": 1.5, "an _": 1.5, "all _": 1.5, "_ of": 4.0}
"""What it costs a phrase to be used as a general word is: "the drug", "a sign of"."""
BREVITY = 0.3
"""How much better, for each further word, a phrase must fit than a part of it does."""
RIDGE = 30.0
KEPT_CONTEXTS = 3_000
ENOUGH_SENTENCES = 25_000
"""After this many the models stay as they are and judge each further portion alone, which bounds the memory."""
LISTED_FIT = 3.0
"""The fit of a seed's own name or a term."""


@dataclass(slots=True)
class Survey:
    """How often each lower-case phrase occurs, stands alone, and has each context."""

    counts: Counter[str]
    alone: Counter[str]
    contexts: Counter[tuple[str, str]]

    @classmethod
    def of(cls, sentences: Iterable[tuple[Parse, list[Mention]]]) -> "Survey":
        survey = cls(Counter(), Counter(), Counter())
        for parse, mentions in sentences:
            words = ["^", "^", *map(str.lower, parse.words), "$", "$"]
            for mention in mentions:
                if mention.kind == "phrase" and mention.start >= 0:
                    phrase = mention.name.lower()
                    survey.counts[phrase] += 1
                    survey.alone[phrase] += mention.label == "WHOLE"
                    far, left = words[mention.start : mention.start + 2]
                    right, beyond = words[mention.end + 2 : mention.end + 4]
                    around = f"{left} _", f"{far} {left} _", f"_ {right}", f"_ {right} {beyond}", f"{left} _ {right}"
                    survey.contexts.update((phrase, context) for context in around)
        return survey


def survey_batch(finder: MentionFinder, passages: Sequence[Passage]) -> Survey:
    return Survey.of((parse, mentions) for _, parse, mentions in finder.read(passages))


class PhraseTypes:
    """Fits a model for each phrase slot on what is read, or applies a stored one. `state` holds both as JSON."""

    def __init__(self, examples: Mapping[int, Sequence[str]], state: Mapping[str, Any] | None = None) -> None:
        self._examples = examples
        self._frozen = state is not None
        self.state: dict[str, Any] = dict(state or {"models": {}, "fits": {}})
        self._survey = Survey(Counter(), Counter(), Counter())
        self._surveyed = 0

    def after(
        self, context: ParseContext, finder: MentionFinder, hits: list[Hit], advance: Callable[[float], None]
    ) -> dict[str, tuple[float, int]]:
        """The phrases that fit, once these sentences have been surveyed too."""
        places: list[tuple[Hit, int]] = []
        done = 0
        for survey in context.workers.map(partial(survey_batch, finder), context.tasks(hits, places)):
            self.include(survey)
            advance(len(places) - done)
            done = len(places)
        fitting = self.fitting(context.vectors)
        self._surveyed += len(hits)
        if self._surveyed >= ENOUGH_SENTENCES:
            self._frozen, self._survey = True, Survey(Counter(), Counter(), Counter())
        return fitting

    def include(self, survey: Survey) -> None:
        self._survey.counts.update(survey.counts)
        self._survey.alone.update(survey.alone)
        self._survey.contexts.update(survey.contexts)

    def fitting(self, vectors: Any) -> dict[str, tuple[float, int]]:
        """What `Matching.phrases` takes. `vectors` encodes a list of texts."""
        survey = self._survey
        listed = {slot: set(map(term_key, names)) for slot, names in self._examples.items()}
        stored = self.state["fits"] if self._frozen else {}
        phrases = sorted(p for p, count in survey.counts.items() if (count > 1 or survey.alone[p]) and p not in stored)
        fits = np.full((len(phrases), 2), -np.inf)
        if phrases:
            evidence = _Evidence(survey, phrases, vectors(phrases))
            for slot, names in self._examples.items():
                if not self._frozen:
                    self.state["models"][str(slot)] = evidence.fit(vectors(list(names)))
                fits[:, slot] = evidence.score(self.state["models"][str(slot)])
        table = {
            phrase: fit for phrase, fit in zip(phrases, fits.round(3).clip(-9).tolist(), strict=True) if max(fit) > 0
        }
        for phrase in survey.counts:
            for slot in listed:
                if term_key(phrase) in listed[slot]:
                    fit = table.setdefault(phrase, [-9.0, -9.0])
                    fit[slot] = max(fit[slot], LISTED_FIT + BREVITY * phrase.count(" "))
        self.state["fits"] = table | stored
        return {
            phrase: (
                max(fit) - BREVITY * phrase.count(" "),
                sum(1 << s for s in (0, 1) if fit[s] > max(max(fit) - 1, 0)),
            )
            for phrase, fit in self.state["fits"].items()
        }


class _Evidence:
    def __init__(self, survey: Survey, phrases: list[str], vectors: Array) -> None:
        self.vectors = vectors
        self.counts = np.array([survey.counts[phrase] for phrase in phrases], dtype=float)
        alone = np.array([survey.alone[phrase] for phrase in phrases])
        extra = np.array([phrase.count(" ") for phrase in phrases])
        general = np.array([sum(cost * survey.contexts[p, use] for use, cost in GENERAL_USES.items()) for p in phrases])
        self.termhood = (
            STANDS_ALONE * np.log((alone + 0.3) / (self.counts + 1))
            + RECURS * np.log(np.minimum(self.counts, OFTEN))
            - EXTRA_WORD * extra
            - general / (self.counts + 1)
        )
        lines = {phrase: line for line, phrase in enumerate(phrases)}
        self.contexts: dict[str, int] = {}
        cells = [
            (lines[phrase], self.contexts.setdefault(context, len(self.contexts)), count)
            for (phrase, context), count in survey.contexts.items()
            if phrase in lines
        ]
        line, column, count = np.array(cells).T
        self.matrix = csr_matrix((np.sqrt(count), (line, column)), shape=(len(phrases), len(self.contexts)))

    def _in_context(self, weights: Array) -> Array:
        scores: Array = self.matrix @ weights / (self.matrix.sum(axis=1).A1 + 3)
        return scores

    def fit(self, examples: Array) -> dict[str, Any]:
        """Likeness to the examples picks out typical contexts, and the two together train the final direction."""
        centre = self.vectors.mean(axis=0)
        centred = unit(self.vectors - centre)
        likeness = centred @ unit(examples - centre).mean(axis=0)
        first = likeness / _spread(likeness) + self.termhood
        weights = self.matrix.T @ _belief(first) / (self.matrix.sum(axis=0).A1 + 5)
        weights *= CONTEXT / _spread(self._in_context(weights))
        kept = np.argsort(-np.abs(weights) * np.sqrt(self.matrix.getnnz(axis=0)), kind="stable")[:KEPT_CONTEXTS]
        weighted = centred.T * np.sqrt(self.counts).astype(np.float32)
        target = weighted @ _belief(first + self._in_context(weights))
        direction = np.linalg.solve(weighted @ centred + RIDGE * np.eye(len(centre)), target)
        names = list(self.contexts)
        model = {
            "centre": centre.astype(float).round(5).tolist(),
            "direction": (direction / _spread(centred @ direction)).round(4).tolist(),
            "contexts": {names[column]: round(float(weights[column]), 3) for column in kept},
            "threshold": 0.0,
        }
        share = max(FITTING, min(FEWEST_FITTING / len(first), 0.5))
        return model | {"threshold": round(float(np.quantile(self.score(model), 1 - share)), 4)}

    def score(self, model: Mapping[str, Any]) -> Array:
        """Above 0 where a phrase fits."""
        likeness = unit(self.vectors - np.array(model["centre"], np.float32)) @ np.array(model["direction"], np.float32)
        weights = np.array([model["contexts"].get(context, 0.0) for context in self.contexts])
        scores: Array = likeness + self.termhood + self._in_context(weights) - model["threshold"]
        return scores


def _spread(values: Array) -> float:
    return float(values.std()) + 1e-6


def _belief(scores: Array) -> Array:
    share = max(SURE, min(0.4 * FEWEST_FITTING / len(scores), 0.2))
    belief: Array = expit(2 * (scores - np.quantile(scores, 1 - share)))
    return belief - float(belief.mean())
