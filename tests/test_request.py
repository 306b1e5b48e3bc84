import pytest

from prdual.errors import InputError, UsageError
from prdual.model.relations import Relation
from prdual.request import make_request, revise


def revised(stored=None, name="r", seeds=None, slots=None, hints=None, terms=None, **settings):
    return revise(stored, make_request(name, seeds, slots, hints, terms, **settings))[0]


def test_a_hint_alone_names_the_slots():
    relation = revised(hints="#person studied at #school")
    assert (relation.slots, relation.judgments) == (("person", "school"), ())


def test_stored_hints_follow_renamed_slots():
    stored = Relation("r", ("a", "b"), hints=("#b hired #a",), budget=10)
    relation = revised(stored, seeds={"Ada": 1815}, slots=("person", "firm"), budget=0)
    assert (relation.hints, relation.judgments[0].y, relation.budget) == (("#firm hired #person",), "1815", None)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"hints": ["studied at #school"]}, UsageError, "two slots"),
        ({"seeds": []}, UsageError, "nothing to learn from"),
        ({"seeds": ["ab"]}, InputError, "Seed 1"),
        ({"hints": "#a leads|runs #b", "exclusions": "#a runs #b"}, UsageError, "both a hint"),
        ({"hints": "#a leads #b", "exclusions": "#a is a deputy"}, UsageError, "must hold #a and #b"),
        ({"hints": "#a leads #b", "reader_budget": -1}, UsageError, "number of questions"),
        ({"seeds": [("a", "b"), ("c", float("nan"))]}, InputError, "Seed 2"),
        ({"seeds": [("a", "b")], "terms": {"drug": ["x"]}}, UsageError, "slots are x and y"),
        ({"seeds": [("a", "b")], "name": "\x1b[2J"}, UsageError, "printable"),
    ],
)
def test_mistakes_are_named(given, error, message):
    with pytest.raises(error, match=message):
        revised(**given)


def test_the_readers_settings_stay_and_exclusions_follow_renamed_slots():
    first = revised(hints="#a leads #b", exclusions="#a is deputy of #b", reader=True, reader_budget=90)
    again = revised(first, seeds=[("Ada", "Acme")], slots=("person", "firm"))
    assert (again.exclusions, again.reader, again.reader_budget) == (("#person is deputy of #firm",), "default", 90)
    cleared = revised(again, exclusions=[""], reader=False, reader_budget=0)
    assert (cleared.exclusions, cleared.reader, cleared.reader_budget) == ((), "none", 0)


def test_the_environment_chooses_the_reader_of_a_new_relation_only(monkeypatch):
    first = revised(hints="#a leads #b")
    monkeypatch.delenv("PRDUAL_READER")
    assert (first.reader, revised(first).reader, revised(hints="#a leads #b").reader) == ("none", "none", "default")
