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
        ({"seeds": [("a", "b"), ("c", float("nan"))]}, InputError, "Seed 2"),
        ({"seeds": [("a", "b")], "terms": {"drug": ["x"]}}, UsageError, "slots are x and y"),
        ({"seeds": [("a", "b")], "name": "\x1b[2J"}, UsageError, "printable"),
    ],
)
def test_mistakes_are_named(given, error, message):
    with pytest.raises(error, match=message):
        revised(**given)
