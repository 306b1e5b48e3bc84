import csv
import io

import pytest

from prdual import Document
from prdual.cli import run

SEEDS = [("France", "Paris"), ("Spain", "Madrid"), ("Italy", "Rome")]
STATED = [*SEEDS, ("China", "Beijing"), ("Peru", "Lima"), ("Brazil", "Rio"), ("Norway", "Oslo")]
GOLD = "capital,country\nParis,France\nPeking|Beijing,China\nLima,Peru\nBrasilia,Brazil\nBamako,Mali\n"
ALL_NODES = (
    "MATCH (n) WHERE n:PrdualTuple OR n:PrdualGraph OR n:Entity RETURN n.key, n.score, n.accepted ORDER BY n.key"
)


@pytest.fixture
def evaluate(workspace, cli_env, tmp_path, monkeypatch, capsys):
    texts = [f"{city} is the capital of {country}." for country, city in STATED] + ["Kenya governs from Nairobi."]
    workspace.ingest([Document(text, id=text) for text in texts])
    workspace.learn("capital", [*SEEDS, ("Kenya", "Nairobi")], slots=("country", "capital"), method="snowball")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.csv").write_text(GOLD)

    def command(*words):
        status, printed = run(["evaluate", "capital", *words]), capsys.readouterr()
        return status, list(csv.DictReader(io.StringIO(printed.out))), printed.err

    return command


def test_methods_stand_side_by_side_and_the_ranking_stays(evaluate, workspace, cypher, tmp_path):
    before = cypher(ALL_NODES)
    files = ["--curves", "curves.svg", "--mistakes", "mistakes.csv"]
    status, rows, said = evaluate("--gold", "gold.csv", "--method", "snowball", "--method", "dual-ext", *files)
    assert status == 0 and [row["method"] for row in rows] == ["snowball", "dual-ext"]
    assert [float(rows[0][figure]) for figure in ("precision", "recall", "f1")] == [0.5, 0.5, 0.5]
    assert "Norway, Oslo" in said and "Mali, Bamako  (not found)" in said and "4 true pairs" in said
    assert "Brazil,Rio,dual-ext,false" in (tmp_path / "mistakes.csv").read_text()
    assert "dual-ext" in (tmp_path / "curves.svg").read_text()
    assert cypher(ALL_NODES) == before and workspace.relation("capital").method == "snowball"

    _, [row], said = evaluate("--gold", "gold.csv", "--partial")
    assert float(row["precision"]) == pytest.approx(2 / 3, abs=1e-3) and "Oslo" not in said


def test_without_gold_seeds_and_verdicts_are_held_out(evaluate, workspace, cypher, tmp_path):
    (tmp_path / "verdicts.csv").write_text("country,capital,verdict\nPeru,Lima,yes\nBrazil,Rio,no\n")
    workspace.judge("capital", tmp_path / "verdicts.csv")
    before = cypher(ALL_NODES)
    status, [row], said = evaluate()
    # Only its own sentence is worded like Kenya's, so nothing finds it once it is held out.
    assert status == 0 and (row["recall"], row["recall_pairs"]) == ("0.8", "5") and "Kenya, Nairobi" in said
    assert (row["precision"], row["precision_pairs"]) == ("0.5", "2")
    assert float(row["recall_low"]) < 0.4 and "95% confidence" in said
    assert cypher(ALL_NODES) == before


def test_a_graph_from_other_seeds_is_not_compared(evaluate, workspace):
    workspace.learn("capital", [("Kenya", "Nairobi")], method="dual-ext")
    assert [item.at_cut.recall for item in workspace.evaluate("capital", STATED, methods="snowball")] == [0]
    assert "at least two seeds" in evaluate()[2]


def test_wrong_calls_name_their_cause(evaluate, tmp_path):
    (tmp_path / "seeds.csv").write_text("country,capital\nFrance,Paris\n")
    (tmp_path / "turned.csv").write_text("Beijing,China\nLima,Peru\nOslo,Norway\n")
    for words, expected, cause in [
        ("--gold missing.csv", 1, "missing.csv"),
        ("--gold seeds.csv", 1, "Every true pair is a seed"),
        ("--gold turned.csv", 0, "the other way round"),
        ("--gold gold.csv --method best", 2, "dual-combine"),
        ("--gold gold.csv --curves curves.txt", 2, ".svg"),
        ("--gold gold.csv --out gold.csv", 2, "left alone"),
        ("--curves curves.svg", 2, "--gold"),
    ]:
        status, _, said = evaluate(*words.split())
        assert (status, cause in said) == (expected, True), said
