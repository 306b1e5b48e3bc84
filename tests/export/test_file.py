import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.errors import InputError
from prdual.export import file

FIXTURE = Path(__file__).with_name("version-1.json")
CONTENT = json.loads(FIXTURE.read_bytes())
MODEL = file.load(FIXTURE)
CURRENT = json.loads(file.dumps(MODEL))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "saved.json").write_text(FIXTURE.read_text(encoding="utf-8"), encoding=encoding)
    assert file.load(tmp_path / "saved.json") == MODEL
    assert (MODEL.slots, MODEL.cut, MODEL.renames) == (("country", "capital"), 0.5, CONTENT["renames"])
    assert [own.pattern for own in MODEL.patterns] == [own["pattern"] for own in CONTENT["patterns"]]
    assert [own.model_dump(include={"x", "y", "verdict", "origin"}) for own in MODEL.judgments] == CONTENT["judgments"]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('{"text": "a document"}', "is no exported relation"),
        (json.dumps(CURRENT | {"version": 3, "future": 1}), "format version 3.*Upgrade prdual"),
        (json.dumps(CONTENT | {"version": "1"}), "whole number"),
        (json.dumps(CONTENT | {"cut": 7}), "damaged at cut"),
        (json.dumps(CONTENT | {"patterns": [{"pattern": "#x is", "weight": 1}]}), "patterns.0.pattern.*#x and #y"),
        (json.dumps(CONTENT | {"slots": [{"name": name, "kind": "phrase"} for name in "ab"]}), "no model for it"),
        (json.dumps(CURRENT | {"patterns": [{"pattern": "#x is #y", "totals": [1]}]}), "damaged at patterns.0.totals"),
        (json.dumps(CURRENT | {"slots": ["a", "a"]}), "the same name"),
    ],
    ids=range(10),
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


@pytest.mark.parametrize("content", [CONTENT, CURRENT], ids=["version 1", "current"])
@given(data=st.data(), value=VALUES)
def test_a_changed_file_is_refused_or_written_back_whole(content, data, value):
    key = data.draw(st.sampled_from(sorted(content)))
    try:
        relation = file.loads(json.dumps(content | {key: value}), "changed")
    except InputError as error:
        assert str(error).startswith("changed")
    else:
        assert file.loads(file.dumps(relation), "again") == relation
