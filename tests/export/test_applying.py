"""These run the version-1 file, whose scores can be worked out by hand, and need no database."""

import csv
import json
import math
from pathlib import Path

import pytest

from prdual import Document, Workspace
from prdual.candidates import context
from prdual.cli import run
from prdual.learning import applying
from tests.atlas import documents, pairs

FIXTURE = Path(__file__).with_name("version-1.json")
TEXTS = [
    "We came by train. Vienna is the capital of Austria.",
    "London is the capital of the UK.",
    "Graz lies in Austria.",
    "Paris is the capital of France.",
    "Lima is the capital of Bolivia.",
    "Sydney is not the capital of Australia.",
]


@pytest.fixture
def apply(tmp_path, monkeypatch):
    monkeypatch.setenv("PRDUAL_WORKERS", "1")
    with Workspace(tmp_path / "unused") as workspace:
        yield lambda *arguments, **options: workspace.apply(FIXTURE, *arguments, **options)
    assert not (tmp_path / "unused").exists()


def test_pairs_are_scored_from_the_weights(apply):
    found = apply(documents(*TEXTS), all=True)
    assert [(fact.x, fact.y, fact.score, fact.accepted, fact.origin) for fact in found] == [
        ("France", "Paris", 1, True, "seed"),
        ("Austria", "Vienna", pytest.approx(1 / (1 + math.exp(-1)), abs=1e-6), True, "extracted"),
        ("United Kingdom", "London", pytest.approx(1 / (1 + math.exp(-1)), abs=1e-6), True, "extracted"),
        ("Austria", "Graz", pytest.approx(1 / (1 + 16 / math.e), abs=1e-6), False, "extracted"),
        ("Bolivia", "Lima", 0, False, "judged"),
    ]
    (evidence,) = found[1].evidence
    assert (TEXTS[0][slice(*evidence.x)], TEXTS[0][slice(*evidence.y)]) == ("Austria", "Vienna")
    assert (evidence.document, evidence.patterns) == ("d0", ("#capital is capital of #country",))
    assert ("Austria", "Graz") in pairs(apply(documents(*TEXTS), cut=0.1))


def test_order_batching_copies_and_workers_change_nothing(apply, monkeypatch):
    given = documents(*TEXTS)
    expected = apply(given, all=True)
    monkeypatch.setattr(context, "SENTENCES_PER_TASK", 2)
    monkeypatch.setenv("PRDUAL_WORKERS", "2")
    assert apply(iter([*reversed(given), Document(TEXTS[0], id="copy")]), all=True) == expected


def test_a_large_input_is_searched_first(apply, monkeypatch):
    monkeypatch.setattr(applying, "SMALL_CORPUS", 3)
    searched, whole = apply(documents(*TEXTS), all=True), apply(documents(*TEXTS), all=True, exhaustive=True)
    assert (searched.read, searched.sentences, whole.read) == (5, 7, 7)
    assert set(pairs(whole)) - set(pairs(searched)) == {("Austria", "Graz")}


@pytest.mark.parametrize("section", [1_000, 1_000_000])
def test_offsets_hold_deep_in_a_long_document(apply, monkeypatch, section):
    monkeypatch.setattr(context, "SECTION", section)
    monkeypatch.setattr(applying, "SMALL_CORPUS", 3)
    text = "It rained.\n" * 4_500 + TEXTS[0]
    (fact,) = apply(Document(text))
    assert text[slice(*fact.evidence[0].y)] == "Vienna"
    assert text[fact.evidence[0].start :] == fact.sentence


@pytest.mark.parametrize("texts", [["?"], ["It rained."], ["Ann Lee met Tom Reed."]], ids=range(3))
def test_documents_without_a_match_give_nothing(apply, texts):
    assert list(apply(documents(*texts), all=True)) == []


def test_the_command_lists_like_facts_and_goes_on_past_a_bad_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXTS[0])
    Path("b.jsonl").write_text("{broken\n")
    Path("capital.json").write_bytes(FIXTURE.read_bytes())
    assert run(["apply", "capital.json", "."]) == 1
    out, errors = capsys.readouterr()
    (row,) = csv.DictReader(out.splitlines())
    assert (row["country"], row["capital"], row["accepted"], row["document"]) == ("Austria", "Vienna", "true", "a.txt")
    assert "b.jsonl" in errors
    assert "capital.json" not in errors
    assert run(["apply", "capital.json", "a.txt", "--format", "jsonl"]) == 0
    assert json.loads(capsys.readouterr().out)["evidence"][0]["y_start"] == TEXTS[0].index("Vienna")
    assert run(["apply", "a.txt", "capital.json"]) == 1
    assert run(["apply", "capital.json", "a.txt", "--out", "a.txt"]) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "b.jsonl", "capital.json"]
