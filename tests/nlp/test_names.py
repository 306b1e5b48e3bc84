import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prdual.nlp.lang.rules import word_set
from prdual.nlp.mentions.known import KnownNames
from prdual.nlp.mentions.sentence import find_mentions
from tests.sentences import GERMAN, by_hand, matches, names, passage, read


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She studied at Our Lady of the Lake University.", ["Our Lady of the Lake University"]),
        ("Our Lady of the Lake University hired her.", ["Our Lady of the Lake University"]),
        ("He taught at Queen's University Belfast.", ["Queen's University Belfast"]),
        ("She went to St. John's College in Cambridge.", ["St. John's College", "Cambridge"]),
        ("She attended The Masters School in Dobbs Ferry.", ["The Masters School", "Dobbs Ferry"]),
        ("The club signed Irishman Tadhg Kennelly.", ["Tadhg Kennelly"]),
        ("The court sits in The Hague in the Netherlands.", ["The Hague", "Netherlands"]),
        ("The Hague hosts the court.", ["The Hague"]),
        ("They flew from Sana'a to Port-au-Prince.", ["Sana'a", "Port-au-Prince"]),
        ("They flew from Dar es Salaam to Rio de Janeiro.", ["Dar es Salaam", "Rio de Janeiro"]),
        ("Dar es Salaam is the largest city in Tanzania.", ["Dar es Salaam", "Tanzania"]),
        ("We met Vincent van Gogh and J. K. Rowling in St. Louis.", ["Vincent van Gogh", "J. K. Rowling", "St. Louis"]),
        ('They elected Charles "Joe" Clark.', ['Charles "Joe" Clark']),
        ("They met North Carolina Governor Mike Easley.", ["North Carolina", "Mike Easley"]),
        ("They met Mr. Lee and Lieutenant-General Tom Reed.", ["Lee", "Tom Reed"]),
        ("They thanked Peter Cushing, OBE, and Sir Paul Nurse PRS.", ["Peter Cushing", "Paul Nurse"]),
        ("Stephen King drove to Prince Edward Island.", ["Stephen King", "Prince Edward Island"]),
        ("She left General Motors for the Bank of England.", ["General Motors", "Bank of England"]),
        (
            "He played for the Oakland Raiders of the National Football League.",
            ["Oakland Raiders", "National Football League"],
        ),
        ("He starred in the film Born to Fight.", ["Born to Fight"]),
        ("Death Spa was a failure.", ["Death Spa"]),
        ("She sang “Down by the River,” and left.", ["Down by the River"]),
        ('"Lima is the capital of Peru," she said.', ["Lima", "Peru"]),
        ("On March 21 Adam Smith left Iraq.", ["Adam Smith", "Iraq"]),
        ("LONDON (Reuters) - Police have arrested Tom Reed.", ["LONDON", "Tom Reed"]),
        ("🎉 Yesterday Ann O’Brien saw AC/DC in Oslo 🎉", ["Ann O’Brien", "AC/DC", "Oslo"]),
        ("She wrote it in C++ and C# for AT&T.", ["C++", "C#", "AT&T"]),
        (
            "They sued Tarn Foods, Inc. and Fell Paper Co., Ltd. in Ohio.",
            ["Tarn Foods, Inc.", "Fell Paper Co., Ltd.", "Ohio"],
        ),
        ("They sued Tarn (UK) Limited and Fell plc.", ["Tarn (UK) Limited", "Fell plc"]),
        ("They sued Tarn Coal and Iron Corp for fraud.", ["Tarn Coal and Iron Corp"]),
        ("They sued Tarn Labs and Apple Inc. for fraud.", ["Tarn Labs", "Apple Inc."]),
        ("They sued Moss, Fern & Co. for fraud.", ["Moss, Fern & Co."]),
        ("They sued Pixels 9 Ltd and 7-Eleven for fraud.", ["Pixels 9 Ltd", "7-Eleven"]),
        ("Last year Zoom! sued them.", ["Zoom!"]),
        ("They moved from Denver, CO to Oslo.", ["Denver", "CO", "Oslo"]),
        ("They thanked Tom Reed, Jr. for it.", ["Tom Reed, Jr."]),
        ("They thanked Emma and Peter Lund.", ["Emma Lund", "Peter Lund"]),
        ("She is General Counsel of Tarn Foods Inc. now.", ["Tarn Foods Inc."]),
        ("She sits on the Board of Directors of Nokia.", ["Board of Directors", "Nokia"]),
        ("They met Zorvex CEO Tom Reed.", ["Zorvex", "Tom Reed"]),
        ("They sued U.S.-based Nokia.", ["U.S.", "Nokia"]),
        ("Ann Lee[2] lives in Oslo[3][citation needed].", ["Ann Lee", "Oslo"]),
        ("Ann Lee lives in Bergen.14", ["Ann Lee", "Bergen"]),
        ("Ann Lee lives in Bergen.²", ["Ann Lee", "Bergen"]),
    ],
)
def test_names_are_whole_and_bare(sentence, expected):
    assert names(sentence) == expected


@pytest.mark.parametrize(
    "name", ["AC/DC", "C++", "OR", "O'Brien", "[bold]", "`Tick`", "{Brace}", "\x1b[31mRed\x1b[0m", "!!!", "=SUM"]
)
def test_an_odd_seed_is_found_as_written(name):
    assert names(f"The prize went to {name} in Oslo.", known=[name]) == [name, "Oslo"]


@pytest.mark.parametrize("name", ["Tavorin", "Melikar", "Ostravia", "Keliven", "Rudanor"])
def test_an_unfamiliar_name_is_no_adjective(name):
    for text in (f"{name} is the seat of the county.", f"We drove to {name}, the seat of the county."):
        assert [(m.name, m.label == "NORP") for m in read(text)[0][1]] == [(name, False)]


def test_an_adjective_stays_one():
    assert [m.label for m in read("A Kenyan runner and a Greek one won.")[0][1]] == ["NORP", "NORP"]


def test_a_seed_stands_for_the_company_with_its_legal_form():
    assert names("They sued Tarn Foods, Inc. in May.", known=["Tarn Foods"]) == ["Tarn Foods"]
    assert names("They sued Tarn Foods, Inc. in May.", known=["Tarn Foods", "Tarn Foods Inc"]) == ["Tarn Foods, Inc."]


def test_a_seed_does_not_make_a_name_of_an_ordinary_word():
    assert names("Or they roast a turkey in New Mexico.", known=["OR", "Turkey", "Mexico"]) == ["New Mexico"]


def test_decomposed_accents_keep_their_offsets():
    text = unicodedata.normalize("NFD", "Émile Zola never saw São Paulo.")
    found = [unicodedata.normalize("NFC", text[slice(*mention.span)]) for mention in read(text)[0][1]]
    assert found == ["Émile Zola", "São Paulo"]


def test_a_seed_mends_a_name_that_was_cut_short():
    parse = by_hand("Read/VERB/ROOT/0 Tea/PROPN/dobj/0 with/ADP/prep/1 milk/NOUN/pobj/2")
    found = [find_mentions(parse, frozenset({"name"}), KnownNames(seeds)) for seeds in ([], ["TEA WITH MILK"])]
    assert [[mention.name for mention in mentions] for mentions in found] == [["Tea"], ["Tea with milk"]]


def test_a_very_long_name_costs_no_other_fact():
    name = "Abcdefghi " * 1000
    assert ("Lima", "Peru") in matches(f"{name}is far. Lima is the capital of Peru.", known=[name])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Paris ist Frankreichs Hauptstadt.", ["Paris", "Frankreich"]),
        ("Die Hauptstadt Italiens ist Rom.", ["Italien", "Rom"]),
        ("Bundeskanzlerin Angela Merkel besuchte Frankfurt am Main.", ["Angela Merkel", "Frankfurt am Main"]),
        ("Amsterdam ist die Hauptstadt der Niederlande.", ["Amsterdam", "Niederlande"]),
    ],
)
def test_german_names(sentence, expected):
    assert names(sentence, model=GERMAN) == expected


PIECES = word_set(
    """Ann Lee Mr. King of the de - ' " “ ” ( ) [ ] , ; . ? & / + # 's is a not but and he It company 1990 5 May
    Inc. Co ! [4] respectively without false that had Buys by
    OBE Jr. University é e\u0301 İ ß 🎉 李 \x1b[0m I The film born if … ← <name>"""
)
TEXTS = st.lists(
    st.tuples(st.sampled_from(sorted(PIECES)), st.sampled_from([" ", " ", " ", "", "\n"])), max_size=25
).map(lambda pieces: "".join(piece + space for piece, space in pieces)) | st.text(max_size=40)


@settings(max_examples=150, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_gives_mentions_inside_their_sentences(text, title):
    kinds = ("name", "number", "date", "code")
    sentences = read(text, title, kinds, known=[title, "[", "Lee"])
    for (start, end), (parse, mentions) in zip(passage(text).spans, sentences, strict=True):
        for mention in mentions:
            assert 0 <= mention.span[0] < mention.span[1] <= len(text)
            if mention.start >= 0:
                assert start <= mention.span[0] < mention.span[1] <= end
            if mention.start >= 0 and mention.kind == "name":
                assert text[slice(*mention.span)] == parse.slice(mention.start, mention.end)
    assert all(x != y for x, y in matches(text, title=title, hints=["#x of … #y"]))
