"""Reading and grouping, on documents in memory."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from prdual.candidates import context as tasks
from prdual.candidates.batch import Spelling
from prdual.candidates.extractor import Extractor
from prdual.candidates.pairs import MentionPairs
from prdual.candidates.places import with_places
from prdual.candidates.tuples import Candidates
from prdual.model.corpus import Hit
from prdual.model.documents import Passage
from prdual.model.progress import Progress
from prdual.nlp.sentences import sentence_spans


class Shelf:
    """Serves as the corpus and as the workers."""

    map = staticmethod(map)
    start = staticmethod(lambda function, tasks: map(function, list(tasks)))

    def __init__(self, texts):
        self.texts = {str(number): text for number, text in enumerate(texts)}

    def passages(self, wanted):
        for key, positions in wanted.items():
            yield Passage(key, "", self.texts[key], tuple(sentence_spans(self.texts[key])), tuple(positions))


def read(*texts, rounds=1, seeds=(), leave=0):
    shelf = Shelf(texts)
    context = tasks.ParseContext(shelf, shelf, Progress(), None)
    reading = MentionPairs(context, Extractor(pipeline="en_core_web_sm", kinds=("name", "name")), seeds=seeds)
    hits = [Hit(key, at, 0) for key, text in shelf.texts.items() for at, _ in enumerate(sentence_spans(text))]
    for turn in range(rounds):
        reading.add(hits[turn::rounds], leave=leave)
    reading.finish()
    return reading


def named(reading):
    candidates = Candidates(reading, with_places(reading, {}), symmetric=False)
    return {tuple(name.text for name in candidates.names(at)): at for at in range(len(candidates))}, candidates


def patterns_of(reading):
    tuples, candidates = named(reading)
    return {pair: sorted(reading.matches.keys(candidates.codes(np.array([at])))) for pair, at in tuples.items()}


TEXTS = ["Paris is the capital of France. It lies on the Seine.", "Marie Curie left Warsaw. Curie died in Passy."]


def test_each_direction_has_its_own_patterns():
    patterns = patterns_of(read(TEXTS[0]))
    assert "#x is capital of #y" in patterns["Paris", "France"]
    assert "#y is capital of #x" in patterns["France", "Paris"]


@settings(max_examples=8)
@given(st.integers(1, 4), st.sampled_from([0, 0.5, 1]))
def test_the_rounds_of_reading_and_what_they_leave_for_later_change_nothing(rounds, leave):
    assert patterns_of(read(*TEXTS, rounds=rounds, leave=leave)) == patterns_of(read(*TEXTS))


def test_what_is_left_counts_as_read_and_outlasts_the_dropping_of_rows():
    reading = read("Lima lies in Peru.")
    reading.context.corpus.texts["1"] = "Ann Lee left Oslo."
    reading.add([Hit("1", 0, 0)], leave=1)
    assert Hit("1", 0, 0) in reading.read and (reading.done, len(reading.rows)) == (1, 1)
    reading.keep(np.zeros(0, np.int64))
    reading.finish()
    assert patterns_of(reading) == patterns_of(read("Ann Lee left Oslo."))


def test_portions_and_the_disk_change_nothing(monkeypatch):
    whole = patterns_of(read(*TEXTS))
    monkeypatch.setattr("prdual.candidates.pairs.PORTION", 1)
    monkeypatch.setattr("prdual.candidates.spool.IN_MEMORY", 1)
    assert patterns_of(read(*TEXTS)) == whole


@settings(max_examples=6)
@given(st.sets(st.integers(0, 2)))
def test_dropping_rows_leaves_the_others_whole_and_reading_goes_on(kept):
    texts = ["Lima lies in Peru.", "Ann Lee left Oslo.", "Bob Stone visited Cairo.", "Tom Hill lives in Rome."]
    reading = read(*texts[:3])
    reading.keep(np.array(sorted(kept), dtype=np.int64))
    assert len(reading.spellings) == 2 * len(kept)
    reading.context.corpus.texts["3"] = texts[3]
    reading.add([Hit("3", 0, 0)])
    assert patterns_of(reading) == patterns_of(read(*(texts[at] for at in [*kept, 3])))


def test_adjectives_and_acronyms_stand_for_their_places():
    tuples, _ = named(
        read(
            "Floods hit the Kenyan capital Nairobi on Monday.",
            "Tourists are returning to Kenya and Tanzania.",
            "Boris Johnson flew to the United Kingdom. He said that the United Kingdom was open.",
            "Sales rose in Leeds, in the UK. They fell elsewhere in the UK.",
        )
    )
    assert {("Kenya", "Nairobi"), ("Leeds", "United Kingdom")} <= set(tuples)
    assert not {"Kenyan", "UK"} & {name for pair in tuples for name in pair}


def test_adjectives_are_names_where_the_seeds_are_adjectives():
    texts = [
        "Ann Lee is a Republican from Ohio.",
        "Bob Stone is Kenyan.",
        "Tom Hill left Kenya.",
        "Al Ray is a Catholic.",
    ]
    assert ("Ann Lee", "Republican") not in named(read(*texts))[0]
    tuples, _ = named(read(*texts, seeds=[("Al Ray", "Catholic")]))
    assert {("Ann Lee", "Republican"), ("Bob Stone", "Kenyan"), ("Tom Hill", "Kenya")} <= set(tuples)


def test_a_place_that_is_once_taken_for_an_adjective_keeps_its_adjective():
    reading = read("Floods hit the Kenyan capital Nairobi.", *["Ann Lee flew to Kenya."] * 2)
    reading.spellings[Spelling("Kenya", "name", "NORP", "")] = len(reading.counts)
    reading.counts.append(1)
    assert ("Kenya", "Nairobi") in named(reading)[0]


def test_a_surname_joins_its_owner_only_where_that_is_clear():
    one = ["Yesterday Anna Miller moved to Boston.", "Yesterday Miller said he likes Boston."]
    assert ("Miller", "Boston") not in named(read(*one))[0]
    assert ("Miller", "Boston") in named(read(*one, "Yesterday John Miller moved to Boston."))[0]


def test_offsets_hold_in_the_later_sections_of_a_long_document(monkeypatch):
    monkeypatch.setattr(tasks, "SECTION", 3)
    text = "It rained. " * 7 + "Lima is the capital of Peru."
    tuples, candidates = named(read(text))
    [statement] = candidates.drafted(candidates.statements(np.array([tuples["Peru", "Lima"]])), [()], [{}])
    assert (text[slice(*statement.x)], text[slice(*statement.y)], statement.start) == ("Peru", "Lima", 77)
