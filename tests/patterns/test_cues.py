import pytest

from prdual.patterns.cues import CUES
from prdual.patterns.sentence import Sentence
from tests.sentences import read


def between(text, x, y, **options):
    """The last sentence, with its two mentions."""
    parse, mentions = read(text, **options)[-1]
    return Sentence(parse, mentions), *(next(m for m in mentions if m.name == name) for name in (x, y))


def cues(text, x, y, **options):
    sentence, first, second = between(text, x, y, **options)
    found = sentence.link(first, second).cues
    assert list(found) == [cue.name for cue in CUES]
    return {name for name, value in found.items() if value}


@pytest.mark.parametrize(
    ("text", "x", "y", "cue"),
    [
        ("Siemens bought Nokia's oldest factory.", "Siemens", "Nokia", "possessor"),
        ("A rival of Siemens bought Nokia.", "Siemens", "Nokia", "noun_complement"),
        ("The Siemens board visited Oslo.", "Siemens", "Oslo", "modifier"),
        ("Ann Lee's uncle died in Oslo.", "Ann Lee", "Oslo", "other_person"),
        ("Tom Reed is a cook. His niece died in Oslo.", "Tom Reed", "Oslo", "other_person"),
        ("Ann Lee lives in Rome, but Tom Reed works in Oslo.", "Ann Lee", "Oslo", "other_clause"),
        ("Siemens sold Osram to Nokia.", "Osram", "Nokia", "other_subject"),
        ("Siemens ordered some cables from Nokia.", "Siemens", "Nokia", "other_object"),
        ("Ann Lee met the mayor of Oslo in Norway.", "Ann Lee", "Norway", "other_object"),
        ("Nokia is a company. It is large. Siemens moved to Oslo.", "Nokia", "Oslo", "topic_displaced"),
        ("Ann Lee moved to Rome while Tom Reed stayed in Oslo.", "Ann Lee", "Oslo", "parallel_clause"),
        ("Tom Reed is a cook. His uncle was a miner. He died in Oslo.", "Tom Reed", "Oslo", "uncertain_pronoun"),
        ("Siemens left Rome (and later Oslo).", "Siemens", "Oslo", "in_brackets"),
        ("Siemens has agreed to buy Nokia.", "Siemens", "Nokia", "future"),
        ("Siemens intends to buy Nokia.", "Siemens", "Nokia", "intended"),
        ("Siemens could buy Nokia.", "Siemens", "Nokia", "modal"),
        ("Siemens allegedly bought Nokia.", "Siemens", "Nokia", "hearsay"),
        ("We saw Rome and Oslo.", "Rome", "Oslo", "same_list"),
    ],
)
def test_structure_speaks_against_a_link(text, x, y, cue):
    assert cue in cues(text, x, y)


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("Siemens bought Nokia.", "Siemens", "Nokia"),
        ("Norway's capital is Oslo.", "Norway", "Oslo"),
        ("Oslo is the capital of Norway.", "Oslo", "Norway"),
        ("Ann Lee, who was born in Oslo, sings.", "Ann Lee", "Oslo"),
        ("Tom Reed is a cook. He was born in Oslo.", "Tom Reed", "Oslo"),
    ],
)
def test_a_plain_statement_has_no_cue(text, x, y):
    assert not cues(text, x, y)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Ann Lee lives in Oslo.", ""),
        ("Ann Lee does not live in Oslo.", "denies"),
        ("Ann Lee walked " + "on and on, " * 8 + "and reached Oslo.", "more than 25 words apart"),
        ("Ann Lee sings, and Ann Lee lives in Oslo.", "named again"),
        ("Does Ann Lee live in Oslo?", "asks"),
        ("Ann Lee wants to live in Oslo.", "only sought"),
        ("Ann Lee and Tom Reed live in Rome and Oslo, respectively.", "pairs each of them with another"),
        ("Ann Lee is a cook. She is tall. Tom Reed lives in Oslo.", "about another person"),
    ],
)
def test_a_pair_is_dropped_exactly_when_there_is_a_reason(text, reason):
    sentence, first, second = between(text, "Ann Lee", "Oslo")
    drop = sentence.drop_reason(first, second)
    assert bool(drop) == bool(reason) == (sentence.link(first, second) is None)
    if drop:
        assert reason in drop.reason
        assert drop.denied == (reason not in ("more than 25 words apart", "named again"))
