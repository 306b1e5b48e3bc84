import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

import prdual
from prdual.cli import run

PRDUAL = [sys.executable, "-m", "prdual"]


def loaded_by(*arguments):
    script = (
        "import sys; from prdual.cli import run; assert not run(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


@pytest.fixture
def ingested(cli_env, workspace):
    workspace.ingest(prdual.Document(f"Line {number} [bold]\x1b[31m red.", str(number)) for number in range(3))


def test_quick_commands_load_nothing_heavy(ingested):
    heavy = {"spacy", "numpy", "pandas", "onnxruntime"}
    assert not loaded_by("--help") & (heavy | {"neo4j"})
    assert not loaded_by("search", "line") & {"spacy", "onnxruntime"}


def test_version_and_wrong_calls(capsys, tmp_path):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"prdual {prdual.__version__}\n"
    assert run(["ingest"]) == run(["nonsense"]) == run(["status", "-w", __file__]) == 2
    assert (
        run(["--workspace", str(tmp_path / "a"), "search", "x"]) == run(["search", "x", "-w", str(tmp_path / "b")]) == 1
    )
    errors = capsys.readouterr().err
    assert str(tmp_path / "a") in errors and str(tmp_path / "b") in errors
    assert not list(tmp_path.iterdir())


def test_an_unreadable_file_is_named_and_the_rest_goes_in(cli_env, connection, tmp_path, capsys):
    (tmp_path / "good.txt").write_text("Good text.")
    (tmp_path / "bad.jsonl").write_text("{broken")
    assert run(["ingest", str(tmp_path / "good.txt"), str(tmp_path / "bad.jsonl")]) == 1
    out, err = capsys.readouterr()
    assert out == "" and "bad.jsonl" in err and "1 added, 1 unreadable" in err
    assert f"Using the Neo4j server at {connection.uri}" in err and connection.password not in err
    assert run(["status", "--check", "--format", "jsonl"]) == 0
    assert json.loads(capsys.readouterr().out)["documents"] == 1
    assert run(["remove", "good.txt"]) == 0
    assert "1 removed" in capsys.readouterr().err


def test_query_parameters(ingested, capsys):
    assert (
        run(
            [
                "query",
                "RETURN $a AS a, $b AS b, $c AS c",
                "-p",
                "a=1",
                "-p",
                "b=x=y",
                "-p",
                'c="2"',
                "--format",
                "jsonl",
            ]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out) == {"a": 1, "b": "x=y", "c": "2"}
    assert run(["query", "RETURN 1", "-p", "a"]) == 2
    assert run(["query", "CREATE ()"]) == 1
    assert run(["query"]) == 0
    assert "conflicts" in capsys.readouterr().out


@pytest.mark.parametrize("rows", [1, 20_000])
def test_a_closed_pipe_is_no_error(ingested, rows):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*PRDUAL, "query", f"UNWIND range(1, {rows}) AS n RETURN n"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux")  # noqa: PTH110
def test_a_full_disk_is_named(ingested):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*PRDUAL, "search", "line"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.splitlines()[1:]) == (
        1,
        ["Error: The disk is full. Free some space and run the command again."],
    )


def test_a_terminal_gets_progress_but_no_escape_or_markup_from_users(cli_env, tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text("\n".join(json.dumps({"id": "[/red]\x1b]0;x\x07:smile:", "text": text}) for text in "AB"))
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "300"}
    with subprocess.Popen([*PRDUAL, "ingest", file], stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert process.returncode == 0
    assert b"Reading documents" in shown and rb"[/red]\x1b]0;x\x07:smile:" in shown and b"\x1b]0" not in shown
