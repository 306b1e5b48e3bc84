import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.nlp.sentences import LONGEST_SENTENCE, sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "case",
    [
        "J. K. Rowling flew to St. Louis.|She met Gen. Lee of the U.S. Army.",
        "It was written in 1996.|It is the ninth book.",
        '"Ode" is a song written in 1996.|It is the ninth (of ten.|Others followed in 1997.|Smith wrote them.',
        'He said "come tomorrow.|Nobody answered.|Then he said "go" and left.',
        "She refuted Ms. Sgrena's claim.|The AU-U.N. force uses the .NET framework.",
        "A dose of 0.5 mg./kg. produced a fall.|E. coli was found in rats.",
        "Is Toronto the capital?|No!|Ottawa is 😀.",
        "Am 3. Mai kam z. B. Dr. Weber nach Köln.|Es war 1990.|Dann kam der 1. FC Köln.",
        "Die Stadt entstand um 600 v. Chr. an einer Bucht.|Sie wuchs im 18. Jahrhundert auf ca. 2 Mio. Einwohner.",
        "Karl Weber (* 3. April 1901) lebte u. a. Jahre in Wien bzw. Graz.|Er starb dort.",
        "He was 5.|May was warm that year.",
    ],
)
def test_cuts_at_sentence_ends_only(case):
    assert sentences(case.replace("|", " ")) == case.split("|")


def test_a_line_end_ends_a_sentence():
    assert sentences("A heading\r\n\n  Its text. More\rLast") == ["A heading", "Its text.", "More", "Last"]


def test_a_stray_quote_does_not_merge_a_very_long_line():
    found = sentences('A stray " here. ' + "Lima is in Peru. Oslo is up north. " * 3000 + 'And " there.')
    assert found.count("Lima is in Peru.") == found.count("Oslo is up north.") == 3000


@pytest.mark.parametrize("unit", ["=", ".", '"(', "?! ", "a", "word ", "A. ", "1. ", " \t"])
def test_a_long_line_without_sentences_is_cut_and_kept(unit):
    check_cover("x" + unit * (20_000 // len(unit)))


@given(
    st.lists(st.sampled_from([*"aB1.!?\"'() \n\r\t\u2028\x1c\x85\0。é😀", "Mr. ", ". The ", "x" * 900])).map("".join)
)
def test_spans_cover_all_text_in_order(text):
    check_cover(text)


def check_cover(text):
    at = 0
    for start, end in sentence_spans(text):
        assert at <= start < end <= start + LONGEST_SENTENCE
        assert not text[at:start].strip()
        assert text[start:end] == text[start:end].strip()
        at = end
    assert not text[at:].strip()
