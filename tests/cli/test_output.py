import csv
import io
import json
from datetime import date, datetime, timedelta, timezone

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from prdual.cli import formats, table
from prdual.cli.output import Format, Output
from prdual.errors import UsageError

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "{=1}", "<r>x</r>"]


def read_csv(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def test_csv_defuses_formulas_and_keeps_negative_numbers(capsys):
    Output().write(["=name", "n"], [(cell, -1.5) for cell in [*FORMULAS[:5], "-40", "-1,200.5", None, True]])
    header, *rows = read_csv(capsys.readouterr().out)
    assert header == ["'=name", "n"]
    assert rows == [[cell, "-1.5"] for cell in [*("'" + f for f in FORMULAS[:5]), "-40", "-1,200.5", "", "true"]]


@given(st.lists(st.lists(st.text(st.characters(exclude_categories=["Cs"])), min_size=2, max_size=2), max_size=4))
def test_text_survives_csv_and_json_lines(rows):
    assert read_csv("".join(formats.csv_lines(["a", "b"], rows, ",")))[1:] == [
        list(map(formats.defused, r)) for r in rows
    ]
    lines = "".join(formats.json_lines(["a", "b"], rows)).splitlines()
    assert [list(json.loads(line).values()) for line in lines] == rows


def test_json_lines_have_no_nan():
    assert list(formats.json_lines(["a"], [([float("nan"), 1],)])) == ['{"a": [null, 1]}\n']


def test_xlsx_holds_text_as_text(tmp_path, capsys):
    Output(out=tmp_path / "t.XLSX").write(["name", "n"], [(cell, -2) for cell in [*FORMULAS, "x" * 40_000]])
    _, *rows, long = openpyxl.load_workbook(tmp_path / "t.XLSX").active.iter_rows()
    assert [(name.value, name.data_type, n.value) for name, n in rows] == [(cell, "s", -2) for cell in FORMULAS]
    assert len(long[0].value) == 32_767 and "cut 1 cell" in capsys.readouterr().err


def test_parquet_keeps_types_and_the_limit(tmp_path):
    rows = [("=a", 1, True, 1), ("b", 0.5, None, "x"), ("c", 0, False, [])]
    Output(limit=2, out=tmp_path / "t.parquet").write(["text", "number", "flag", "mixed"], rows)
    assert pyarrow.parquet.read_table(tmp_path / "t.parquet").to_pydict() == {
        "text": ["=a", "b"],
        "number": [1.0, 0.5],
        "flag": [True, None],
        "mixed": ["1", "x"],
    }


def test_parquet_keeps_times_and_empty_tables(tmp_path):
    row = (
        date(1066, 10, 14),
        datetime(2020, 1, 2, 3, 4),
        datetime(2020, 1, 2, tzinfo=timezone(timedelta(hours=2))),
        None,
    )
    for rows in ([row, (None,) * 4], []):
        formats.write_parquet(tmp_path / "t.parquet", "abcd", rows)
        table = pyarrow.parquet.read_table(tmp_path / "t.parquet")
        assert (table.column_names, [tuple(each.values()) for each in table.to_pylist()]) == (list("abcd"), rows)


def test_a_table_shows_markup_and_escapes_as_text(capsys):
    Output(Format.table).write(
        ["name", "score", "url"], [("[bold]\x1b[2J", 0.5, "u"), ("b", 12.0, "u")], ["name", "score"]
    )
    assert capsys.readouterr().out.splitlines() == [
        "name            score",
        "─────────────  ──────",
        "[bold]\\x1b[2J   0.500",
        "b              12.000",
    ]


def test_a_table_fits_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    monkeypatch.setenv("NO_COLOR", "1")
    lines = list(table.lines(["a", "b", "n"], [("東京" * 20, "word " * 100, 7), ("x" * 10_000, "", None)], True))
    assert max(cell_len(line.rstrip()) for line in lines) <= 50
    assert len(lines) == 2 + 2 * table.TALLEST and lines[-1].endswith("…\n")


@pytest.mark.parametrize(
    ("format", "out", "message"),
    [("xlsx", None, "--out"), (None, ".", "is a folder"), (None, "no/f.csv", "no folder"), (None, "f.json", "jsonl")],
)
def test_a_wrong_call_is_refused_before_any_work(tmp_path, format, out, message):
    with pytest.raises(UsageError, match=message):
        Output(format, out=out and tmp_path / out)
