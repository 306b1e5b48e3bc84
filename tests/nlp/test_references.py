import pytest

from prdual.nlp.references.abbreviations import find_abbreviations
from tests.sentences import GERMAN, matches, names, read

BIOGRAPHY = "John Paul Smith (born 1950) is an English painter. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mary Reed arrived. But Reed was late. Reed went to Oslo.", ["Mary Reed", "Oslo"]),
        ("Mary Reed arrived. Then came Tom Reed. Reed went to Oslo.", ["Tom Reed", "Oslo"]),
        ("Louis van Gaal arrived. Van Gaal went to Oslo.", ["Louis van Gaal", "Oslo"]),
        ("Denzel Washington arrived. The talks were held in Washington.", ["Washington"]),
        ("They toured South Africa. They love Africa.", ["Africa"]),
        ("The World Health Organization (WHO) met. Oslo thanked the WHO.", ["Oslo", "World Health Organization"]),
        ("They joined Doctors Against Salt and Sugar (DASS).", ["Doctors Against Salt and Sugar"] * 2),
        ("Tom Reed met Ann Lee. He lives in Oslo.", ["Tom Reed", "Oslo"]),
        ("Tom Reed arrived. Later Bill Jones thanked him.", ["Bill Jones", "Tom Reed"]),
        ("Tom Reed met Emma Lund. She lives in Oslo.", ["Emma Lund", "Oslo"]),
        ("Emma Lund met Peter Holm. He lives in Oslo.", ["Peter Holm", "Oslo"]),
        ("Tom Reed hired a nurse. She lives in Oslo.", ["Oslo"]),
        ("Emma Lund retired. Her mother was a nurse. She lives in Oslo.", ["Oslo"]),
        ("The WHO (World Health Organization) met. Oslo thanked the WHO.", ["Oslo", "World Health Organization"]),
        ("Microsoft grew quickly. The company left Oslo.", ["Microsoft", "Oslo"]),
        ("A fire broke out in Lyon, France. The country mourned.", ["France"]),
        ("Egypt's capital, Cairo, is large. The country is dry.", ["Egypt"]),
        ("Microsoft grew quickly. It is said that Oslo is cold.", ["Oslo"]),
    ],
)
def test_short_forms_resolve_without_a_subject(text, expected):
    assert names(text, title="Some news of the day") == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Smith studied in Oslo.", ["J. P. Smith", "Oslo"]),
        ("Tom Reed taught him in Oslo.", ["Tom Reed", "J. P. Smith", "Oslo"]),
        ("His father, John Smith, came from Oslo.", ["J. P. Smith", "John Smith", "Oslo"]),
        ("Mrs Smith came from Oslo.", ["Smith", "Oslo"]),
        ("Mary Smith came from Oslo.", ["Mary Smith", "Oslo"]),
        ("He married Emma Lund. She lives in Oslo.", ["Emma Lund", "Oslo"]),
        ("Tom Reed and his wife came.", ["Tom Reed", "Tom Reed"]),
    ],
)
def test_a_biography_keeps_its_subject_apart_from_others(sentence, expected):
    assert names(BIOGRAPHY + sentence, title="J. P. Smith") == expected


def test_the_subject_carries_over_to_a_sentence_that_does_not_name_it():
    assert ("Peru", "Lima") in matches("Peru is a country. Parliament meets in Lima.", title="Peru")


def test_a_text_without_a_title_moves_on_to_the_next_person():
    assert names("Tom Reed is a cook. He is tall. Peter Holm is a baker. He lives in Oslo.") == ["Peter Holm", "Oslo"]


def test_a_work_is_called_by_its_kind():
    assert names("Alien is a 1979 movie. The film was shot in Surrey.", title="Alien") == ["Alien", "Surrey"]


def test_a_pronoun_follows_a_new_definition():
    text = "Australia is a country. Sydney is a port. It lies near Newcastle."
    assert names(text, title="Australia") == ["Sydney", "Newcastle"]


def test_a_common_noun_title_is_not_offered_as_a_name():
    sentences = read("A capital city is a seat of government. It can be Lima.", title="Capital city")
    assert [mention.name for _, mentions in sentences for mention in mentions] == ["Lima"]


def test_a_german_pronoun():
    text = "Thomas Mann war ein Schriftsteller. Er starb in Zürich."
    assert names(text, title="Thomas Mann", model=GERMAN) == ["Thomas Mann", "Zürich"]


def test_a_sentence_reads_the_same_whichever_others_are_read():
    text = "Tom Reed runs Acme Corp. in Oslo. Snow fell. Rain fell. Reed left. He met Ann Lee. Lee thanked the company."
    whole = [mentions for _, mentions in read(text)]
    assert [read(text, wanted=(at,))[0][1] for at in range(len(whole))] == whole
    assert whole[-2][0].name == "Tom Reed"


def test_abbreviations_need_their_letters_in_order():
    text = "We saw acute renal failure (ARF) and a rash (ECG) in May (1990)."
    assert list(find_abbreviations(text)) == [("ARF", "acute renal failure")]


def test_the_terms_of_a_papers_title_carry_over():
    text = "Cisplatin in old patients.\nWe gave cisplatin daily. Nausea followed."
    assert "cisplatin" in [m.name for m in read(text, kinds=("phrase",))[-1][1] if m.form == "topic"]
