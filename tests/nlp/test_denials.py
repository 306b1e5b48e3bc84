import pytest

from prdual.nlp.denials import Denials
from prdual.patterns.sentence import Sentence
from tests.sentences import GERMAN, by_hand, matches, names, read


def links(text, x, y, **options):
    return not {(x, y), (y, x)}.isdisjoint(matches(text, **options))


@pytest.mark.parametrize(
    "sentence",
    [
        "Sydney is not the capital of Australia.",
        "Sydney isn’t the capital of Australia.",
        "Sydney was never the capital of Australia.",
        "Sydney is no longer the capital of Australia.",
        "Neither Perth nor Sydney is the capital of Australia.",
        "Canberra, not Sydney, is the capital of Australia.",
        "The capital of Australia is not Sydney but Canberra.",
        "Is Sydney the capital of Australia?",
        '"Is Sydney the capital of Australia?" she asked.',
        "If Sydney were the capital of Australia, rents would rise.",
        "Suppose that Sydney is the capital of Australia.",
        "Sydney might be the capital of Australia.",
        "Many people think that Sydney is the capital of Australia.",
        "It is not true that Sydney is the capital of Australia.",
        "It is a myth that Sydney is the capital of Australia.",
        "Sydney is often wrongly called the capital of Australia.",
        "Sydney failed to become the capital of Australia.",
    ],
)
def test_no_link_comes_from_what_is_not_asserted(sentence):
    assert not links(sentence, "Sydney", "Australia")


@pytest.mark.parametrize(
    "sentence",
    [
        "Canberra, not Sydney, is the capital of Australia.",
        "The capital of Australia is Canberra, not Sydney.",
        "The capital of Australia is not Sydney but Canberra.",
        "Canberra, the capital of Australia, is not large.",
        "It is not Canberra, the capital of Australia.",
        "Canberra, which I never saw, is the capital of Australia.",
        "Canberra is not only the capital of Australia.",
        "Although it is not large, Canberra is the capital of Australia.",
        "Many do not know that Canberra is the capital of Australia.",
        "There is no doubt that Canberra is the capital of Australia.",
        "If you visit Canberra, the capital of Australia, bring a coat.",
        "Canberra would later become the capital of Australia.",
        "Canberra is a city, but not a port, and the capital of Australia.",
        "Canberra falls within Australia.",
        "Canberra (founded 1913?) is the capital of Australia.",
    ],
)
def test_a_true_statement_near_a_negation_survives(sentence):
    assert links(sentence, "Canberra", "Australia")


@pytest.mark.parametrize(
    "sentence",
    [
        "Claims that Siemens owns Nokia proved baseless.",
        "The story that Siemens owns Nokia is not true.",
        "Rumours of Siemens's takeover of Nokia were denied.",
        "A blog said Siemens owns Nokia, which turned out to be untrue.",
        "Siemens denied that it had sued Nokia.",
        "Siemens denied reports that it had sued Nokia.",
        "Siemens nearly sued Nokia last year.",
        "Siemens came close to suing Nokia.",
        "Siemens is trying to buy Nokia.",
        "Siemens has yet to pay Nokia.",
        "Regulators barred Siemens from buying Nokia.",
        "Siemens ruled out buying Nokia.",
        "Siemens called off its purchase of Nokia.",
        "Siemens's purchase of Nokia never happened.",
        "There is no proof that Siemens owns Nokia.",
        "Siemens hired Osram instead of Nokia.",
        "Siemens grew without buying Nokia.",
        "Should Siemens buy Nokia, prices will rise.",
        "Prices would have risen had Siemens bought Nokia.",
        "Prices will rise provided that Siemens buys Nokia.",
        "At no time did Siemens own Nokia.",
        "Siemens Fails To Buy Nokia",
    ],
)
def test_no_link_comes_from_what_is_taken_back_or_never_came_about(sentence):
    assert {"Siemens", "Nokia"} <= set(names(sentence))
    assert not links(sentence, "Siemens", "Nokia")


@pytest.mark.parametrize(
    "sentence",
    [
        "Claims that Siemens owns Nokia proved true.",
        "Nobody denies that Siemens owns Nokia.",
        "Siemens bought Nokia without paying a premium.",
        "Siemens, which failed to buy Osram, bought Nokia.",
        "Siemens tried to buy Osram and then bought Nokia.",
        "Siemens bought almost all of Nokia.",
        "Siemens almost doubled its stake in Nokia.",
        "Siemens sued Nokia, but its appeal was denied.",
    ],
)
def test_what_is_taken_back_leaves_the_rest_standing(sentence):
    assert links(sentence, "Siemens", "Nokia")


@pytest.mark.parametrize(
    ("sentence", "asserted"),
    [
        ("There were no signs of aspirin-induced asthma.", False),
        ("Later, aspirin-induced asthma was excluded.", False),
        ("Later, aspirin-induced asthma was not observed.", False),
        ("No patient developed asthma after aspirin.", False),
        ("In adults, aspirin caused nausea without any asthma.", False),
        ("Here, aspirin-induced asthma cannot be ruled out.", True),
        ("Patients with aspirin-induced asthma were excluded.", True),
        ("Zinc did not prevent aspirin-induced asthma.", True),
    ],
)
def test_a_negative_finding_links_no_terms(sentence, asserted):
    parse, mentions = read(sentence, kinds=("phrase", "name"))[0]
    pair = [m for m in mentions if m.kind == "phrase" and m.name in ("aspirin", "asthma")]
    assert bool(Sentence(parse, mentions).link(*pair)) == asserted


def test_not_until_gives_a_date():
    assert links("Tom Reed did not graduate until 1989.", "Tom Reed", "1989", slots=("name", "year"))


def test_a_title_denies_and_asks_nothing():
    assert links("Tom Reed wrote “Why Not Stay?”", "Tom Reed", "Why Not Stay?")


def test_a_denied_word_is_no_keyword_of_the_rest():
    patterns = matches("Sydney is not the capital but is the largest city of Australia.")["Sydney", "Australia"]
    assert "#1 … city … #2" in patterns
    assert "#1 … capital … #2" not in patterns


@pytest.mark.parametrize(
    ("sentence", "city", "asserted"),
    [
        ("Sydney ist nicht die Hauptstadt von Australien.", "Sydney", False),
        ("Sydney ist keine Hauptstadt von Australien.", "Sydney", False),
        ("Viele glauben, dass Sydney die Hauptstadt von Australien ist.", "Sydney", False),
        ("Wäre Sydney die Hauptstadt von Australien, stiegen die Mieten.", "Sydney", False),
        ("Nicht Sydney, sondern Canberra ist die Hauptstadt von Australien.", "Sydney", False),
        ("Nicht Sydney, sondern Canberra ist die Hauptstadt von Australien.", "Canberra", True),
        ("Canberra, die Hauptstadt von Australien, ist nicht groß.", "Canberra", True),
    ],
)
def test_german(sentence, city, asserted):
    assert links(sentence, city, "Australien", model=GERMAN) == asserted


def test_a_negation_covers_only_paths_through_its_head():
    denials = Denials(
        by_hand("Al/PROPN/nsubj/3 of/ADP/prep/0 Hull/PROPN/pobj/1 is/AUX/ROOT/3 not/ADV/neg/3 Bo/X/attr/3")
    )
    assert denials.reason([0, 3, 5], 3)
    assert not denials.reason([0, 1, 2], 0)
