import json
import random
import shutil
import zipfile

import pytest

from prdual import Document, Progress, Workspace
from prdual.errors import EmptyWorkspaceError, InputError, UsageError
from prdual.ingest import batches
from prdual.model.changes import Ingested
from prdual.store import documents


class Notices(Progress):
    def __init__(self):
        self.said = []

    def notice(self, message):
        self.said.append(message)


def write(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(item if isinstance(item, str) else json.dumps(item) for item in records))
    return path


def stored(workspace):
    assert workspace.status(check=True).problems == ()
    return sorted(map(tuple, workspace.query("MATCH (d:Document) RETURN d.source, d.id, d.text").rows))


@pytest.fixture
def last_commit(driver):
    def read():
        with driver.session() as session:
            session.run("RETURN 1").consume()
            return session.last_bookmarks().raw_values

    return read


@pytest.fixture
def opened_at(connection, database):
    return lambda path: Workspace(path, uri=connection.uri, user=connection.user, password=connection.password)


def test_documents_and_sentences_are_stored_as_documented(workspace, cypher):
    text = "🙂 One here. Two there.\nThree"
    workspace.ingest([Document(text, 7, "Title", "http://example.org", {"n": float("nan"), "s": {1}}, (0, 12))])
    rows = cypher("MATCH (s:Sentence)-[:IN_DOCUMENT]->(d:Document) RETURN s, d ORDER BY s.start")
    assert [row["s"]["text"] for row in rows] == ["🙂 One here.", "Two there.", "Three"]
    assert all(text[row["s"]["start"] : row["s"]["end"]] == row["s"]["text"] and row["s"]["name"] for row in rows)
    expected = {"id": "7", "title": "Title", "name": "Title", "url": "http://example.org", "pages": [0, 12]}
    assert rows[0]["d"].items() >= (expected | {"text": text, "metadata": '{"n": null, "s": "{1}"}'}).items()


def test_each_kind_of_change_is_told_apart(workspace):
    workspace.ingest([Document("Same.", "a"), Document("Old.", "b"), Document("Kept.", "c"), Document("No id.")])
    again = [Document("Same.", "a"), Document("New.", "b"), Document("Kept.", "c", url="u"), Document("No id.")]
    assert workspace.ingest([*again, Document("More.", "d")]) == Ingested(added=1, replaced=1, revised=1, unchanged=2)
    assert not workspace.search("old")
    assert [(match.document, match.url) for match in workspace.search("kept")] == [("c", "u")]
    assert len(stored(workspace)) == 5


@pytest.mark.parametrize("batch", [1, 10**6])
def test_the_last_of_a_repeated_id_counts_and_a_rerun_writes_nothing(
    workspace, tmp_path, last_commit, monkeypatch, batch
):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", batch)
    workspace.progress = Notices()
    file = write(tmp_path / "a.jsonl", *({"id": id, "text": text} for id, text in ["1A", "2B", "1C", "2B"]))
    assert workspace.ingest(file) == Ingested(added=2)
    assert any('1 time, and the last record was kept: "1" in a.jsonl' in said for said in workspace.progress.said)
    before = last_commit()
    assert workspace.ingest(file, sync=True) == Ingested(unchanged=2)
    assert last_commit() == before
    assert stored(workspace) == [("a.jsonl", "1", "C"), ("a.jsonl", "2", "B")]
    workspace.remove("1")
    assert last_commit() != before


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_writes_store_what_one_write_would(workspace, monkeypatch, seed):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1)
    rng = random.Random(seed)
    given = [Document(f"Text {rng.randrange(8)}.", f"{rng.randrange(20):02}") for _ in range(40)]
    last = {document.id: document.text for document in given}
    assert workspace.ingest(given) == Ingested(added=len(last))
    assert stored(workspace) == sorted(("-", id, text) for id, text in last.items())
    shown = workspace.query("MATCH (s:Sentence)-[:IN_DOCUMENT]->(d) RETURN s.text, d.id").rows
    assert sorted(map(tuple, shown)) == sorted({text: id for id, text in sorted(last.items(), reverse=True)}.items())


def test_one_source_lets_an_update_file_revise_records_but_keeps_files_apart(workspace, tmp_path):
    workspace.ingest(write(tmp_path / "base.jsonl", {"id": 1, "text": "Old."}), source="feed")
    others = [write(tmp_path / "x/note.txt", "In x."), write(tmp_path / "y/note.txt", "In y.")]
    result = workspace.ingest([write(tmp_path / "new.jsonl", {"id": 1, "text": "New."}), *others], source="feed")
    assert (result.added, result.replaced) == (2, 1)
    assert stored(workspace) == [
        ("feed", "1", "New."),
        ("feed", "x/note.txt", "In x."),
        ("feed", "y/note.txt", "In y."),
    ]


@pytest.mark.parametrize("documents_at", ["project/docs", "beside"])
@pytest.mark.parametrize("moved", ["top/project", "top"])
def test_moving_the_project_duplicates_nothing(opened_at, tmp_path, monkeypatch, documents_at, moved):
    file, folder = write(tmp_path / "top" / documents_at / "a.txt", "Text."), tmp_path / "top/project/.prdual"
    folder.mkdir(parents=True)
    with opened_at(folder) as workspace:
        workspace.ingest(file.parent)
    monkeypatch.chdir(file.parent)
    with opened_at(".prdual") as workspace:
        assert workspace.ingest("../" + file.parent.name + "/./a.txt") == Ingested(unchanged=1)
    monkeypatch.chdir(tmp_path)
    shutil.move(tmp_path / moved, tmp_path / "new")
    file, folder = (type(file)(str(path).replace(str(tmp_path / moved), "new")) for path in (file, folder))
    with opened_at(folder) as workspace:
        assert workspace.ingest(file.parent, sync=True) == Ingested(unchanged=1)
        assert workspace.remove(file.parent).removed == 1


def test_sync_removes_only_what_has_left(workspace, tmp_path):
    folder = tmp_path / "docs"
    for name in ("docs/gone.txt", "docs/kept.txt", "docs/.hidden.txt", "docs2/other.txt"):
        write(tmp_path / name, name)
    write(folder / "rows.jsonl", {"text": "Row one."}, {"text": "Row two."})
    write(folder / "hurt.jsonl", {"id": 1, "text": "Whole."}, {"id": 2, "text": "Damaged later."})
    workspace.ingest([folder, folder / ".hidden.txt", tmp_path / "docs2"])
    (folder / "gone.txt").unlink()
    write(folder / "rows.jsonl", {"text": "Row two."})
    write(folder / "hurt.jsonl", {"id": 1, "text": "Whole."}, '{"id": 2, "te')
    assert workspace.ingest(folder).removed == 0
    result = workspace.ingest(folder, sync=True)
    assert (result.removed, len(result.unreadable)) == (2, 1)
    kept = {"docs/kept.txt", "docs/.hidden.txt", "docs2/other.txt", "Row two.", "Whole.", "Damaged later."}
    assert {text for _, _, text in stored(workspace)} == kept


def texts(workspace):
    return [(source, text) for source, _, text in stored(workspace)]


@pytest.mark.parametrize("sync", [False, True])
def test_a_renamed_folder_is_the_same_folder(workspace, tmp_path, sync):
    workspace.progress = Notices()
    for name in ("same", "sub/same", "edited", "deleted"):
        write(tmp_path / f"old/{name}.txt", f"Text of {name}.")
    write(tmp_path / "old/rows.jsonl", {"id": 1, "text": "Row one."}, {"id": 2, "text": "Row two."})
    workspace.ingest(tmp_path / "old")
    new = (tmp_path / "old").rename(tmp_path / "new")
    (new / "deleted.txt").unlink()
    write(new / "edited.txt", "Other words.")
    write(new / "rows.jsonl", {"id": 1, "text": "Row one."}, {"id": 2, "text": "Changed."})
    assert workspace.ingest(new, sync=sync) == Ingested(moved=3, replaced=2, removed=int(sync))
    assert [text for source, text in texts(workspace) if source.startswith("old")] == ["Text of deleted."] * (not sync)
    assert any("gone: old/deleted.txt." in said for said in workspace.progress.said) != sync
    (new / "same.txt").rename(new / "renamed.txt")
    assert workspace.ingest(new, sync=sync) == Ingested(moved=1, unchanged=4)


def test_a_source_that_has_gone_is_named_and_kept(workspace, tmp_path):
    workspace.progress = Notices()
    for day in ("monday", "tuesday"):
        write(tmp_path / day / "README.txt", "The same each day.")
        write(tmp_path / day / "news.jsonl", *({"id": number, "text": f"{day} {number}"} for number in range(3)))
        workspace.ingest(tmp_path / day, sync=True)
        shutil.rmtree(tmp_path / day)
    assert len(stored(workspace)) == 7 and "gone: monday/news.jsonl." in workspace.progress.said[-1]


def test_an_edited_record_with_no_id_replaces_its_old_self_but_a_new_batch_replaces_nothing(workspace, tmp_path):
    def ingest(*sentences):
        return workspace.ingest(write(tmp_path / "a.jsonl", *({"text": sentence} for sentence in sentences)))

    workspace.progress = Notices()
    kept = ["Rain fell.", "Snow fell.", "Hail fell."]
    ingest(*kept, "Lyon is the capital of France.", "Dropped.")
    assert ingest(*kept, "Paris is the capital of France.", "Unrelated.") == Ingested(1, replaced=1, unchanged=3)
    assert not workspace.search("Lyon") and workspace.search("dropped") and "--sync" in workspace.progress.said[-1]
    assert ingest("Vichy is the capital of France.", "Rain fell hard.") == Ingested(added=2)
    assert len(stored(workspace)) == 8


def test_sync_of_documents_in_memory_needs_a_source(workspace):
    workspace.ingest([Document("A.", "a"), Document("B.", "b")], source="feed")
    workspace.ingest(Document("C.", "c"))
    with pytest.raises(UsageError, match="--source"):
        workspace.ingest([Document("A.", "a")], sync=True)
    assert workspace.ingest(iter([Document("A.", "a")]), source="feed", sync=True).removed == 1
    assert [id for _, id, _ in stored(workspace)] == ["c", "a"]


def test_remove_takes_ids_paths_and_sources_and_lists_choices(workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "sub/a.txt", "sub/deep/b.txt"):
        write(tmp_path / name, name)
    for name in ("x", "y"):
        write(tmp_path / f"{name}.jsonl", {"id": 1, "text": f"One in {name}."}, {"id": name * 2, "text": name})
    with zipfile.ZipFile("z.zip", "w") as archive:
        archive.writestr("in/m.txt", "Member one.")
        archive.writestr("in/n.txt", "Member two.")
    workspace.ingest(".")
    with pytest.raises(InputError, match=r"remove 1 --source x.jsonl\n.*remove 1 --source y.jsonl"):
        workspace.remove(["xx", "1"])
    with pytest.raises(InputError, match=r"remove ./a.txt\n.*remove a.txt --source sub/a.txt"):
        workspace.remove("a.txt")
    with pytest.raises(InputError, match='"su"'):
        workspace.remove(["xx", "su"])
    assert len(stored(workspace)) == 9
    shutil.rmtree("sub")
    assert workspace.remove(["xx", "./a.txt", "sub/", "z.zip/in/m.txt"]).removed == 5
    assert workspace.remove(1, source="y.jsonl").removed == 1
    assert [text for _, _, text in stored(workspace)] == ["One in x.", "y", "Member two."]
    assert workspace.remove(".").removed == 3
    assert not workspace.query("MATCH (n:Sentence|Document) RETURN n")


def test_the_workspaces_own_files_are_no_documents(workspace, tmp_path):
    write(workspace.path / "server/data/password", "secret")
    write(workspace.cache / "parse.bin", "\0\0")
    write(tmp_path / "a.txt", "Text.")
    assert workspace.ingest(tmp_path) == Ingested(added=1)


def test_a_long_text_spans_transactions(workspace, monkeypatch):
    monkeypatch.setattr(documents, "TRANSACTION_SENTENCES", 3)
    text = "\n".join(f"Line {number}." for number in range(9))
    workspace.ingest([Document(text, "b"), Document(text, "a")])
    assert [match.document for match in workspace.search("line")] == ["a"] * 9
    workspace.ingest([Document(text + "\nMore.", id) for id in "ab"])
    assert (len(stored(workspace)), workspace.status().sentences) == (2, 10)


def test_awkward_documents_in_memory(workspace):
    result = workspace.ingest([Document(" ", "blank"), Document("Half \ud83d pair.", "x" * 10_000), Document("!?")])
    assert [problem.place for problem in result.unreadable] == ['Document "blank"']
    assert {text for _, _, text in stored(workspace)} == {"Half \ufffd pair.", "!?"}
    with pytest.raises(UsageError, match="dict"):
        workspace.ingest([{"text": "A."}])


def test_nothing_is_created_without_a_document(tmp_path):
    with Workspace(tmp_path / "new") as workspace:
        assert workspace.status().documents == 0
        for verb in (workspace.search, workspace.remove, workspace.facts):
            with pytest.raises(EmptyWorkspaceError, match="prdual ingest"):
                verb("word")
        for given in (tmp_path / "missing.txt", write(tmp_path / "empty.txt"), []):
            with pytest.raises(InputError):
                workspace.ingest(given)
    assert not (tmp_path / "new").exists()


def test_pubmed_deletions_remove_its_own_records_from_any_file(workspace, tmp_path):
    def pubmed(name, kept=(), deleted=()):
        articles = [
            f"<PubmedArticle><PMID>{id}</PMID><ArticleTitle>On {id}.</ArticleTitle></PubmedArticle>" for id in kept
        ]
        deletions = [f"<DeleteCitation><PMID>{id}</PMID></DeleteCitation>" for id in deleted]
        return write(tmp_path / name, "<PubmedArticleSet>", *articles, *deletions, "</PubmedArticleSet>")

    notes = write(tmp_path / "notes.jsonl", {"id": "1", "text": "Not a paper."})
    assert workspace.ingest([notes, pubmed("a.xml", "1234"), pubmed("b.xml", deleted="4")]).removed == 1
    assert workspace.ingest(pubmed("c.xml", deleted="19")) == Ingested(removed=1)
    assert workspace.ingest(pubmed("d.xml", deleted="2"), source="other") == Ingested()
    workspace.ingest([pubmed("e.xml", deleted="5"), pubmed("f.xml", "5")])
    assert [row[:2] for row in stored(workspace)] == [
        ("a.xml", "2"),
        ("a.xml", "3"),
        ("f.xml", "5"),
        ("notes.jsonl", "1"),
    ]
