import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.errors import InputError
from prdual.language import Survey, noting_foreign
from prdual.model.documents import Document
from prdual.model.progress import Progress
from prdual.nlp.languages import detect, sentence_languages
from tests import toy
from tests.sentences import passage, read

ENGLISH = "Lisbon is the capital of Portugal, and it is also the largest of the towns in the country."
GERMAN = "Wien ist seit vielen Jahren die Hauptstadt von Österreich und liegt auch nicht weit von der Grenze."
FRENCH = "Lyon n'est pas la capitale de la France, même si beaucoup de ses habitants le voudraient bien."


class Notices(Progress):
    def __init__(self):
        self.messages = []

    def notice(self, message):
        self.messages.append(message)


@pytest.fixture
def space(workspace, monkeypatch):
    toy.install(monkeypatch)
    workspace.progress = Notices()
    return workspace


def said(workspace):
    messages, workspace.progress.messages = workspace.progress.messages, []
    return "\n".join(messages)


def test_foreign_names_do_not_make_a_sentence_foreign():
    assert detect("He joined Société Générale de Banque et de Crédit Industriel de la Côte d'Ivoire.", "en") in (
        "",
        "en",
    )
    assert [detect(text, "en") for text in (ENGLISH, GERMAN, FRENCH, GERMAN.upper())] == ["en", "de", "fr", "de"]


def test_a_short_sentence_has_the_language_of_its_document():
    assert sentence_languages(passage(f"{GERMAN} Graz: 12."), "en") == ["de", "de"]


def test_documents_of_a_few_words_show_their_language_together():
    texts = [f"{town} es la capital de {land}." for town, land in [("Lima", "Perú"), ("Quito", "Ecuador")]]
    texts += ["Madrid es la capital de España.", "Sevilla está en el sur.", "Bilbao queda muy lejos."]
    assert Survey.of(map(passage, texts)).languages[0] == "es"


@given(st.text(st.characters()))
def test_any_text_has_a_language_or_none(text):
    assert len(detect(text, "en")) <= 8


def test_a_sentence_in_another_language_has_no_mentions():
    mentions = [{m.name for m in found} for _, found in read(f"{ENGLISH} {FRENCH} {GERMAN}")]
    assert mentions == [{"Lisbon", "Portugal"}, set(), set()]


def test_a_mixed_corpus_is_read_in_the_language_of_the_seeds_and_the_rest_is_named(space):
    texts = {"en1": ENGLISH, "en2": f"{ENGLISH} It is on the coast.", "de": GERMAN, "fr": FRENCH}
    space.ingest(Document(text, id=id) for id, text in texts.items())
    space.learn("stadt", [("Wien", "Österreich")], hints=["#x in #y"])
    assert space.relation("stadt").model == "de_core_news_sm"
    notices = said(space)
    assert "in German, with de_core_news_sm" in notices and "French (1 of 5 sentences, in fr)" in notices
    assert "English (3 of 5 sentences, in en2, en1)" in notices
    space.ingest([Document(FRENCH.replace("Lyon", "Nice"), id="later")])
    assert "French (1 of 1 sentences, in later)" in said(space)


def test_a_language_without_rules_is_read_only_if_asked_for(space):
    space.ingest([Document(FRENCH, id="fr")])
    for model in (None, "en_core_web_sm"):
        with pytest.raises(InputError, match="are in French.*spacy download fr_core_news_sm"):
            space.learn("capitale", [("Lyon", "France")], hints=["#x in #y"], model=model)
    space.learn("capitale", [("Lyon", "France")], hints=["#x in #y"], model="fr_core_news_sm")
    assert "may take a denial for a fact" in said(space)


def test_applying_names_the_documents_in_other_languages():
    documents, progress = [("1", Document(ENGLISH, id="a")), ("2", Document(GERMAN, id="b"))], Notices()
    assert list(noting_foreign(documents, "en_core_web_sm", progress)) == documents
    assert progress.messages == ["en_core_web_sm left 1 of the documents unread, which are in German: b."]
