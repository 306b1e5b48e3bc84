"""The default method end to end: history leaves no trace, names stay text, and other data is left alone."""

import csv
import io
import os
import random
import shutil
from pathlib import Path

import pytest

from prdual import Document
from prdual.cli import run
from prdual.files import read_documents

EXAMPLES = Path(__file__).parents[1] / "examples"
SEEDS = EXAMPLES / "capitals.csv"
HISTORIES = int(os.environ.get("PRDUAL_HISTORIES", "1"))


def outcome(workspace):
    assert workspace.status(check=True).problems == ()
    counts = workspace.query(
        "MATCH (n:Document|Sentence|Tuple|Pattern|Context|Entity) UNWIND labels(n) AS label "
        "RETURN label, count(*) ORDER BY label"
    )
    return list(workspace.facts("capitals", all=True)), list(workspace.patterns("capitals", all=True)), counts.rows


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_after_learn_any_history_equals_a_fresh_workspace(workspace, cypher, seed):
    chance = random.Random(seed)
    texts = [(item.title, item.text) for item in read_documents([EXAMPLES / "capitals"])]
    final = {str(number): Document(text, str(number), title) for number, (title, text) in enumerate(texts[:18])}
    workspace.ingest(final.values())
    workspace.learn("capitals", SEEDS)
    workspace.learn("other", [("Paris", "France"), ("Tokyo", "Japan"), ("Lima", "Peru"), ("Oslo", "Norway")])
    verdicts = {}
    for step in chance.sample(["add", "change", "remove", "judge", "add"], 5):
        facts = set(map(_pair, workspace.facts("capitals")))
        if step == "judge":
            pair = _pair(chance.choice(workspace.review("capitals", 5)))
            verdicts[pair] = chance.random() < 0.5
            workspace.judge("capitals", [(*pair, verdicts[pair])], learn=False)
            continue
        ids = chance.sample(range(18, 40) if step == "add" else sorted(final), 3)
        if step == "remove":
            result = workspace.remove(ids)
            final = {id: document for id, document in final.items() if id not in ids}
        else:
            given = [
                Document(text, str(id), title) for id, (title, text) in zip(ids, chance.sample(texts, 3), strict=True)
            ]
            result = workspace.ingest(given)
            final |= {document.id: document for document in given}
        reported = next(ranking for ranking in result.rankings if ranking.relation == "capitals")
        now = set(map(_pair, workspace.facts("capitals")))
        assert set(reported.new) <= now - facts and set(reported.gone) <= facts - now
        assert len(now) == len(facts) + len(reported.new) - len(reported.gone)
    assert workspace.status(check=True).problems == ()
    workspace.forget("other")
    workspace.learn("capitals")
    lived = outcome(workspace)

    cypher("MATCH (n) DETACH DELETE n")
    workspace.disconnect()
    shutil.rmtree(workspace.cache, ignore_errors=True)
    workspace.ingest(chance.sample(list(final.values()), len(final)))
    workspace.learn("capitals", SEEDS)
    workspace.judge("capitals", [(*pair, verdict) for pair, verdict in verdicts.items()])
    assert outcome(workspace) == lived
    assert len(lived[0]) > 10


def _pair(fact):
    return fact.x, fact.y


def test_names_stay_text(workspace, cli_env, tmp_path, capsys):
    names = ["AC/DC", "C++", "OR", "O'Brien", "[bold]", "`Tick`", "{Brace}", "Esc\x1b[31mRed", "=Sum", 'Say "Hi"']
    cities = ["Sydney", "Aarhus", "Salem", "Dublin", "Oslo", "Lima", "Paris", "Rome", "Cairo", "Tokyo"]
    pairs = list(zip(names, cities, strict=True))
    workspace.ingest(Document(f"The group {name} was founded in {city}.", name) for name, city in pairs)
    with (tmp_path / "seeds.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("group", "city"), *pairs])
    relation = "[red]`{x}`'$y"
    assert run(["learn", relation, "--seeds", str(tmp_path / "seeds.csv")]) == 0
    found = {fact.y: fact for fact in workspace.facts(relation) if fact.origin == "seed"}
    assert set(found) == set(cities)
    assert [found[city].x for city in cities[:4]] == names[:4]
    for name, city in pairs:
        assert [match.document for match in workspace.search(f"{name} {city}")] == [name]
    assert run(["facts", relation, "--format", "table"]) == run(["status", "--format", "table"]) == 0
    out, err = capsys.readouterr()
    assert "[bold]" in out and relation in out and "\x1b" not in out + err
    assert run(["search", "group", "--format", "csv"]) == 0
    assert not [cell for row in csv.reader(io.StringIO(capsys.readouterr().out)) for cell in row if cell[:1] == "="]
    assert workspace.remove(names).removed == len(names)


def test_other_data_in_the_database_is_left_alone(workspace, cypher):
    cypher(
        """
        CREATE (d:Document {id: 'a', key: 'k', source: '-'})<-[:IN_DOCUMENT]-(s:Sentence {text: $text, terms: $terms}),
               (r:Relation {name: 'capitals'})<-[:OF_RELATION]-(t:Tuple {accepted: true})-[:STATED_IN]->(s),
               (:Entity {key: 'lima'})<-[:SUBJECT]-(t)-[:IN_CONTEXT]->(:Context)-[:OF_PATTERN]->(:Pattern),
               (:Judgment {x: 'a', y: 'b'})-[:OF_RELATION]->(r), (:Entity {key: 'alone'}), (:Document)-[:COPY_OF]->(d)
        """,
        text="Bern is the capital of Switzerland.",
        terms="bern is the capital of switzerland",
    )
    theirs = """
        MATCH (n) WHERE none(label IN labels(n) WHERE label STARTS WITH 'Prdual')
        RETURN labels(n), n, COUNT { (n)--() } ORDER BY elementId(n)
    """
    before = cypher(theirs)
    pairs = [("Peru", "Lima"), ("Italy", "Rome"), ("Kenya", "Nairobi")]
    workspace.ingest(
        Document(f"{city} is the capital of {land}.", id) for id, (land, city) in zip("abc", pairs, strict=True)
    )
    workspace.learn("capitals", pairs)
    status = workspace.status(check=True)
    assert (status.documents, status.sentences, len(status.relations), status.problems) == (3, 3, 1, ())
    assert set(map(_pair, workspace.facts("capitals"))) == set(pairs)
    assert not workspace.search("Bern")
    workspace.publish("capitals")
    assert [ranking.facts for ranking in workspace.remove(["a", "b", "c"]).rankings] == [0]
    workspace.forget("capitals")
    assert cypher(theirs) == before
    assert len(cypher("MATCH (n) WHERE NOT n:PrdualStore|PrdualLock RETURN n")) == len(before)
