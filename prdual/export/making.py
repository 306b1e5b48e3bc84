"""Turns the ranking in force into an exported relation."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

from prdual.candidates.entities import LABELS
from prdual.candidates.plan import Plan
from prdual.errors import PrdualError
from prdual.export import calibration
from prdual.export.calibration import Target
from prdual.export.file import Exported, Judged, Search, Slot, WeighedPattern
from prdual.export.finding import Finder, Harvest, finder_of
from prdual.export.scoring import Tally
from prdual.export.selection import retriever
from prdual.model.documents import Passage
from prdual.model.relations import Pair, Relation
from prdual.ranking.dual_plus import weights
from prdual.ranking.method import Job
from prdual.store import graphs, grounds, relations, results
from prdual.store.database import Database
from prdual.store.editions import Edition
from prdual.store.results import TupleRow

METHOD = "dual-plus"
SAMPLED_TUPLES, SENTENCES_PER_TUPLE = 6_000, 20
"""How much is read again to fit the weights. More takes longer, and hardly moves fifteen numbers."""
LEAST_RETRIEVED = 0.8
"""The share of the facts that the search patterns must find for `apply` to skip sentences. Lower is quicker."""


def export(database: Database, edition: Edition, job: Job) -> Exported:
    name, stored = edition.relation, graphs.load_graphs(database, edition.relation)
    if edition.method != METHOD:
        command = f"prdual {'rank' if METHOD in stored else 'learn'} {name} --method {METHOD}"
        raise PrdualError(
            f'Only {METHOD} can be exported, and "{name}" is ranked by {edition.method}. Run `{command}`.'
        )
    state, tuples = stored[METHOD].state, results.read_tuples(database, edition, all=True)
    plan = Plan.restored(job.relation, state)
    patterns = _patterns(plan, grounds.weighed_patterns(database, edition), state["candidates"])
    draft = Exported(
        name=name,
        model=job.relation.model,
        symmetric=edition.symmetric,
        cut=edition.cut,
        slots=(_slot(plan, state, 0), _slot(plan, state, 1)),
        score=calibration.START,
        patterns=[pattern for pattern, _ in patterns],
        hints=[hint for hint in plan.hints if job.relation.pattern_verdicts.get(hint, True)],
        judgments=_judgments(job.relation, tuples),
        search=Search(exhaustive=job.relation.exhaustive, threshold=state["threshold"], patterns=state["search"]),
        renames=dict(sorted(state["renames"].items())),
        phrases=state["phrases"],
    )
    tally, targets = _read_again(database, edition, job, draft, tuples)
    score = calibration.calibrated(tally, targets, [seen for _, seen in patterns])
    search = draft.search.model_copy(update={"exhaustive": draft.search.exhaustive or _search_misses(tally, targets)})
    return draft.model_copy(update={"score": score, "search": search})


def _search_misses(tally: Tally, targets: Mapping[Pair, Target]) -> bool:
    """Where a relation has no typical words, skipping sentences would lose most of its facts."""
    retrieves = retriever(tally.relation)
    facts = [tally.tuples[pair] for pair, target in targets.items() if target.score >= tally.relation.cut]
    found = sum(any(retrieves(sighting.sentence) for sighting in sightings) for sightings in facts)
    return found < LEAST_RETRIEVED * len(facts)


def _patterns(
    plan: Plan, stored: Sequence[grounds.WeighedPattern], candidates: int
) -> list[tuple[WeighedPattern, float]]:
    """Heaviest first, each with the number of tuples that it has seen. Banned ones are left out."""
    verdicts = dict.fromkeys(plan.hints, True) | dict(plan.relation.pattern_verdicts)
    # A hint that has matched nothing so far is in no graph, and may yet match new text.
    fresh = weights.unmatched_hint_weight(candidates)
    unmatched = {key: grounds.WeighedPattern(key, fresh, 0.0, 0.0) for key in verdicts if "#x" in key}
    found = []
    for key, weight, precision, seen in (unmatched | {pattern.key: pattern for pattern in stored}).values():
        if verdicts.get(key, True):
            votes = weights.APPROVED * (key in verdicts)
            shrunk = round((precision * seen + votes) / (seen + votes + calibration.LEAK), 4)
            weighed = WeighedPattern(
                pattern=key, weight=round(weight or 0, 4), precision=shrunk, approved=key in verdicts
            )
            found.append((weighed, seen + votes))
    return sorted(found, key=lambda item: (-item[0].weight, -item[0].precision, item[0].pattern))


def _slot(plan: Plan, state: Mapping[str, Any], side: int) -> Slot:
    kind = plan.kinds[side]
    labels = {label or "OTHER": ratio for label, ratio in zip(LABELS, state["ratios"][side], strict=True)}
    return Slot(
        name=plan.relation.slots[side],
        kind=kind,
        known=plan.examples(side) if kind in ("name", "phrase") else [],
        terms=sorted(term.name for term in plan.relation.terms if term.slot == side),
        labels=labels if kind == "name" else {},
    )


def _judgments(relation: Relation, tuples: Sequence[TupleRow]) -> list[Judged]:
    """As the user spelled them, and as the tuples that they were taken to mean."""
    said = {(j.x, j.y): (j.verdict, j.origin) for j in relations.standing_judgments(relation)}
    said |= {(row.x, row.y): (row.accepted, row.origin) for row in tuples if row.origin != "extracted"}
    return [Judged(x=x, y=y, verdict=verdict, origin=origin) for (x, y), (verdict, origin) in sorted(said.items())]


def _read_again(
    database: Database, edition: Edition, job: Job, draft: Exported, tuples: Sequence[TupleRow]
) -> tuple[Tally, dict[Pair, Target]]:
    """Runs the draft over the sentences of a sample of tuples, in which rivals for one first name stay together."""
    sample = {row.id: row for row in sorted(tuples, key=lambda row: (crc32(row.x.encode()), row.key))[:SAMPLED_TUPLES]}
    statements = grounds.some_statements(database, edition, sample, SENTENCES_PER_TUPLE)
    hits, context, tally = {statement.hit for statement in statements}, job.context(), Tally(Finder(draft))
    with job.progress.step("Fitting the weights", len(hits)) as advance:
        for size, harvests in job.workers.map(partial(_harvest, draft.dumps(), context.cache), context.tasks(hits, [])):
            for harvest in harvests:
                tally.add(harvest)
            advance(size)
    # Places in the text tell which tuple is which, however each side merged the names.
    at = {(s.hit.document, s.x, s.y): sample[s.id] for s in statements}
    at |= {(document, y, x): row for (document, x, y), row in at.items() if edition.symmetric}
    targets = {}
    for pair, sightings in tally.tuples.items():
        rows = [at[place] for s in sightings if (place := (s.document, s.x_span[0], s.y_span[0])) in at]
        if rows:
            targets[pair] = max(Target(row.score, row.origin != "extracted") for row in rows)
        elif len(sample) == len(tuples):
            targets[pair] = Target(0.0)
    return tally, targets


def _harvest(written: str, cache: Path | None, passages: Sequence[Passage]) -> tuple[int, list[Harvest]]:
    return sum(len(passage.wanted) for passage in passages), list(finder_of(written, cache).harvests(passages))
