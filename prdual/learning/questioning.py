"""Chooses the reader's questions: the phrases under which it best tells the seeds from other pairs."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from prdual.features.answers import LIMIT
from prdual.learning.asking import Asker
from prdual.learning.shortlist import Shortlist
from prdual.model.arrays import Array
from prdual.model.progress import Progress
from prdual.model.relations import Relation
from prdual.nlp.folding import phrase as phrase_query
from prdual.patterns.hints import hint_phrases
from prdual.reader.phrases import Stated, is_sentence, propose
from prdual.reader.questions import Excerpt, Questions, stems
from prdual.scoring.function import logistic

SEEDS, FIRST_SEEDS, OTHERS = 12, 4, 18
"""Phrases are tried on a few seeds, the better ones on all of these, and the finalists on other pairs too."""
RIVALS = 6
FINALISTS, PHRASES = 6, 3
TYPICAL = 0.5
"""What a phrase gains for the seeds' most typical keyword. A vague one, such as "is in", is entailed of them too."""
RARE = 0.1
"""A further phrase whose keyword is less typical than this is a chance wording."""
FRAGMENT = 0.25
"""What a scrap of the seeds' own wording loses in merit, since it flatters them and suits other text less."""
LEAST_MERIT = 0.7
"""The share of the best phrase's merit that a further one needs."""
SENTENCES_PER_SEED = 3


class _Trial(NamedTuple):
    """How many phrases are tried on how many pairs, in each of three stages."""

    proposed: int
    first_seeds: int
    better: int
    seeds: int
    finalists: int
    others: int

    @classmethod
    def within(cls, asker: Asker, proposed: int, given: int) -> "_Trial | None":
        """The largest that leaves half of the budget for reading."""
        full = proposed, FIRST_SEEDS, 2 * FINALISTS + 2, SEEDS, FINALISTS, OTHERS
        trials = (cls(*(ceil(size * tenths / 10) for size in full)) for tenths in range(10, 0, -1))
        return next((trial for trial in trials if 2 * trial.cost(asker, given) <= asker.left), None)

    def cost(self, asker: Asker, given: int) -> int:
        """At most."""
        spans = 2 * self.seeds * asker.reader.finds_spans
        finals = self.finalists * (self.others + spans) + given * (self.seeds + self.others + spans)
        return self.proposed * self.first_seeds + self.better * self.seeds + finals + spans


def choose_questions(
    asker: Asker, shortlist: Shortlist, relation: Relation, seeds: Array, progress: Progress
) -> Questions | None:
    """`seeds` are the shortlist's tuples. Nothing if there is no phrase to ask."""
    given, screen = hint_phrases(relation.hints, relation.slots), shortlist.features["screen"]
    seeds = seeds[np.argsort(shortlist.candidates.lots(shortlist.tuples[seeds]), kind="stable")]
    ranked = [
        own[np.argsort(-screen[own], kind="stable")]
        for own in (np.flatnonzero(shortlist.owner == t) for t in seeds[:50])
    ]
    typical = _proposed(shortlist, relation, ranked)
    proposed = sorted((own for own in typical if own not in given), key=lambda own: -round(typical[own], 3))
    if trial := _Trial.within(asker, len(proposed), len(given)):
        with progress.step("Choosing the questions", trial.cost(asker, len(given))) as asker.advance:
            return _tried(asker, shortlist, relation, ranked, proposed, typical, trial)
    phrases, exclusions = given or proposed[:1], hint_phrases(relation.exclusions, relation.slots)
    return Questions(phrases=phrases, given=len(given), exclusions=exclusions) if phrases else None


def _tried(
    asker: Asker,
    shortlist: Shortlist,
    relation: Relation,
    ranked: list[Array],
    proposed: list[str],
    typical: dict[str, float],
    trial: _Trial,
) -> Questions | None:
    given, proposed = hint_phrases(relation.hints, relation.slots), proposed[: trial.proposed]
    examples = shortlist.excerpts(np.array([own[0] for own in ranked[: trial.seeds]]))

    def priors(phrases: list[str]) -> Array:
        return np.array([TYPICAL * typical.get(own, 1.0) - FRAGMENT * (not is_sentence(own)) for own in phrases])

    for size, kept in ((trial.first_seeds, trial.better), (trial.seeds, trial.finalists)):
        means = np.clip(_entailments(asker, examples[:size], proposed), -3, 5).sum(axis=1) / len(examples[:size])
        means += 5 * priors(proposed)
        proposed = [proposed[at] for at in sorted(np.argsort(-means, kind="stable")[:kept])]
    if not (finalists := [*given, *proposed]):
        return None
    others = _others(shortlist, ranked, examples, relation.symmetric)
    others = others[:: ceil(len(others) / trial.others) or 1]
    own, chance = _entailments(asker, examples, finalists), _entailments(asker, others, finalists)
    answers = np.array([_answers(asker, examples, phrase) for phrase in finalists])
    ahead = logistic(own[:, :, None] - chance[:, None, :]).mean(axis=(1, 2)) if others else 0.5
    merits = 2 * (ahead - 0.5) + logistic(own).mean(axis=1) / 2 + logistic(answers / 2).mean(axis=1) * 0.8
    merits += priors(finalists)
    chosen = list(range(len(given)))
    for at in np.argsort(-merits.round(6), kind="stable").tolist():
        fresh = stems(finalists[at]).difference(
            stems(" ".join(relation.slots)), *(stems(finalists[other]) for other in chosen)
        )
        fresh = fresh if is_sentence(finalists[at]) and typical.get(finalists[at], 0) > RARE else set()
        if not chosen or (
            fresh and len(chosen) < max(len(given), 1) + PHRASES - 1 and merits[at] >= LEAST_MERIT * merits.max()
        ):
            chosen.append(at)
    return Questions(
        phrases=[finalists[at] for at in chosen],
        given=len(given),
        exclusions=hint_phrases(relation.exclusions, relation.slots),
        seed_entailment=round(float(np.clip(own[chosen].max(axis=0), -8, 8).mean()), 2),
        seed_answer=round(float(answers[chosen[0]].mean()), 2),
        seed_types=(
            _seed_type(asker, shortlist, ranked[: trial.seeds], 0),
            _seed_type(asker, shortlist, ranked[: trial.seeds], 1),
        ),
        other_entailment=round(float(np.clip(chance[chosen[0]], -8, 8).mean()), 2) if others else 0.0,
    )


def _seed_type(asker: Asker, shortlist: Shortlist, ranked: list[Array], side: int) -> float | None:
    """Nothing where the question would tell little: of a value, or where the reader denies it of the seeds too."""
    worded = shortlist.candidates.reading.kinds[side] in ("name", "phrase")
    if not worded or not asker.reader.finds_spans or len(asker.slots[side]) < 2:
        return None
    usual = float(
        asker.types(shortlist.names(np.array([own[0] for own in ranked[:SEEDS]]), side), side).clip(-8, 8).mean()
    )
    return round(usual, 2) if usual > -1 else None


def _entailments(asker: Asker, excerpts: Sequence[Excerpt], phrases: Sequence[str]) -> Array:
    """A row for each phrase."""
    odds = asker.entailments([*excerpts] * len(phrases), [phrase for phrase in phrases for _ in excerpts])
    return odds.reshape(len(phrases), len(excerpts))


def _answers(asker: Asker, excerpts: Sequence[Excerpt], phrase: str) -> Array:
    """For each excerpt, the mean log odds that the reader answers with the right name."""
    if not asker.reader.finds_spans:
        return np.zeros(len(excerpts))
    answered = asker.both_names(excerpts, [phrase] * len(excerpts))
    odds = [
        [both[side][1].support(own.spans[side]).overlap for side in (0, 1)]
        for own, both in zip(excerpts, answered, strict=True)
    ]
    means: Array = np.maximum(odds, -LIMIT).mean(axis=1)
    return means


def _proposed(shortlist: Shortlist, relation: Relation, ranked: list[Array]) -> dict[str, float]:
    candidates, reading = shortlist.candidates, shortlist.candidates.reading
    own = np.concatenate(
        [own[np.sort(np.unique(shortlist.link[own], return_index=True)[1])][:SENTENCES_PER_SEED] for own in ranked]
    )
    hits, corpus = reading.read.hits(shortlist.sentence[own]), reading.context.corpus
    parsed = reading.context.mentions(reading.extractor.finder(reading.context.cache), hits)
    parses = {hit: parse for hit, (parse, _) in zip(sorted(set(hits)), parsed, strict=True)}
    stated = []
    for at, hit, *spans in zip(own, hits, *candidates.spans(shortlist.statements[own]), strict=True):
        parse, offset = parses[hit], reading.read.starts[shortlist.sentence[at]]
        x, y = (
            range(max(bisect_right(parse.starts, start) - 1, 0), bisect_left(parse.starts, end))
            if 0 <= start < len(parse.text)
            else range(0)
            for start, end in np.array(spans) - offset
        )
        if x or y:
            stated.append(Stated(int(shortlist.owner[at]), parse, x, y))

    def share(words: list[str]) -> list[float]:
        return [count / corpus.size() for count in corpus.count(list(map(phrase_query, words)))]

    return propose(stated, relation.slots, relation.symmetric, share)


def _others(shortlist: Shortlist, ranked: list[Array], examples: list[Excerpt], symmetric: bool) -> list[Excerpt]:
    """Pairs that are mostly false, and hard to tell so: seeds in reverse, and fitting names with few patterns."""
    features, seeded = shortlist.features, np.concatenate(ranked)
    fitting = np.flatnonzero(
        (features["boundary"] == 0) & (features["topic"] == 0) & ~np.isin(shortlist.link, shortlist.link[seeded])
    )
    names = [own[shortlist.tuples][shortlist.owner] for own in shortlist.candidates.sides]
    rivals = _rivals(shortlist, names, fitting, seeded)
    fitting = fitting[features["screen"][fitting] < np.median(features["screen"][seeded]) - 1]
    appeal = (
        features["label_fit"] + features["term_fit"] / 2 - features["names_between"] - features["seed_patterns"] / 2
    )[fitting]
    appeal += sum(np.isin(own[fitting], own[seeded]) for own in names)
    fitting = fitting[np.argsort(-appeal.round(4), kind="stable")[: 4 * OTHERS]]
    chosen = fitting[np.argsort(shortlist.marks[fitting] * 2654435761 % 2**20, kind="stable")[: OTHERS - FIRST_SEEDS]]
    turned = [replace(own, spans=own.spans[::-1]) for own in examples[:FIRST_SEEDS]] * (not symmetric)
    return [*shortlist.excerpts(np.r_[rivals, chosen[len(rivals) :]]), *turned]


def _rivals(shortlist: Shortlist, names: list[Array], among: Array, seeded: Array) -> Array:
    """The seeds' best other partners, in the slot where those are weaker. A vague phrase fits them too."""
    features = shortlist.features
    among = among[shortlist.belief[shortlist.owner[among]] == 0]
    among = among[np.argsort(-(features["label_fit"] + features["sentence_patterns"])[among].round(4), kind="stable")]
    by_slot = [among[np.isin(own[among], own[seeded])] for own in names]
    best = [
        own[np.sort(np.unique(keys[own], return_index=True)[1])][:RIVALS]
        for own, keys in zip(by_slot, names, strict=True)
    ]
    chosen: Array = min(best, key=lambda own: features["screen"][own].sum() if len(own) else np.inf)
    return chosen
