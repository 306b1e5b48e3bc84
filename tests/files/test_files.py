import bz2
import gzip
import io
import json
import lzma
import random
import sys
import tarfile
import zipfile

import pytest
import pyzstd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prdual.errors import InputError
from prdual.files import limits, read_documents, total_bytes
from prdual.model.documents import Document, Unreadable


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_walks_folders_once_and_skips_what_is_hidden(save, tmp_path):
    for name in ["b/x.txt", "a/x.txt", ".prdual/log.txt", "a/.DS_Store", "a/~$x.docx"]:
        save(name, f"Text of {name}.")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    steps = []
    found = list(read_documents([tmp_path, tmp_path / "a/x.txt"], advance=steps.append))
    assert [(each.id, each.text) for each in found] == [("x.txt", "Text of a/x.txt."), ("x.txt", "Text of b/x.txt.")]
    assert sum(steps) == total_bytes([tmp_path]) == 32


def test_a_missing_path_or_empty_folder_is_refused_before_reading(save, tmp_path):
    with pytest.raises(InputError, match="gone.txt: there is no such file"):
        read_documents([save("a.txt", "A."), tmp_path / "gone.txt"])
    (tmp_path / "none").mkdir()
    with pytest.raises(InputError, match="no files"):
        read_documents([tmp_path / "none"])


def test_bad_files_are_named_and_the_rest_goes_in(save, tmp_path):
    noise = random.Random(0).randbytes(3000)
    bad = {"a.png": b"\x89PNG\r\n\x1a\n" + noise, "b.txt": "", "c.pdf": "no", "d.docx": noise, "e.rtf": "{\\rtf1}"}
    for name, content in {**bad, "z.txt": "Fine."}.items():
        save(name, content)
    (tmp_path / "f.txt").symlink_to(tmp_path / "gone")
    *unreadable, good = read_documents([tmp_path])
    assert good.text == "Fine."
    for item, word in zip(unreadable, ["binary", "empty", "damaged", "damaged", "not read", "opened"], strict=True):
        assert word in item.reason
        assert item.place == str(item.file)


@pytest.mark.parametrize("suffix, codec", [("gz", gzip), ("bz2", bz2), ("xz", lzma), ("zst", pyzstd)])
def test_compressed(read, suffix, codec):
    [document] = read(f"a.MD.{suffix}", codec.compress(b"A *word*."))
    assert (document.id, document.text) == ("a.MD", "A word.")


@pytest.mark.parametrize("suffix, codec", [("gz", gzip), ("xz", lzma), ("zst", pyzstd)])
def test_a_cut_off_file_gives_its_good_records_and_says_so(read, suffix, codec):
    data = codec.compress("".join(json.dumps({"text": f"Record {n**3}."}) + "\n" for n in range(12_000)).encode())
    found = read(f"a.jsonl.{suffix}", data[: len(data) * 3 // 4])
    assert found[1000].text == "Record 1000000000."
    assert "cut short" in found[-1].reason


@pytest.mark.parametrize(
    "data, texts",
    [
        (b"Just text.", ["Just text."]),
        (b'{"text": "A."}\n{"text": "B."}\n', ["A.", "B."]),
        (gzip.compress(b'[{"text": "A."}]'), ["A."]),
        (zipped({"a.txt": "A."}), ["A."]),
    ],
    # Packed bytes hold the time, and each xdist worker must collect the same ids.
    ids=["text", "jsonl", "gzip", "zip"],
)
def test_standard_input_is_known_by_its_start(monkeypatch, data, texts):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert total_bytes(["-"]) is None
    assert [(each.text, each.file) for each in read_documents(["-"])] == [(text, None) for text in texts]


def test_archives_nest_and_a_bad_member_costs_only_itself(read):
    inner = zipped({"x.txt": "Inner."})
    bad, *good = read("a.zip", zipped({"bad.pdf": "?", "d/x.txt": "Outer.", "in.zip": inner, "__MACOSX/x": "\0"}))
    assert bad.place.endswith("a.zip/bad.pdf")
    assert [(each.member, each.text) for each in good] == [("d/x.txt", "Outer."), ("in.zip/x.txt", "Inner.")]


def test_an_encrypted_member_is_named(read):
    data = bytearray(zipped({"a.txt": "Secret."}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "encrypted" in read("a.zip", bytes(data))[0].reason


@pytest.mark.parametrize("name", ["a.tar.gz", "a.tgz"])
def test_tar(read, save, tmp_path, name):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.add(save("d/x.txt", "Packed.").parent, "./d")
    assert [(each.member, each.text) for each in read(name, data.getvalue())] == [("d/x.txt", "Packed.")]


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx", "a.txt.gz"])
def test_what_unpacks_too_far_is_refused(read, monkeypatch, name):
    monkeypatch.setattr(limits, "UNPACKED_FREELY", 1000)
    filler = b"a" * 3_000_000
    [item] = read(name, gzip.compress(filler) if name.endswith("gz") else zipped({"a.txt": filler}))
    assert "unpacks past the limit" in item.reason


def test_deep_nesting_is_refused(read):
    data = b"A."
    for _ in range(limits.DEEPEST_NESTING + 1):
        data = gzip.compress(data)
    assert "nested" in read("a.gz", data)[0].reason


def test_a_document_past_the_limit_is_refused_and_its_neighbours_are_read(read):
    huge = b"a" * (limits.LONGEST_DOCUMENT + 1)
    assert "50 MB" in read("a.txt", huge)[0].reason
    bad, good = read("a.jsonl", b'{"text": "' + huge + b'"}\n{"text": "Next."}')
    assert ("50 MB" in bad.reason, bad.place[-6:], good.text) == (True, "line 1", "Next.")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150, deadline=None)
@given(
    st.sampled_from(["txt", "md", "jsonl", "json", "csv", "html", "xml", "nbib", "warc", "pdf", "zip", "xlsx", "x"]),
    st.binary() | st.text('{}[]":,\\ud8text\n<>p-#\0\x1b').map(str.encode),
)
def test_any_bytes_give_a_document_or_a_reason(read, suffix, data):
    found = read(f"a.{suffix}", data)
    assert found
    for item in found:
        assert isinstance(item, Unreadable) or isinstance(item, Document) and item.text.strip().encode()
