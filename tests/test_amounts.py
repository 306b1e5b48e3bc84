"""Relations whose slots hold amounts, learned by the real method."""

import csv
import json
from datetime import date, datetime

import openpyxl
import pyarrow.parquet

from prdual.cli import run
from prdual.model.documents import Document

FINES = {
    "Arlen Mining": "$40m",
    "Borgo Cement": "£7.5m",
    "Corvin Bank": "12m euros",
    "Delmar Shipping": "$3 million",
    "Ekdal Timber": "£40m",
    "Fallow Energy": "$40 million",
    "Grane Fisheries": "2.6bn Norwegian kroner",
    "Holt Chemicals": "410 mln dlrs",
}
SEEDS = [("Arlen Mining", "40000000"), ("Borgo Cement", "£7.5 million"), ("Corvin Bank", "€12m")]


def learn_fines(workspace):
    texts = [f"The regulator fined {firm} {fine} on Monday." for firm, fine in FINES.items()]
    texts.append("The regulator fined Ivel Motors 4% of its sales.")
    workspace.ingest(Document(text, id=str(at), metadata={"date": "2021-03-04"}) for at, text in enumerate(texts))
    workspace.learn("fine", SEEDS, slots=("firm", "fine"))


def test_each_row_has_its_own_sentence_s_amount(workspace, cypher):
    learn_fines(workspace)
    facts = {fact.x: fact for fact in workspace.facts("fine", all=True)}
    assert {firm: fact.y for firm, fact in facts.items()} == FINES
    assert [facts[firm].origin for firm, _ in SEEDS] == ["seed"] * 3
    assert facts["Grane Fisheries"].values[1].parts("money") == {"number": 2_600_000_000, "currency": "NOK"}
    rows = cypher("MATCH (t:Tuple {y_number: 40000000}) RETURN t.y AS text, t.y_currency AS code ORDER BY t.x")
    assert [tuple(row.values()) for row in rows] == [("$40m", "USD"), ("£40m", "GBP"), ("$40 million", "USD")]


def test_an_exported_relation_gives_the_same_values(workspace, tmp_path):
    learn_fines(workspace)
    workspace.export("fine", tmp_path / "fine.json")
    texts = ["The regulator fined Jura Steel £9m on Monday.", "The regulator fined Kell Foods £9 million on Monday."]
    found = workspace.apply(tmp_path / "fine.json", map(Document, texts), all=True)
    rows = sorted(found.select(["fine", "fine_number", "fine_currency"]).rows())
    assert rows == [("£9 million", 9_000_000, "GBP"), ("£9m", 9_000_000, "GBP")]


def test_the_table_to_hand_over(workspace, cli_env, cypher, tmp_path, capsys):
    def listed(*options):
        capsys.readouterr()
        assert run(["facts", "fine", *options]) == 0
        return capsys.readouterr().out.splitlines()

    learn_fines(workspace)
    workspace.correct("fine", ("Holt Chemicals", "410 mln dlrs"), ("Holt Chemicals", "410 mln stg"), learn=False)
    header, row = csv.reader(listed("--only", "judged"))
    assert header[:4] == ["firm", "fine", "score", "accepted"] and header[-2:] == ["fine_number", "fine_currency"]
    assert row[-2:] == ["410000000", "GBP"] and len(listed("--only", "judged,seed")) == 2 + len(SEEDS)
    chosen = ["--columns", "Date, fine_number,firm", "--limit", "1"]
    (line,) = listed(*chosen, "--format", "jsonl")
    assert list(json.loads(line).items()) == [("date", "2021-03-04"), ("fine_number", 4e7), ("firm", "Arlen Mining")]
    listed(*chosen, "--out", str(tmp_path / "fines.parquet"))
    assert pyarrow.parquet.read_table(tmp_path / "fines.parquet")["date"].to_pylist() == [date(2021, 3, 4)]
    listed("--publish", "--out", str(tmp_path / "fines.xlsx"))
    sheet = openpyxl.load_workbook(tmp_path / "fines.xlsx").active
    first = dict(zip(*list(sheet.values)[:2], strict=True))
    assert list(first)[:6] == ["firm", "fine", "fine_number", "fine_currency", "score", "sentence"]
    assert (first["fine_number"], first["date"], "url" in first) == (40_000_000, datetime(2021, 3, 4), False)
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)
    edges = cypher("MATCH (x)-[e:FINE {y_currency: 'GBP'}]->() RETURN x.name AS firm, e.y_number AS number")
    assert {"firm": "Borgo Cement", "number": 7_500_000} in edges
    assert {"firm": "Holt Chemicals", "number": 410_000_000} in edges
    assert run(["facts", "fine", "--columns", "dat"]) == 2 and 'Did you mean "date"' in capsys.readouterr().err
    assert run(["facts", "fine", "--only", "checked"]) == 2


def test_a_verdict_finds_a_tuple_whose_key_is_of_version_1(workspace, cypher):
    learn_fines(workspace)
    cypher("MATCH (g:PrdualGraph) REMOVE g.language, g.kinds")
    cypher("MATCH (t:Tuple {x: 'Ekdal Timber'}) SET t.key = 'ekdal timber\\t40000000', t.y_key = '40000000'")
    workspace.judge("fine", [("Ekdal Timber", "£40m", True)], learn=False)
    workspace.ingest([Document("The regulator fined Ekdal Timber £40m on Friday.", id="later")])
    (fact,) = [fact for fact in workspace.facts("fine", all=True) if fact.x == "Ekdal Timber"]
    assert (fact.origin, fact.support, fact.values[1].unit) == ("judged", 2, "GBP")
    # Version 1 showed only the digits of these amounts.
    clipped = [("Holt Chemicals", "410", False), ("Corvin Bank", "12", False), ("Grane Fisheries", "2.6bn", True)]
    workspace.judge("fine", clipped)
    found = {fact.x: (fact.origin, fact.accepted) for fact in workspace.facts("fine", all=True)}
    assert [found[firm] for firm, _, _ in clipped] == [("judged", False), ("seed", True), ("judged", True)]


def test_german_numbers_are_read_in_german(workspace):
    fines = {"Siemens": "1.000 Euro", "Bosch": "2,5 Mio. Euro", "Bayer": "1,250 Mrd. Euro", "Audi": "3.500 Euro"}
    texts = [f"Nach dem Urteil des Gerichts muss {firm} {fine} an den Staat zahlen." for firm, fine in fines.items()]
    workspace.ingest(Document(text, id=str(at)) for at, text in enumerate(texts))
    workspace.learn("strafe", [("Siemens", "1000"), ("Audi", "3.500 €")])
    facts = {fact.x: (fact.y, fact.values[1].number, fact.origin) for fact in workspace.facts("strafe", all=True)}
    assert facts["Siemens"] == ("1.000 Euro", 1000, "seed") and facts["Audi"] == ("3.500 Euro", 3500, "seed")
    assert facts["Bayer"] == ("1,250 Mrd. Euro", 1_250_000_000, "extracted")
