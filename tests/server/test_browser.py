from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from prdual.errors import PrdualError
from prdual.server.browser import stylesheet

NAME = 'capital "100%41" & C++ #é\\'
GRAPH = """
CREATE (r:Relation:PrdualRelation {name: $name, graph: 'g'})<-[:GRAPH_OF]-(:PrdualGraph {key: 'g'}),
  (r)<-[:OF_RELATION]-(t:Tuple:PrdualTuple {name: 'France, Paris', accepted: true}),
  (t)-[:IN_CONTEXT]->(:Context:PrdualContext {count: 7})-[:OF_PATTERN]->(:Pattern:PrdualPattern {name: 'capital of'}),
  (t)-[:STATED_IN]->(:Sentence:PrdualSentence {name: 'Paris is.'})-[:IN_DOCUMENT]->(:Document {name: 'atlas'})
"""


@pytest.fixture
def ingested(workspace, tmp_path):
    (tmp_path / "atlas.txt").write_text("Paris is the capital of France.")
    workspace.ingest(tmp_path / "atlas.txt")
    return workspace


def test_browser_shows_a_relation_in_our_colours_and_calls_no_other_host(ingested, cypher, connection, browser):
    cypher(GRAPH, name=NAME)
    page = browser.new_page()
    page.set_default_timeout(90_000)
    hosts = set()
    # Sees only the requests that the page's policy lets out.
    page.route("**/*", lambda route: (hosts.add(urlsplit(route.request.url).hostname), route.fallback()))
    with ingested.browse(NAME) as served:
        assert connection.password not in served.url
        page.goto(served.url)
        page.get_by_test_id("password").fill(connection.password)
        page.get_by_test_id("connect").click()
        page.get_by_text("Connected to Neo4j").wait_for()
        page.get_by_test_id("editor-Run").click()
        page.locator("g.node").nth(4).wait_for()
        fills = {circle.get_attribute("fill") for circle in page.locator("g.node circle.b-outline").all()}
    kinds = ("Tuple", "Context", "Pattern", "Sentence", "Document")
    assert fills == {stylesheet()[f"node.{kind}"]["color"] for kind in kinds} and len(fills) == len(kinds)
    assert hosts == {"127.0.0.1"}


def test_with_no_relation_it_shows_documents_and_serves_only_browser(ingested, cypher):
    with ingested.browse() as served:
        assert len(cypher(served.query)) == 1
        with pytest.raises(HTTPError, match="404"):
            urlopen(served.url.replace("/browser/", "/pyproject.toml"))


def test_an_unknown_relation_is_named(ingested):
    with pytest.raises(PrdualError, match="capitol"):
        ingested.browse("capitol")
