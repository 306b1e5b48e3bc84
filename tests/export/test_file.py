import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.errors import InputError
from prdual.export import file

FIXTURE = Path(__file__).with_name("version-1.json")
CONTENT = json.loads(FIXTURE.read_bytes())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "saved.json").write_text(FIXTURE.read_text(encoding="utf-8"), encoding=encoding)
    assert json.loads(file.load(tmp_path / "saved.json").dumps()) == CONTENT


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('{"text": "a document"}', "is no exported relation"),
        (json.dumps(CONTENT | {"version": 2, "future": 1}), "format version 2.*Upgrade prdual"),
        (json.dumps(CONTENT | {"version": "1"}), "whole number"),
        (json.dumps(CONTENT | {"cut": 7}), "damaged at cut"),
        (json.dumps(CONTENT | {"patterns": [{"pattern": "#x is", "weight": 1}]}), "patterns.0.pattern.*#x and #y"),
        (json.dumps(CONTENT | {"slots": [{"name": name, "kind": "phrase"} for name in "ab"]}), "no model for it"),
    ],
    ids=range(8),
)
def test_other_files_are_refused_with_the_cause(tmp_path, written, message):
    (tmp_path / "bad.json").write_text(written)
    with pytest.raises(InputError, match=f"bad.json.*{message}"):
        file.load(tmp_path / "bad.json")


def test_a_missing_or_huge_file_is_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="none.json: No such file"):
        file.load(tmp_path / "none.json")
    monkeypatch.setattr(file, "LARGEST_FILE", 10)
    with pytest.raises(InputError, match="is over"):
        file.load(FIXTURE)


@given(st.sampled_from(sorted(CONTENT)), VALUES)
def test_a_changed_file_is_refused_or_written_back_whole(key, value):
    try:
        relation = file.loads(json.dumps(CONTENT | {key: value}), "changed")
    except InputError as error:
        assert str(error).startswith("changed")
    else:
        assert file.loads(relation.dumps(), "again") == relation
