"""Says why a pair has its score, or at which step it was lost."""

from dataclasses import replace
from typing import TYPE_CHECKING

from prdual.columns.stored import rows_of
from prdual.explain import losses
from prdual.explain.case import Case
from prdual.explain.parts import parts_of
from prdual.model.explanations import ExplainedRow, Explanation, Loss, Part
from prdual.store import results
from prdual.store.results import TupleRow

if TYPE_CHECKING:
    from prdual.ranking.method import Job

__all__ = ["Case", "explain"]


def explain(case: Case, job: "Job") -> Explanation:
    """A stored tuple is explained from the graph alone. For any other pair, its sentences are read again."""
    if row := case.find(case.x, case.y):
        return _scored(case, row)
    from prdual.explain.missing import trace

    found = trace(case, job)
    if isinstance(found, TupleRow):
        return _scored(case, found)
    loss, evidence = found
    return replace(_blank(case, loss), evidence=evidence, notes=(*_judgment_notes(case), *_reverse_notes(case)))


def _blank(case: Case, loss: Loss | None) -> Explanation:
    edition = case.edition
    blank = Explanation(edition.relation, edition.method, edition.slots, edition.cut, case.x, case.y)
    return replace(blank, lost_at=loss.step, reason=loss.reason, remedy=loss.remedy) if loss else blank


def _scored(case: Case, row: TupleRow) -> Explanation:
    parts = parts_of(case, row)
    (fact,) = results.with_evidence(case.database, case.edition, [row])
    blank = _blank(case, _loss(replace(case, x=row.x, y=row.y), row, parts))
    notes = () if row.accepted else _reverse_notes(case)
    shown = replace(blank, x=row.x, y=row.y, score=row.score, origin=row.origin)
    facts = rows_of([fact], case.relation, case.graph, case.edition.cut) if case.relation.further_slots else []
    rows = tuple(ExplainedRow(own.cells, own.score, own.accepted, own.origin, own.evidence) for own in facts)
    return replace(shown, parts=parts, evidence=fact.evidence, notes=notes, rows=rows)


def _loss(case: Case, row: TupleRow, parts: tuple[Part, ...]) -> Loss | None:
    if row.accepted:
        return None
    if row.origin != "extracted":
        return losses.rejected(case)
    vouched = any(part.seeds or part.approved or part.dialogue for part in parts)
    return losses.under_cut(case) if vouched else losses.unmatched(case)


def _judgment_notes(case: Case) -> tuple[str, ...]:
    judgment = case.judgment()
    if judgment is None:
        return ()
    said = "is a seed" if judgment.origin == "seed" else f"has your verdict {'yes' if judgment.verdict else 'no'}"
    return (f"This pair {said}, which counts only once a sentence is found to state it.",)


def _reverse_notes(case: Case) -> tuple[str, ...]:
    reverse = None if case.edition.symmetric else case.find(case.y, case.x)
    if reverse is None or not reverse.accepted:
        return ()
    first, second = case.relation.slots
    return (f'The other way round it is a fact: {first} "{reverse.x}", {second} "{reverse.y}".',)
