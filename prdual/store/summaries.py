"""Reads what the report and the page say about rankings and documents as a whole."""

import json
from hashlib import blake2b

from prdual.store.database import Database, Row
from prdual.store.editions import Edition


def read_findings(database: Database, edition: Edition) -> tuple[dict[str, float], list[str]]:
    """The `figures` and the `notices` of the ranking in force."""
    (row,) = database.read("read/summary", graph=edition.graph)
    return json.loads(row["figures"] or "{}"), row["notices"] or []


def edition_marks(database: Database) -> dict[str, str]:
    """For each relation, a text that changes with each ranking and each correction."""
    rows = database.read("read/editions")
    return {row["name"]: blake2b(repr(row["edition"]).encode(), digest_size=8).hexdigest() for row in rows}


def latest_facts(database: Database, edition: Edition) -> set[str]:
    """The keys of the facts that only the last ingest's documents state."""
    return {row["key"] for row in database.stream("read/latest_facts", name=edition.relation, serial=edition.serial)}


def list_documents(database: Database, text: str, limit: int) -> list[Row]:
    return [_with_metadata(row) for row in database.read("read/documents", text=text.lower(), limit=limit)]


def read_document(database: Database, identity: str, start: int, length: int) -> Row | None:
    rows = database.read("read/document", identity=identity, start=start, length=length)
    return _with_metadata(rows[0]) if rows else None


def _with_metadata(row: Row) -> Row:
    return row | {"metadata": json.loads(row["metadata"] or "{}")}
