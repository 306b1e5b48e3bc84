from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from prdual.errors import PrdualError
from prdual.server.browser import filled, stylesheet
from tests import toy

learned, space = toy.learned, toy.space

NAME = 'capital "100%41" & C++ #é\\'
SENTENCE = "Paris, where the boat from Rouen ends its trip, is the capital of France."
GRAPH = """
CREATE (r:Relation:PrdualRelation {name: $name, graph: 'g'})<-[:GRAPH_OF]-(:PrdualGraph {key: 'g'}),
  (r)<-[:OF_RELATION]-(t:Tuple:PrdualTuple {name: 'France, Paris', accepted: true}),
  (t)-[:IN_CONTEXT]->(:Context:PrdualContext {count: 7})-[:OF_PATTERN]->(:Pattern:PrdualPattern {name: 'capital of'}),
  (t)-[:STATED_IN]->(:Sentence:PrdualSentence {text: $sentence})-[:IN_DOCUMENT]->(:Document {name: 'atlas'})
"""


@pytest.fixture
def ingested(workspace, tmp_path):
    (tmp_path / "atlas.txt").write_text("Paris is the capital of France.")
    workspace.ingest(tmp_path / "atlas.txt")
    return workspace


def test_browser_shows_a_relation_in_our_colours_and_calls_no_other_host(ingested, cypher, connection, browser):
    cypher(GRAPH, name=NAME, sentence=SENTENCE)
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
        page.locator("g.node").nth(3).wait_for()
        fills = {circle.get_attribute("fill") for circle in page.locator("g.node circle.b-outline").all()}
        captions = "".join(page.locator("g.node text").all_text_contents())
    assert SENTENCE in captions
    kinds = ("Tuple", "Context", "Pattern", "Sentence")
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


def test_one_row_opens_with_its_evidence_and_only_rejected_ones_are_marked(learned, cypher):
    def rejected():
        return {row["x"] for row in cypher("MATCH (t:Tuple:PrdualRejected) RETURN t.x AS x")}

    with learned.browse("capital", "lima", "PERU") as served:
        (row,) = cypher(served.query)
    assert row["sentences"] == ["Lima is the capital of Peru."] and row["accepted"] and len(row["evidence"]) == 1
    assert rejected() == {"Toronto", "Lyon"} and "node.PrdualRejected" in stylesheet()
    learned.rank("capital", cut=0)
    assert rejected() == set()
    with pytest.raises(PrdualError, match="both names"):
        learned.browse("capital", "Lima")
    assert cypher(filled("RETURN [$x, $y] AS pair", x="$y", y=NAME)) == [{"pair": ["$y", NAME]}]
