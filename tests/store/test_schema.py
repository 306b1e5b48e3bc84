import pytest

from prdual import Document
from prdual.errors import ServerError
from prdual.store import schema


def test_a_migration_is_recorded_once(database, cypher):
    schema.prepare(database)
    schema.prepare(database)
    (row,) = cypher("MATCH (s:PrdualStore) RETURN s.version AS version, s.migrations AS migrations")
    assert row["version"] == schema.VERSION == len(row["migrations"])


def test_an_older_schema_is_migrated_on_first_use(workspace, cypher, monkeypatch):
    workspace.ingest(Document("Text."))
    workspace.disconnect()
    monkeypatch.setitem(schema.MIGRATIONS, schema.VERSION + 1, "the next step")
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)
    assert workspace.status().documents == 1
    assert "the next step" in cypher("MATCH (s:PrdualStore) RETURN s.migrations[-1] AS last")[0]["last"]


def test_a_newer_schema_is_refused(workspace, cypher):
    cypher("CREATE (:PrdualStore {version: 99})")
    for verb in (workspace.status, lambda: workspace.ingest(Document("Text."))):
        with pytest.raises(ServerError, match="newer prdual.*99"):
            verb()
    assert not cypher("MATCH (d:Document) RETURN d")


def test_server_releases():
    for release in ("5.26.0", "2026.08.1", "5.27-aura"):
        schema.check_server(release, "bolt://host")
    with pytest.raises(ServerError, match="is Neo4j 5.9.0, and prdual needs Neo4j 5.26"):
        schema.check_server("5.9.0", "bolt://host")
