"""Copies a whole database, the user's own data included, into an empty one.

Neo4j leaves deleted text in its store files, its logs and its indexes, and the Community edition cannot compact them.
A copy that is made through queries has none of it.
"""

from array import array
from collections.abc import Mapping, Sized
from typing import Any

from prdual.errors import ServerError
from prdual.model.progress import Progress
from prdual.store.database import Database
from prdual.store.keys import batches
from prdual.store.schema import INDEX_SECONDS

BATCH_CHARACTERS = 2_000_000
"""Larger batches commit less often, and take more of both servers' heaps."""
RECORD_CHARACTERS = 200
"""What a node or an edge weighs beyond its properties."""


def copy_database(source: Database, target: Database, progress: Progress) -> None:
    """For managed servers only: it relies on their numeric ids, which are small and dense."""
    before = source.last_commit()
    (size,) = source.read("copy/size")
    with progress.step("Copying the database", size["nodes"] + size["edges"]) as advance:
        new_ids = array("q")
        for nodes in batches(source.stream("copy/nodes"), _weight, BATCH_CHARACTERS):
            for old, new in target.write("copy/create_nodes", rows=nodes)[0]["ids"]:
                new_ids.extend([0] * (old + 1 - len(new_ids)))
                new_ids[old] = new
            advance(len(nodes))
        for edges in batches(source.stream("copy/edges"), _weight, BATCH_CHARACTERS):
            _check_unchanged(source, before)
            rows = [edge | {"start": new_ids[edge["start"]], "end": new_ids[edge["end"]]} for edge in edges]
            target.write("copy/create_edges", rows=rows)
            advance(len(edges))
    with progress.step("Indexing"):
        for row in (*source.read("copy/constraints"), *source.read("copy/indexes")):
            target.query(row["statement"], write=True)
        for row in source.read("copy/indexes"):
            if row["online"]:
                target.read("schema/await_index", name=row["name"], seconds=INDEX_SECONDS)
    _check_unchanged(source, before)


def _check_unchanged(source: Database, before: object) -> None:
    if source.last_commit() != before:
        raise ServerError("Another program wrote to the database while it was being copied. Run the command again.")


def _weight(row: Mapping[str, Any]) -> int:
    return RECORD_CHARACTERS + sum(len(value) for value in row["properties"].values() if isinstance(value, Sized))
