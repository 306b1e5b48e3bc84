"""What the page can look at. None of it waits for a writer."""

import json
import threading
from collections import defaultdict
from dataclasses import asdict, astuple
from statistics import fmean
from typing import Any

from prdual.api import Workspace
from prdual.corrections.listing import read_rows
from prdual.errors import EmptyWorkspaceError, PrdualError
from prdual.ingest.entries import identity_of
from prdual.model.results import Fact
from prdual.report.contents import document_date, packed_facts, page_data
from prdual.store import overview, relations, summaries
from prdual.store.answers import Answer, stored_answers
from prdual.store.editions import Edition, read_steadily

QUESTIONS = 20
"""Sent at once, so that the next row is there before it is needed."""
SEARCH_HITS = 30
DOCUMENTS_LISTED = 15
DOCUMENT_STRETCH = 40_000
"""Characters of a document that are shown at once."""

Json = dict[str, Any]


class Views:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._trends: dict[str, dict[int, tuple[int, float | None]]] = defaultdict(dict)
        self._table: tuple[tuple[str, str | None], bytes] | None = None
        self._reading_table = threading.Lock()

    def overview(self) -> Json:
        """The size of the corpus and each relation's edition, also as other commands have left them."""
        try:
            database = self._workspace.database
        except EmptyWorkspaceError:
            return {"documents": 0, "sentences": 0, "relations": []}
        status, editions = overview.read_status(database), summaries.edition_marks(database)
        listed = [asdict(each) | {"edition": editions[each.name]} for each in status.relations if each.name in editions]
        for name in self._trends.keys() - editions.keys():
            self._trends.pop(name, None)
        return {"documents": status.documents, "sentences": status.sentences, "relations": listed}

    def summary(self, name: str) -> Json:
        """With the trend: the facts and the precision at each number of verdicts that this page has seen."""
        database = self._workspace.database

        def read(edition: Edition) -> Json:
            relation, rows = relations.load_relation(database, name), read_rows(database, edition, all=False)
            figures, notices = summaries.read_findings(database, edition)
            unchecked = [row.score for row in rows if row.origin == "extracted"]
            # A method gives this figure only if its scores are probabilities that it can stand by.
            is_calibrated = "precision" in figures
            return {
                "facts": len(rows),
                "judged": sum(judgment.origin == "judged" for judgment in relation.judgments),
                "unchecked": len(unchecked),
                "is_calibrated": is_calibrated,
                "precision": fmean(unchecked) if unchecked and is_calibrated else None,
                "notices": notices,
                "own_cut": relation.options.cut is not None,
            }

        summary = read_steadily(database, name, read)
        earlier = {judged: point for judged, point in self._trends[name].items() if judged < summary["judged"]}
        self._trends[name] = trend = earlier | {summary["judged"]: (summary["facts"], summary["precision"])}
        return summary | {"trend": [(judged, *point) for judged, point in trend.items()]}

    def table(self, name: str) -> bytes:
        """The report's data as JSON. Reading a large ranking takes seconds, so the last one is kept."""
        with self._reading_table:
            key = name, summaries.edition_marks(self._workspace.database).get(name)
            if self._table is None or self._table[0] != key:
                data = page_data(self._workspace.report_contents(name), located=True)
                self._table = key, json.dumps(data, separators=(",", ":")).encode()
            return self._table[1]

    def answers(self, name: str) -> Json:
        """What is stored, and the changes that still wait. Those are read first, so none is missed on its way."""
        unsettled, judgments = self._unsettled(name), self._workspace.judgments(name)
        return {
            "verdicts": [(each.cells, each.verdict, each.origin) for each in judgments],
            "corrections": [astuple(each) for each in judgments.corrections],
            "patterns": self._workspace.pattern_verdicts(name),
            "waiting": [answer.changes for answer in unsettled if not answer.refusal],
            "refused": [{"id": answer.id, "reason": answer.refusal} for answer in unsettled if answer.refusal],
        }

    def questions(self, name: str, best: bool) -> Json:
        """Rows with no answer yet: the best ones, or those whose verdicts would teach most."""
        relation = self._workspace.relation(name)
        waiting = [answer.changes for answer in self._unsettled(name) if not answer.refusal]
        answered = [row[:-1] for changes in waiting for row in changes.get("verdicts", ())]
        corrections = (each for changes in waiting for each in changes.get("corrections", ()))
        answered += [old for kind, old, _ in corrections if kind == "row"]
        answered += relations.asked_rows(self._workspace.database, name)
        asked = {relations.row_key(cells, relation.symmetric) for cells in answered}

        def is_open(fact: Fact) -> bool:
            return fact.origin == "extracted" and relations.row_key(fact.cells, relation.symmetric) not in asked

        if best:
            found = self._workspace.facts(name, all=True, limit=len(relation.judgments) + len(asked) + QUESTIONS)
        else:
            found = self._workspace.review(name, QUESTIONS + len(waiting))
        return packed_facts(list(filter(is_open, found))[:QUESTIONS], located=True)

    def explanation(self, name: str, cells: list[str]) -> Json:
        return self._workspace.explain(name, *cells[:2]).to_dict()

    def search(self, text: str) -> list[Json]:
        return [asdict(match) for match in self._workspace.search(text, limit=SEARCH_HITS)]

    def documents(self, text: str) -> list[Json]:
        listed = summaries.list_documents(self._workspace.database, text, DOCUMENTS_LISTED)
        return [{"date": document_date(row.pop("metadata"))} | row for row in listed]

    def document(self, id: str, source: str, around: int) -> Json:
        start = max(0, around - DOCUMENT_STRETCH // 2)
        row = summaries.read_document(self._workspace.database, identity_of(source, id), start, DOCUMENT_STRETCH)
        if row is None:
            raise PrdualError(f'The document "{id}" is no longer in the workspace.')
        return {"date": document_date(row.pop("metadata"))} | row

    def _unsettled(self, name: str) -> list[Answer]:
        return [answer for answer in stored_answers(self._workspace.database) if answer.relation == name]
