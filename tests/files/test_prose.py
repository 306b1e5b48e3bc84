import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.files.prose import tidy, unwrap

PARAGRAPHS = [
    "Notes on two cities",
    "Port Moresby is the capital of Papua New Guinea, and it grew up around a harbour that the British Navy first "
    "charted in 1873. J. K. Smith of St. Louis went there twice, and wrote a long and rather dull book about it.",
    "Wellington is the capital of New Zealand. The wind there is strong enough to knock a grown man off his bicycle, "
    "and it does so on most days of the year.",
]


@given(st.integers(30, 120), st.sampled_from(["\n", "\r\n"]))
def test_wrapping_is_undone_at_any_width(width, newline):
    wrapped = "\n\n".join(textwrap.fill(each, width) for each in PARAGRAPHS).replace("\n", newline)
    assert unwrap(wrapped).split("\n") == PARAGRAPHS


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PARAGRAPHS),
        "Lima is the capital of Peru.\nOslo is the capital of Norway.\nRome is the capital of Italy.\n",
        "Lima is the capital of Peru\nOslo is the capital of Norway\nRome is the capital of Italy",
        "lima is the capital of peru\noslo is the capital of norway\nrome is the capital of italy",
        "Storm closes the harbour in Port Moresby\nShips waited outside until Monday. ",
        "We need these things for the trip:\n- a map of the coast\n- two pairs of boots\n\nThat is all.",
    ],
)
def test_other_text_is_unchanged(text):
    assert unwrap(text) == text


def test_a_heading_right_above_wrapped_text_stays_apart():
    assert unwrap(f"{PARAGRAPHS[0]}\n{textwrap.fill(PARAGRAPHS[1], 70)}").split("\n") == PARAGRAPHS[:2]


def test_one_wrapped_block_among_long_lines():
    assert PARAGRAPHS[2] in unwrap("\n".join(PARAGRAPHS * 3) + "\n\n" + textwrap.fill(PARAGRAPHS[2], 60))


@pytest.mark.parametrize(
    "broken, whole",
    [
        ("capi-\ntal", "capital"),
        ("Can-\nberra", "Canberra"),
        ("Port-au-\nPrince", "Port-au-Prince"),
        ("Boulogne-\nsur-Mer", "Boulogne-sur-Mer"),
        ("Boulogne-sur-\nMer", "Boulogne-sur-Mer"),
        ("Stoke-\nupon-Trent", "Stoke-upon-Trent"),
        ("Cler-\nmont-Ferrand", "Clermont-Ferrand"),
        ("Aix-en-Pro-\nvence", "Aix-en-Provence"),
        ("Côte-\nd'Or", "Côte-d'Or"),
        ("father-in-\nlaw", "father-in-law"),
        ("cispla-\ntin-induced", "cisplatin-induced"),
        ("Guinea-\nBissau", "Guinea-Bissau"),
        ("well-\nknown", "well-known"),
        ("sea-\nwall and the sea-wall", "sea-wall and the sea-wall"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("1914-\n1918", "1914-1918"),
        ("capi\u00ad\ntal", "capital"),
    ],
)
def test_hyphens_at_the_end_of_a_line(broken, whole):
    frame = "Everyone who came to the meeting spoke of the {} again."
    assert unwrap(tidy(frame.format(broken))) == frame.format(whole)


def test_tidy_undoes_typesetting_and_keeps_meaning():
    assert tidy("ﬁrst oﬃce\u00a0in Bogota\u0301 “x²” 👩‍💻\r\n") == "first office in Bogotá “x²” 👩‍💻\n"
