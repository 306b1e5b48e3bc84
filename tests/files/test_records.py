import datetime
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

RECORDS = [
    {"id": "1", "title": "Peru", "text": 'Lima, "the grey"; it is.'},
    {"id": "2", "title": "", "text": "Bogotá."},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
CSV = 'ID,Title,Text\n1,Peru,"Lima, ""the grey""; it is."\n2,,Bogotá.\n'


def parquet(rows):
    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), data)
    return data.getvalue()


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [["Export"], [], ["id", "title", "text"], [1, "Peru", RECORDS[0]["text"]], [2, None, "Bogotá."]]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


FORMS = {
    "a.jsonl": LINES,
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "lines.json": LINES,
    "array.jsonl": json.dumps(RECORDS, indent=1),
    "a.json": json.dumps(RECORDS).encode("utf-8-sig"),
    "wrapped.json": json.dumps({"count": 2, "content": RECORDS}),
    "keyed.json": json.dumps(
        {each["id"]: {"title": each["title"], "text": each["text"]} for each in RECORDS}, indent=1
    ),
    "a.csv": CSV,
    "excel.csv": 'Export of May\r\n\r\nid;title;text;\r\n1;Peru;"Lima, ""the grey""; it is.";\r\n2;;Bogotá.;'.encode(
        "cp1252"
    ),
    "a.tsv": 'id\ttitle\ttext\n1\tPeru\tLima, "the grey"; it is.\n2\t\tBogotá.\n',
    "a.parquet": parquet(RECORDS),
    "a.xlsx": workbook(),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_documents(read, name):
    assert [{"id": each.id, "title": each.title, "text": each.text} for each in read(name, FORMS[name])] == RECORDS


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"), min_size=1), min_size=1))
def test_text_that_is_not_wrapped_comes_through_unchanged(read, lines):
    text = "\n".join(f"A {line}." for line in lines)
    assert read("a.jsonl", json.dumps({"text": text}, ensure_ascii=False))[0].text == text


def test_other_fields_are_kept_as_strict_json(read):
    [document] = read("a.jsonl", '{"id": 7.0, "text": "A \\ud83d.", "url": "u", "n": NaN, "tags": ["a", {"b": 1}]}')
    assert (document.id, document.text, document.url) == ("7", "A ?.", "u")
    assert document.metadata == {"n": None, "tags": ["a", {"b": 1}]}
    [document] = read("a.parquet", parquet([{"body": "A.", "day": datetime.date(2020, 1, 2)}]))
    assert (document.id, document.metadata) == (None, {"day": "2020-01-02"})


def test_named_fields(read):
    record = json.dumps({"key": 5, "Name": "Salt", "parts": {"summary": ["One.", "Two."]}})
    [document] = read("a.jsonl", record, text_fields=["name", "parts.summary"], id_field="key")
    assert (document.id, document.text) == ("5", "Salt\nOne.\nTwo.")
    assert "--id-field" in read("a.jsonl", record, text_fields=["name"], id_field="pk")[0].reason


def test_a_title_is_read_with_an_abstract(read):
    assert read("a.csv", "PMID,Title,Abstract\n9,Salt,It harms.")[0].text == "Salt\nIt harms."


def test_bad_records_are_named_by_line(read):
    found = read("a.jsonl", b'{"text": "A."}\n{"text": \n{"text": null}\n7\n{"text": "\xff"}\n{"text": "B."}')
    assert [found[0].text, found[-1].text] == ["A.", "B."]
    assert [item.place[-6:] for item in found[1:-1]] == ["line 2", "line 3", "line 4", "line 5"]


def test_a_missing_text_field_is_named_once_with_the_choices(read):
    for item in read("a.jsonl", '{"n": 1, "story": "A."}\n' * 500) + read("a.csv", "n,story\n1,A.\n2,B."):
        assert item.reason.endswith("--text-field; it has n, story")
    assert len(read("a.jsonl", '{"n": 1}\n' * 500)) == 1


def test_broken_rows_are_never_read_in_part(read):
    extra, good, unclosed = read("a.csv", 'id,text\n1,One, two\n2,Fine.\n3,"Open\n4,Lost.\n')
    assert ("more cells" in extra.reason, good.text) == (True, "Fine.")
    assert "row 4 opens a quotation mark" in unclosed.reason


def test_a_tsv_may_start_its_text_with_a_quotation(read):
    found = read("a.tsv", 'id\ttext\n1\t"Go," she said.\n2\t"Open quote.\n3\tLast.\n')
    assert [each.text for each in found] == ['"Go," she said.', '"Open quote.', "Last."]


def test_a_long_cell(read):
    assert len(read("a.csv", "text\n" + "word " * 100_000)[0].text) == 500_000


def test_a_tsv_from_excel_may_have_line_ends_in_a_cell(read):
    assert [each.text for each in read("a.tsv", 'id\ttext\n1\t"A ""b"".\nC."\n2\tD.')] == ['A "b".\nC.', "D."]


def test_a_misspelled_text_field_is_named(read):
    document, missing = read("a.csv", "title,abstract\nA,B.", text_fields=["title", "abstrct"])
    assert (document.text, '"abstrct"' in missing.reason) == ("A", True)


def test_one_column_of_text_with_semicolons(read):
    assert [each.text for each in read("a.csv", "text\nA; b.\nC; d.")] == ["A; b.", "C; d."]


@pytest.mark.parametrize("depth", [300, 900, 5000])
def test_a_deep_record_costs_only_its_line(read, depth):
    deep = '{"text": "B.", "x": ' + "[" * depth + "]" * depth + "}"
    first, refused, last = read("a.jsonl", f'{{"text": "A."}}\n{deep}\n{{"text": "C."}}')
    assert (first.text, refused.place[-6:], "200 levels" in refused.reason, last.text) == ("A.", "line 2", True, "C.")


def test_parquet_times_that_python_cannot_hold(read):
    data = io.BytesIO()
    times = {"fine": pyarrow.array([10**18 + 1], "timestamp[ns]"), "far": pyarrow.array([2**60], "timestamp[us]")}
    pyarrow.parquet.write_table(pyarrow.table({"text": ["A."], **times}), data)
    [document] = read("a.parquet", data.getvalue())
    assert document.metadata["fine"] == "2001-09-09 01:46:40" and "38504" in document.metadata["far"]


def test_a_fence_or_a_cover_sheet_is_no_document(read):
    book, data = openpyxl.load_workbook(io.BytesIO(workbook())), io.BytesIO()
    book.create_sheet("About", 0).append(["Saved from the archive"])
    book.save(data)
    for found in (read("a.xlsx", data.getvalue()), read("a.csv", f"```csv\n{CSV}```\n")):
        assert [each.id for each in found] == ["1", "2"]
