import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual import Document
from prdual.files import read_documents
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
        "Ines[1] left Bruges.[2][3]|Joost left Ghent.[citation needed]|Nobody stayed.[4]",
        "Ines left Bruges.7|Joost left Ghent.8,9|Piet left Mons.¹²|They met (at sea).10–12|It rained.",
        "Roe et al.[4] found it in Fig.2 Panel B at No.10 Dock Road.|It cost 3.14 Euros.",
        "Tern Boats bought Skua Inc.|Petrel Boats bought Auk Corp.|Both were small.",
        "Tern Inc. Chief Executive Ines Waal met Skua Corp. President Joost Smit at Auk Co. Ltd. in Co. Cork.",
        "Tern Inc. bought Skua Inc. Tuesday for a song.",
        "Ines left Bruges.|她去了北京。|eBarge hired her.",
        "He was 5.|May was warm that year.",
    ],
)
def test_cuts_at_sentence_ends_only(case):
    assert sentences(case.replace("|", " ")) == case.split("|")


def test_chinese_needs_no_spaces():
    parts = ["他说：“好。”", "Ines left Bruges.", "她走了！？", "Joost stayed。", "完"]
    assert sentences("".join(parts)) == parts


@pytest.mark.parametrize("space", "\u00a0\u2009\u202f\u2003\u3000\u1680\x85")
def test_any_space_may_stand_before_a_full_stop(space):
    assert sentences(f"We chose plan B{space}. It failed.{space}Then we left.")[-1] == "Then we left."


def test_seeded_unicode_goes_from_bytes_to_sentences(tmp_path):
    chance = random.Random(0)
    common = [*"AÉİßaz19....!?…。\"'“”()[]¹ \n\u00a0\u2009\u200b\u0301😀中", " B", "Inc. ", "Mr", "<sup>", "</sup>"]
    for number in range(300):
        text = "".join(
            chance.choice(common) if chance.random() < 0.9 else chr(chance.randrange(32, 0x3100)) for _ in range(200)
        )
        suffix = ("txt", "md", "html", "jsonl")[number % 4]
        (tmp_path / f"{number}.{suffix}").write_bytes(
            (json.dumps({"text": text}) if suffix == "jsonl" else text).encode()
        )
    documents = [each for each in read_documents([tmp_path]) if isinstance(each, Document)]
    assert len(documents) > 290
    for document in documents:
        check_cover(document.text)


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
