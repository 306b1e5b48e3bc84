import random
import zlib

import pytest

from prdual import Document
from prdual.nlp.folding import phrase
from prdual.store import corpus, lucene
from prdual.store.corpus import StoredCorpus
from prdual.store.documents import DocumentWriter, find_documents, latest_serial

TEXTS = [
    Document("Bogotá is Colombia's capital.\nIt was founded in 1538.", "a", "Bogotá"),
    Document("AC/DC wrote no C++.\nThe capital of Peru is Lima.", "b", "Notes on Lima"),
    Document("The capital of Peru is Lima.", "c"),
]


def test_search_count_and_texts_agree(workspace):
    workspace.ingest(TEXTS)
    whole = StoredCorpus(workspace.database)
    queries = [*map(phrase, ["capital", "bogota", "AC/DC", "C", "OR", "?", "x" * 10_000, "capital"]), '"in 0year"']
    found = whole.search(queries)
    assert whole.count(queries) == [len(hits) for hits in found] == [3, 1, 1, 0, 0, 0, 0, 3, 1]
    assert [zlib.crc32(text.encode()) for text in whole.texts(found[0])] == sorted(hit.lot for hit in found[0])
    (key,) = whole.titled([phrase("LIMA")])[0]
    (passage,) = whole.passages({key: [1, 1]})
    assert (passage.title, passage.spans, passage.wanted) == ("Notes on Lima", ((0, 19), (20, 48)), (1,))


@pytest.mark.parametrize("page", [1, 2, 100])
def test_the_heaviest_sentences_come_by_summed_weight_and_never_split_copies(workspace, monkeypatch, page):
    monkeypatch.setattr("prdual.store.corpus.HITS_AT_ONCE", page)
    workspace.ingest(TEXTS)
    whole = StoredCorpus(workspace.database)

    def heaviest(limit):
        found = whole.heaviest(['"capital"', '"bogota"', '"founded"'], [1.0, 2.0, 0.5], limit)
        return [(whole.texts([item.hit])[0][:6], item.weight, sorted(item.queries)) for item in found]

    assert heaviest(9) == [("Bogotá", 3, [0, 1]), ("The ca", 1, [0]), ("The ca", 1, [0]), ("It was", 0.5, [2])]
    assert heaviest(2) == heaviest(9)[:1]


def test_long_lists_of_alternatives_do_not_overflow(workspace):
    workspace.ingest(TEXTS)
    many = " OR ".join(["lima", *(f'"word {number}"' for number in range(2500)), "peru", "colombia"])
    queries = [many, f"({many}) AND (bogota OR dc)"]
    whole = StoredCorpus(workspace.database)
    assert whole.count(queries) == [len(hits) for hits in whole.search(queries)] == [3, 1]


def test_samples_go_by_lot_across_pages(workspace, monkeypatch):
    workspace.ingest(Document(f"Sentence {number}.") for number in range(50))
    whole = StoredCorpus(workspace.database)
    everything = whole.sample(1)
    monkeypatch.setattr(corpus, "SENTENCES_AT_ONCE", 7)
    assert len(everything) == whole.size() == 50
    assert whole.sample(2) == everything == sorted(everything, key=lambda hit: hit.lot)
    assert whole.sample(0.4) == [hit for hit in everything if hit.lot < 0.4 * 2**32] != []
    assert whole.sample(0) == []


def test_only_new_text_comes_after_a_serial(workspace, monkeypatch):
    workspace.ingest(TEXTS)
    serial = latest_serial(workspace.database)
    workspace.ingest([Document(TEXTS[2].text, "a copy"), Document("Quito is a capital.", "d", "Lima and Quito")])
    for most_marks in (100, 0):
        monkeypatch.setattr(lucene, "MOST_MARKS", most_marks)
        new = StoredCorpus(workspace.database, after=serial)
        assert new.texts(new.search(["capital OR lima"])[0]) == new.texts(new.sample(1)) == ["Quito is a capital."]
        assert (new.size(), new.count(["capital", "peru", '"৴"']), len(new.titled(["lima"])[0])) == (1, [1, 0, 0], 1)


def test_retired_documents_are_hidden(workspace):
    workspace.ingest(TEXTS)
    (listing,) = find_documents(workspace.database, ids=["b"])
    DocumentWriter(workspace.database, 2).retire([listing.identity])
    live = StoredCorpus(workspace.database)
    assert (live.size(), len(live.sample(1)), live.count(["lima"]), live.titled(["lima"])) == (3, 3, [1], [[]])
    assert len(list(live.heaviest(["lima"], [1.0], 9))) == 1
    assert [match.document for match in workspace.search("lima")] == ["c"]


def test_any_history_leaves_what_its_final_documents_would(workspace, cypher):
    chance, expected = random.Random(3), {}
    texts = [f"Shared words.\nText {letter}." for letter in "ABCD"]
    for _ in range(25):
        if expected and chance.random() < 0.3:
            ids = chance.sample(sorted(expected), chance.randint(1, min(2, len(expected))))
            workspace.remove(ids)
            expected = {id: document for id, document in expected.items() if id not in ids}
        else:
            given = [Document(chance.choice(texts), chance.choice("uvwxyz"), url=chance.choice("12")) for _ in "123"]
            workspace.ingest(given)
            expected |= {document.id: document for document in given}
        first = {document.text: document for _, document in sorted(expected.items(), reverse=True)}
        shown = sorted((match.document, match.url) for match in workspace.search("shared"))
        assert shown == sorted((document.id, document.url) for document in first.values())
        rows = cypher("MATCH (d:Document) RETURN d.id AS id, d.text AS text, d.url AS url")
        assert sorted((Document(**row) for row in rows), key=str) == sorted(expected.values(), key=str)
    assert workspace.status(check=True).problems == ()
