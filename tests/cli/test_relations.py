import csv
import io
import json
import subprocess
import sys

import pytest

from prdual.cli import run
from tests import toy
from tests.toy import FACTS, documents

learned, space = toy.learned, toy.space

pytestmark = pytest.mark.usefixtures("cli_env")


def table(capsys, *arguments):
    capsys.readouterr()
    assert run([str(argument) for argument in arguments]) == 0
    return list(csv.reader(io.StringIO(capsys.readouterr().out)))


def test_extract_names_the_relation_after_its_seeds(space, tmp_path, capsys):
    (tmp_path / "more.txt").write_text("Oslo is the capital of Norway.")
    (tmp_path / "capitals.csv").write_text("city,score\nParis,France\nRome,Italy\n")
    header, *rows = table(capsys, "extract", tmp_path / "more.txt", "--seeds", tmp_path / "capitals.csv")
    assert (
        ",".join(header)
        == "city,score_2,score,accepted,precision,recall,origin,support,pattern,sentence,document,title,url"
    )
    assert rows[0][:8] == ["Paris", "France", "1.0", "true", "0.4", "0.25", "seed", "1"] and rows[0][9] == FACTS[0]
    assert table(capsys, "facts", "capitals") == [header, *rows] and len(rows) == 5
    assert len(table(capsys, "facts", "capitals", "--all", "--limit", 6)) == 7
    assert table(capsys, "patterns", "capitals")[1][:6] == [
        "#city is the capital of #score_2",
        "0.4",
        "0.4",
        "0.5",
        "0.4444444444",
        "5",
    ]


def test_json_lines_carry_all_the_evidence(learned, capsys):
    learned.ingest(documents("Peking is the capital of China.", "Peking lies in China."))
    assert run(["facts", "capital", "--format", "jsonl"]) == 0
    (fact,) = [row for row in map(json.loads, capsys.readouterr().out.splitlines()) if row["country"] == "China"]
    assert fact["aliases"] == {"city": ["Peking"], "country": []}
    assert [(item["x_start"], item["y_end"], item["metadata"]) for item in fact["evidence"]] == [
        (0, 30, {}),
        (0, 20, {}),
    ]


def test_facts_as_a_data_frame(learned):
    pytest.importorskip("pandas")
    frame = learned.facts("capital").to_pandas()
    assert frame[frame.score < 1].city.tolist() == ["Lima", "Ottawa"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("facts other", 1, "This workspace has: capital"),
        ("rank capital --cut nan", 2, "from 0 to 1"),
        ("learn capital --method magic", 2, "dual-plus"),
        ("learn capital --terms city", 2, "SLOT=FILE"),
        ("learn capital --seeds missing.csv", 1, "missing.csv"),
        ("judge capital", 2, "--yes X Y"),
        ("judge capital --ban nonsense", 1, "no pattern"),
        ("review capital", 2, "--ask"),
    ],
)
def test_mistakes_name_their_remedy(learned, capsys, arguments, status, message):
    assert run(arguments.split()) == status
    assert message in capsys.readouterr().err


def test_forget_asks_first(learned, monkeypatch, capsys):
    for answer, status in (("", 1), ("y\n", 0)):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        assert run(["forget", "capital"]) == status
        assert "2 seeds and 0 verdicts" in capsys.readouterr().err
    assert run(["facts", "capital"]) == 1


def test_listing_facts_loads_nothing_heavy(learned):
    script = (
        "import sys, prdual.cli as c; c.run(['facts', 'capital']); c.run(['patterns', 'capital']); print(*sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "Ottawa" in printed and not {"spacy", "onnxruntime"} & set(printed.split())
