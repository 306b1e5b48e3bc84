"""Learns a relation:

search → sentences → mentions → statements → patterns ─┐
                                     └──── reader ─────┴→ features → score
                                             ↑                         │
                                             └─── QuestP and QuestR ───┘
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.judged import Judged
from prdual.candidates.places import with_places
from prdual.candidates.plan import ENOUGH_SEEDS, Plan, believed_pairs
from prdual.candidates.terms.tagger import Likeness
from prdual.candidates.tuples import Candidates
from prdual.errors import InputError
from prdual.features.candidates import best_of
from prdual.features.graph import votes
from prdual.learning.asking import Asker
from prdual.learning.inference import MatrixContexts, Scores, infer
from prdual.learning.patterns import PatternSet, recurring_patterns, worth_storing
from prdual.learning.questioning import choose_questions
from prdual.learning.retagging import retagged
from prdual.learning.scouting import scout
from prdual.learning.screening import Screened
from prdual.learning.searching import explore
from prdual.learning.shortlist import Shortlist
from prdual.learning.steering import next_links
from prdual.model.arrays import Array
from prdual.model.relations import RankOptions, Relation
from prdual.patterns.hints import excluded_keys
from prdual.reader.base import Reader
from prdual.reader.questions import Questions
from prdual.retrieval.search import Search
from prdual.scoring.defaults import defaults
from prdual.scoring.function import logistic

ROUNDS = 5
"""The reader's budget is spent in so many parts. More aim better, and each costs a ranking."""
SETTLED = 0.02
"""Reading stops after a round that moved all the scores together by less than this for each link that was read."""
STORED, PER_FACT = 8_000, 3
"""Tuples stored: this many, or so many for each fact. More reach further down the ranking, and cost writing."""


@dataclass
class Learning:
    """A relation on its way through the loop."""

    plan: Plan
    search: Search
    renames: dict[str, str]
    screened: Screened
    least_screen: float
    shortlist: Shortlist
    patterns: PatternSet
    questions: Questions | None
    directions: dict[str, Likeness]
    asked: int = 0
    budget: int = 0

    def rank(self) -> tuple[MatrixContexts, Scores]:
        """Gives the statements their soft labels, and runs QuestP from those."""
        shortlist = self.shortlist
        shortlist.label(defaults().label)
        labels = np.where(shortlist.belief[shortlist.owner] < 0, 0, logistic(shortlist.features["label"]))
        weights = shortlist.features["weight"] * (0.2 + shortlist.features["read"])
        self.directions |= shortlist.meanings.learned_directions(labels, weights)
        shortlist.features |= shortlist.meanings.features(self.directions)
        contexts = MatrixContexts(shortlist.by_tuple(self.patterns.by_statement))
        return contexts, infer(contexts, shortlist.table(), self.patterns.patterns, defaults().score, RankOptions())


def learn(
    context: ParseContext,
    relation: Relation,
    reader: Reader | None,
    observe: Callable[[Learning], None] = lambda _: None,
) -> Learning:
    """`observe` is called before each of the reader's rounds."""
    budget = reader.budget if reader and relation.reader_budget is None else relation.reader_budget or 0
    asker = Asker(reader, relation.slots, budget) if reader and budget else None
    presumed = scout(context, relation, asker) if asker and len(believed_pairs(relation)) < ENOUGH_SEEDS else []
    plan = _matching_exclusions(retagged(context, Plan.of(context, relation, presumed)))
    pairs = plan.reading(context)
    search = explore(plan, pairs)
    with context.progress.step("Finding patterns"):
        renames = with_places(pairs, plan.renames())
        learning = _shortlisted(plan, search, renames, Candidates(pairs, renames, relation.symmetric), asker)
    if asker and learning.questions:
        with context.progress.step("Asking the reader", max(budget - asker.asked, 1)) as asker.advance:
            _read(learning, asker, learning.questions, budget, observe)
        learning.asked, learning.budget = asker.asked, budget
    return learning


def _matching_exclusions(plan: Plan) -> Plan:
    """What the relation is not is matched like a hint, and is banned."""
    hints = [*plan.hints, *excluded_keys(plan.relation)]
    return replace(plan, extractor=plan.extractor.model_copy(update={"hints": hints}))


def _shortlisted(
    plan: Plan, search: Search, renames: dict[str, str], candidates: Candidates, asker: Asker | None
) -> Learning:
    context, relation, screened = candidates.reading.context, plan.relation, Screened.learned(plan, candidates)
    judged = screened.judged if screened else Judged(candidates, relation.judgments)
    for notice in judged.report(context.corpus, required=not plan.presumed):
        context.progress.notice(notice)
    if screened is None or (shortlist := screened.shortlist(least := screened.least_shortlisted())) is None:
        raise InputError("The hints match no pair of names. Try another wording, or give --seeds.")
    seeds = np.searchsorted(shortlist.tuples, screened.seeds)
    questions = choose_questions(asker, shortlist, relation, seeds, context.progress) if asker else None
    directions = shortlist.meanings.seed_directions(
        screened.seeds, relation.slots, questions.phrases if questions else []
    )
    shortlist.features |= shortlist.meanings.features(directions)
    by_candidate = np.column_stack([best_of(candidates, screened.features["weight"]), logistic(screened.odds)])
    patterns = recurring_patterns(shortlist, relation, plan.hints, by_candidate)
    return Learning(plan, search, renames, screened, least, shortlist, patterns, questions, directions)


def _read(
    learning: Learning, asker: Asker, questions: Questions, budget: int, observe: Callable[[Learning], None]
) -> None:
    shortlist = learning.shortlist
    chances, links = np.zeros(0), np.zeros(0, int)
    for turn in range(ROUNDS):
        contexts, scores = learning.rank()
        observe(learning)
        before, chances = chances, logistic(scores.odds)
        if turn > 1 and np.abs(chances - before).sum() < SETTLED * len(links):
            break
        room = int((budget - asker.asked) / (ROUNDS - turn) / asker.cost)
        worthwhile = next_links(shortlist, contexts, scores, shortlist.features["read"] == 0)
        if not len(links := worthwhile[: max(room, 0)]):
            break
        asker.read(shortlist, links, questions)


def prune(learning: Learning) -> tuple[Array, float]:
    """Leaves the evidence and the patterns that are worth storing. Gives the tuples that are, and the least score."""
    shortlist = learning.shortlist
    contexts, scores = learning.rank()
    facts = int((logistic(scores.odds) >= defaults().cut).sum())
    size = max(STORED, min(PER_FACT * facts, facts + 3 * STORED))
    least = float(-np.partition(-scores.odds, size)[size]) if size < len(scores.odds) else -1e9
    stored = (scores.odds > least) | (shortlist.belief != 0)
    own = votes(shortlist.table(), scores.features["label"])
    beyond = learning.patterns.patterns.beyond + contexts.to_patterns(own[:, :2] * ~stored[:, None])
    chances = np.maximum(logistic(scores.odds), shortlist.belief)[stored]
    kept = worth_storing(contexts.matrix[stored], scores.learned.totals, learning.patterns.patterns, chances)
    learning.patterns = learning.patterns.only(kept, beyond)
    return np.flatnonzero(stored), least
