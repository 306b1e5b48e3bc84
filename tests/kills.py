"""Ends a command in the middle of its work, and takes stock of what it left."""

from contextlib import contextmanager

import pytest

from prdual.store.database import Transaction

OURS = "n:" + " OR n:".join(
    f"Prdual{k}" for k in ["Relation", "Graph", "Tuple", "Pattern", "Context", "Entity", "Judgment"]
)


def census(cypher):
    """Everything about the stored relations that must not depend on how they came about."""
    nodes = cypher(f"MATCH (n) WHERE {OURS} RETURN labels(n) AS labels, n.name, n.support")
    contexts = cypher("MATCH (t)-[:IN_CONTEXT]->(c)-[:OF_PATTERN]->(p) RETURN t.name AS t, c.count AS n, p.name AS p")
    stated = cypher("MATCH (t)-[:STATED_IN]->(s) RETURN t.name AS t, s.text AS s")
    return sorted(str({**row, "labels": sorted(row.get("labels", []))}) for row in nodes + contexts + stated)


class Killed(BaseException):
    pass


@contextmanager
def killed_at(fatal):
    """What runs inside must get as far as this statement of cypher/learn, and ends after it."""
    real = Transaction.run

    def run(self, name, /, **parameters):
        rows = real(self, name, **parameters)
        if name == f"learn/{fatal}":
            raise Killed
        return rows

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Transaction, "run", run)
        yield
