"""Decides what to read: the seeds' sentences, a random sample, and then what search patterns retrieve, in rounds."""

import numpy as np

from prdual.candidates.pairs import PORTION, MentionPairs
from prdual.candidates.plan import Plan
from prdual.candidates.presumed import hint_sentences
from prdual.candidates.seeds import seed_sentences
from prdual.candidates.tuples import Candidates
from prdual.learning.screening import Screened
from prdual.learning.thinning import Thinner
from prdual.model.arrays import Array
from prdual.model.corpus import Hit
from prdual.retrieval.search import BACKGROUND, COMMONEST, Search

RANDOM_SAMPLE = 2_000
"""Sentences read whatever they hold. Without them, general patterns would look more precise than they are."""
ROUND, LEAST_ROUND = 0.025, 6_000
"""The share of the corpus that a round reads, and the fewest sentences. Smaller rounds aim better, and each costs a
search and an estimate. The first is half as large, since it has only the seeds to go by."""
MEANWHILE = 0.12
"""The share of a round that the workers read while the next one is planned without it. They would be idle otherwise."""
WORTH_READING, STEADY = 0.1, 0.5
"""Reading stops after a round that adds less than the first share of the likely facts, and whose sentences yield less
than the second share of the average so far. Later finds are mostly false."""
SURENESS = 4
"""The power of its belief that a fact counts for there. Weak candidates keep coming from any text."""
LEAST_READ = 24_000
"""It reads this many sentences anyway, which cost seconds. One poor round among the first may be chance."""
VERY_LIKELY = 0.8
SOUGHT = 0.3
"""What a name in the seeds' sentences adds to its count. In full, they would seem commoner than their like."""
WITNESSES = 1_500
"""How many of the likeliest statements the search patterns are learned from."""


def explore(plan: Plan, reading: MentionPairs) -> Search:
    corpus = reading.context.corpus
    size, budget = corpus.size(), plan.relation.budget
    thinner = Thinner(plan, reading)
    if plan.reads_all(size) and size <= PORTION:
        everything = corpus.sample(1.0)
        reading.add(everything)
        return Search(corpus, everything)

    def read(hits: list[Hit], title: str, leave: float = 0) -> None:
        unread = [hit for hit in dict.fromkeys(hits) if hit not in reading.read]
        room = None if budget is None else max(budget - len(reading.read), 0)
        reading.add(unread[:room], title, thinner.pause, leave)

    # A longer reading is thinned as it goes, which takes a guess. So even then the seeds' sentences come first.
    sample = corpus.sample(min(BACKGROUND / size, 1.0))
    hinted = [hit for hits in hint_sentences(reading.context, plan.hints) for hit in hits[:LEAST_ROUND]]
    pairs = [*plan.pairs, *((j.x, j.y) for j in plan.relation.judgments if not j.verdict)]
    random = sample[: min(RANDOM_SAMPLE, (budget or size) // 10)]
    read([*seed_sentences(corpus, pairs), *hinted, *random], "Reading the seeds' sentences")
    search, before = Search(corpus, sample), 0
    if plan.reads_all(size):
        read(corpus.sample(1.0), "Reading")
    else:
        reading.counts = [count * SOUGHT for count in reading.counts]
    while len(reading.read) < min(budget or size, size):
        candidates, guess = thinner.guess()
        if guess is None:
            break
        first_read = np.minimum.reduceat(reading.rows["sentence"][candidates.rows], candidates.bounds[:-1])
        if not search.rounds and _everywhere(reading.read.hits(first_read[guess.belief > VERY_LIKELY]), random):
            read(corpus.sample(1.0), "Reading everything, since facts are everywhere")
            break
        if search.rounds > 1 and reading.done >= LEAST_READ and _dried_up(guess, first_read, before, reading.done):
            break
        before, step = reading.done, max(int(ROUND * size), LEAST_ROUND) // (1 if search.rounds else 2)
        found = search.next_round(likely_sentences(candidates, guess.belief, guess.seeds), reading.read, step)
        if not found:
            break
        thinner.thin(candidates, guess)
        del candidates, guess
        read(found, f"Reading what the search found ({len(reading.read):,} of {size:,} sentences so far)", MEANWHILE)
    reading.finish()
    return search


def _everywhere(stating: list[Hit], random: list[Hit]) -> bool:
    """Whether so many sentences give a fact that no search would help."""
    return len(set(stating).intersection(random)) > COMMONEST * len(random)


def _dried_up(guess: Screened, first_read: Array, before: int, done: int) -> bool:
    """Whether the sentences after the first so many have added little."""
    belief = guess.belief**SURENESS
    return bool(belief[first_read >= before].sum() < belief.sum() * min(WORTH_READING, STEADY * (1 - before / done)))


def likely_sentences(candidates: Candidates, belief: Array, seeds: Array) -> list[tuple[str, float]]:
    """Sentences that probably state the relation. Each tuple's belief is shared among its sentences."""
    reading = candidates.reading
    belief = belief**2
    belief[seeds] = max(1.0, belief.sum() / (4 * max(len(seeds), 1)))
    shares = (belief / np.diff(candidates.bounds))[candidates.tuple]
    by_sentence = np.zeros(len(reading.read))
    np.maximum.at(by_sentence, reading.rows["sentence"][candidates.rows], shares)
    # A weighted sample, by each sentence's lot, keeps wordings that the very best sentences lack.
    lots = (reading.read.lots * 2654435761 % 2**32 + 1) / 2**32
    chosen = np.argsort(-by_sentence / lots, kind="stable")[:WITNESSES]
    chosen = chosen[by_sentence[chosen] > 0.01]
    least = (by_sentence / lots)[chosen].min(initial=np.inf) if len(chosen) == WITNESSES else 0.0
    texts = reading.context.corpus.texts(reading.read.hits(chosen))
    return list(zip(texts, np.maximum(by_sentence[chosen], least).tolist(), strict=True))
