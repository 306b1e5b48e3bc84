import pytest

from prdual.nlp.lang import rules_for
from prdual.nlp.references.subject import find_subject
from tests.sentences import passage


def subject_of(title, text):
    return find_subject(title, text, passage(text).spans, rules_for("en"))


@pytest.mark.parametrize(
    ("title", "text", "name", "spelling", "label"),
    [
        ("Paul Nurse", "Sir Paul Nurse PRS (born 1949) is a geneticist.", "Paul Nurse", "Paul Nurse", "PERSON"),
        ("Zaha Hadid", "Dame Zaha M. Hadid, DBE was an architect.", "Zaha Hadid", "Zaha M. Hadid", "PERSON"),
        ("Ann Lee", "Ann Lee, OBE (1913 – 1994) was from Kent.", "Ann Lee", "Ann Lee", "PERSON"),
        ("Jo Reed", 'The cartoonist Joan "Jo" Reed (born 1950) is Welsh.', "Jo Reed", 'Joan "Jo" Reed', "PERSON"),
        ("Sting", "Gordon Sumner (born 1951) is a singer.", "Sting", "Gordon Sumner", "PERSON"),
        ("Tom Ray (director)", "Tom Ray is a film director.", "Tom Ray", "Tom Ray", "PERSON"),
        ("Derby, Kansas", "Derby, Kansas is a city. He founded it.", "Derby", "Derby", "PLACE"),
        ("Paris, Texas (film)", "Paris, Texas is a 1984 film.", "Paris, Texas", "Paris, Texas", "WORK"),
        ("Soldier (song)", '"Soldier" is a song by Al Ray. He wrote it.', "Soldier", "Soldier", "WORK"),
        ("", "Born to Fight is a 1984 film. It was long.", "Born to Fight", "Born to Fight", "WORK"),
        ("", "Havana\nHavana is a port.", "Havana", "Havana", "PLACE"),
        ("notes.txt", "Acme is a company. It makes anvils.", "Acme", "Acme", "ORG"),
    ],
)
def test_the_opening_sentence_names_the_subject(title, text, name, spelling, label):
    subject = subject_of(title, text)
    assert (subject.name, text[slice(*subject.span)], subject.label, subject.proper) == (name, spelling, label, True)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Storm hits Cuba", "A storm was a danger to Cuba on Monday."),
        ("Obama Visits Paris Again", "Barack Obama was in Paris on Monday."),
        ("", "Paris is the capital of France. Trains run late in winter."),
        ("", "Paris is the capital of France. It is old. Rome is the capital of Italy. It is older."),
        ("", "It was a dark night. It rained."),
        ("", ""),
    ],
)
def test_news_and_miscellanies_have_no_subject(title, text):
    assert subject_of(title, text) is None


@pytest.mark.parametrize(
    ("title", "text"),
    [("Capital city", "A capital city is a seat of government."), ("Chalk", "Chalk is a rock. Most chalk is white.")],
)
def test_a_common_noun_is_no_name(title, text):
    assert not subject_of(title, text).proper


def test_pronouns_tell_the_gender():
    assert subject_of("Al Ray", "Al Ray comes from Hull. She likes her work.").gender == "she"
