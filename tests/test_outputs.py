import os

import pytest

from prdual.cli import run
from prdual.errors import UsageError
from prdual.outputs import destination, replacing
from tests import toy

learned, space = toy.learned, toy.space


def write(path, text):
    with replacing(path) as draft:
        draft.write_text(text)


def test_only_an_empty_file_or_an_unedited_output_is_replaced(tmp_path):
    path = tmp_path / "facts.csv"
    path.touch(0o640)
    write(path, "first")
    write(path, "second")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("second", 0o640)
    with pytest.raises(UsageError, match="an input"):
        destination(path, [None, tmp_path / "." / "facts.csv"])
    path.write_text("edited")
    with pytest.raises(UsageError, match="left alone"):
        write(path, "third")
    assert path.read_text() == "edited"


def test_a_failure_or_an_edit_during_the_writing_loses_nothing(tmp_path):
    path = tmp_path / "facts.csv"
    write(path, "whole")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("ha")
        raise KeyboardInterrupt
    assert path.read_text() == "whole"
    with pytest.raises(UsageError), replacing(path) as draft:
        draft.write_text("new")
        path.write_text("edited")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("edited", [path])


def test_links_and_pipes_stay_what_they_are(tmp_path):
    (tmp_path / "link").symlink_to("target")
    write(tmp_path / "link", "through")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "target").read_text() == "through"
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write(tmp_path / "pipe", "piped")
    assert os.read(reader, 9) == b"piped"
    os.close(reader)


def test_a_state_folder_that_cannot_be_made_stops_no_writing(tmp_path, monkeypatch):
    monkeypatch.setenv("PRDUAL_STATE", f"{os.devnull}/state")
    write(tmp_path / "new", "text")
    assert (tmp_path / "new").read_text() == "text"


def test_no_command_writes_over_a_users_file(learned, cli_env, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.csv").write_text("city,country\nLima,Peru\n")
    for line in (
        "extract . --seeds gold.csv --out mine.txt",
        "facts capital --out mine.csv",
        "patterns capital --out mine.parquet",
        "review capital --ask 2 --out mine.xlsx",
        "judgments capital --out mine.tsv",
        "search Lima --out mine.jsonl",
        "query documents --out mine.csv",
        "export capital --out mine.json",
        "apply relation.json . --out mine.csv",
        "report capital --out mine.html",
        "evaluate capital --gold gold.csv --mistakes mine.csv",
        "evaluate capital --gold gold.csv --curves mine.svg",
    ):
        mine = tmp_path / line.split()[-1]
        mine.write_text("mine")
        assert run(line.split()) == 2 and "left alone" in capsys.readouterr().err, line
        assert mine.read_text() == "mine"
    assert [run(["facts", "capital", "--out", "new.xlsx"]) for _ in range(2)] == [0, 0]


def test_an_output_in_a_folder_of_documents_is_no_document(workspace, tmp_path):
    (tmp_path / "a.txt").write_text("A document.")
    write(tmp_path / "facts.txt", "An output.")
    assert workspace.ingest(tmp_path).added == 1 and not workspace.search("output")
    assert workspace.ingest(tmp_path / "facts.txt").added == 1
