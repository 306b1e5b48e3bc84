"""Relations with more than two slots, learned by the real method."""

import csv
import json

import openpyxl
import pytest
import spacy

from prdual.cli import run
from prdual.errors import UsageError
from prdual.model.documents import Document

SLOTS = ("buyer", "company", "price", "year")
DEALS = [
    ("Arlen Mining", "Borgo Cement", "$40m", "2011"),
    ("Corvin Bank", "Delmar Shipping", "£7.5m", "2014"),
    ("Ekdal Timber", "Fallow Energy", "$3 million", "2009"),
    ("Grane Fisheries", "Holt Chemicals", "12m euros", "2016"),
    ("Ivel Motors", "Jarrow Steel", "$95m", "2002"),
    ("Kestrel Media", "Lund Paper", "£18m", "2019"),
]
TEXTS = [f"{buyer} acquired {company} for {price} in {year}." for buyer, company, price, year in DEALS] + [
    "Marlow Foods acquired Norcott Dairies. Wages rose by $2m in 2005.",
    "Orwin Systems acquired Pell Software for $8m.",
    "Orwin Systems acquired Pell Software in 2012.",
    "Quarry Holdings acquired Redfern Glass in 1998.",
    "Quarry Holdings acquired Redfern Glass in 2007.",
]
SEEDS = [("Arlen Mining", "Borgo Cement", 40_000_000, 2011.0), DEALS[1], DEALS[2], (*DEALS[3][:2], None, 2016)]
MARLOW, ORWIN = ("Marlow Foods", "Norcott Dairies", "", ""), ("Orwin Systems", "Pell Software", "$8m", "2012")
EARLY, LATE = (("Quarry Holdings", "Redfern Glass", "", year) for year in ("1998", "2007"))
ROWS = {*DEALS, MARLOW, ORWIN, EARLY, LATE}


def documents(texts):
    return [Document(text, id=text) for text in texts]


def listed(workspace, name="deal"):
    return {fact.cells: fact for fact in workspace.facts(name)}


@pytest.fixture
def deals(workspace):
    workspace.ingest(documents(TEXTS))
    workspace.learn("deal", SEEDS, slots=SLOTS, hints="#buyer acquired #company")
    return workspace


def test_rows_are_filled_from_their_own_sentences_wherever_they_are_shown(deals, cli_env, cypher, tmp_path, capsys):
    facts = listed(deals)
    assert set(facts) == ROWS
    assert [facts[row].origin for row in DEALS[:4]] == ["seed", "seed", "seed", "extracted"]
    for fact in facts.values():
        for slot, cell in enumerate(fact.cells):
            assert {item.written(slot) for item in fact.evidence} - {""} == {cell} - {""}
    assert (facts[ORWIN].support, facts[EARLY].support) == (2, 1)
    assert len(deals.facts("deal", limit=3)) == 3

    assert run(["facts", "deal", "--format", "jsonl"]) == 0
    records = {row["buyer"]: row for row in map(json.loads, capsys.readouterr().out.splitlines())}
    ivel = records["Ivel Motors"]
    assert (ivel["price"], ivel["price_number"], ivel["price_currency"]) == ("$95m", 95_000_000, "USD")
    cell = ivel["evidence"][0]["cells"]["year"]
    assert TEXTS[4][cell["start"] : cell["end"]] == "2002"
    assert run(["facts", "deal", "--out", str(tmp_path / "deals.xlsx")]) == 0
    sheet = [row[:6] for row in openpyxl.load_workbook(tmp_path / "deals.xlsx").active.values]
    assert ("Kestrel Media", "Lund Paper", "£18m", 2019, 18_000_000, "GBP") in sheet
    assert run(["explain", "deal", *EARLY[:2]]) == 0
    assert {"⟦1998⟧", "⟦2007⟧"} <= set(capsys.readouterr().out.replace(".", " ").split())
    assert '"Jarrow Steel","$95m","2002"' in deals.report("deal", tmp_path / "deals.html").read_text(encoding="utf-8")

    assert deals.publish("deal") == ("DEAL", len(ROWS))
    new = ["Selby Mills acquired Tarn Textiles for $6m in 2021."]
    deals.ingest(documents(new))
    added = ("Selby Mills", "Tarn Textiles", "$6m", "2021")
    assert set(listed(deals)) == {*ROWS, added}
    edges = cypher("MATCH (a:Entity)-[e:DEAL]->(b:Entity) RETURN a.name, b.name, e.price, e.year")
    assert sorted(tuple(cell or "" for cell in edge.values()) for edge in edges) == sorted({*ROWS, added})
    assert cypher("MATCH ()-[e:DEAL {price_currency: 'EUR'}]->() RETURN e.price_number AS n") == [{"n": 12_000_000}]
    assert cypher("MATCH (t:Tuple {x: 'Quarry Holdings', accepted: true}) RETURN t.y AS y") == [{"y": "Redfern Glass"}]

    deals.export("deal", tmp_path / "deal.json")
    applied = deals.apply(tmp_path / "deal.json", documents([*TEXTS, *new]))
    assert {fact.cells: fact.origin for fact in applied} == {row: fact.origin for row, fact in listed(deals).items()}
    assert "price_currency" in applied.columns
    nlp = spacy.blank("en")
    nlp.add_pipe("prdual", config={"path": str(tmp_path / "deal.json")})
    (fact,) = nlp(new[0])._.facts
    assert fact.further == tuple(span.text for span in fact.evidence[0].further) == ("$6m", "2021")


def test_verdicts_and_corrections_speak_of_one_row(deals, cli_env, tmp_path):
    gold = [*DEALS[:4], (*DEALS[4][:3], 2003), DEALS[5], (*MARLOW[:3], 2001), ORWIN, LATE]
    (measured,) = deals.evaluate("deal", gold)
    false = {(own.x, own.y, *own.further) for own in measured.mistakes if own.kind == "false"}
    assert false == {DEALS[4], EARLY}
    assert {own.x for own in measured.mistakes if own.kind == "miss"} == {"Ivel Motors", "Marlow Foods"}

    sheet = tmp_path / "questions.csv"
    assert run(["review", "deal", "--ask", "50", "--out", str(sheet)]) == 0
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    answers = {
        EARLY: {"verdict": "no"},
        DEALS[5]: {"verdict": "no"},
        DEALS[4]: {"year_corrected": "2003", "price_corrected": "-"},
        MARLOW: {"year_corrected": "2001"},
    }
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | answers.get(tuple(row[slot] for slot in SLOTS), {}) for row in rows)
    assert run(["judge", "deal", str(sheet)]) == 0
    assert set(listed(deals)) == ROWS - set(answers) | {(*DEALS[4][:2], "", "2003"), (*MARLOW[:3], "2001")}
    asked = {fact.cells for fact in deals.review("deal", 50)}
    assert LATE in asked and asked.isdisjoint(answers)
    assert not deals.explain("deal", *DEALS[5][:2]).accepted
    with pytest.raises(UsageError, match="price in column 3"):
        deals.learn("deal", [row[:2] for row in DEALS], slots=SLOTS[:2])

    assert run(["judge", "deal", "--yes", *LATE[:2], "--cell", "", "--cell", "2007", "--no-learn"]) == 0
    deals.correct("deal", ORWIN[:2], ("Orwin Group", "Pell Software"), learn=False)
    deals.judge("deal", clear=[row[:2] for row in answers if row != EARLY] + [EARLY])
    facts = listed(deals)
    assert set(facts) == ROWS - {ORWIN} | {("Orwin Group", *ORWIN[1:])}
    assert (facts[EARLY].origin, facts[LATE].origin) == ("extracted", "judged")


def test_one_post_at_two_companies_is_two_rows(workspace, tmp_path):
    posts = [
        ("Anna Reed", "chairman", "Arlen Mining"),
        ("Boris Lang", "treasurer", "Corvin Bank"),
        ("Clara Voss", "president", "Ekdal Timber"),
        ("David Moor", "director", "Ivel Motors"),
        ("Elsa Frey", "treasurer", "Lund Paper"),
    ]
    texts = [f"{person} is {title} of {company}." for person, title, company in posts]
    workspace.ingest(documents([*texts, "Frank Hale is director of Holt Chemicals and Jarrow Steel."]))
    seeds = tmp_path / "posts.csv"
    seeds.write_text("\n".join(map(",".join, [("person", "title", "company"), *posts[:4]])))
    workspace.learn("post", seeds, hints="#person is #title of #company")
    twice = {("Frank Hale", "director", company) for company in ("Holt Chemicals", "Jarrow Steel")}
    assert set(listed(workspace, "post")) == {*posts, *twice}
    columns = workspace.facts("post").columns
    assert columns[:3] == ("person", "title", "company") and "document_title" in columns


def test_a_hint_alone_tells_what_its_further_slots_hold(workspace):
    workspace.ingest(documents(TEXTS))
    workspace.learn("deal", hints="#buyer acquired #company for #price in #year")
    assert set(listed(workspace)) == ROWS
