from types import SimpleNamespace

import numpy as np
import pytest

from prdual.candidates.aliases import company_repeats
from prdual.nlp.folding import name_key


def merged(*pairs, places=(), people=()):
    """The pairs that are left once both sides have taken their fullest names."""
    texts = list(dict.fromkeys(name for pair in pairs for name in pair))
    labels = {"PLACE": places, "PERSON": people}
    entities = SimpleNamespace(
        keys=list(map(name_key, texts)),
        labelled=lambda label: np.array([text in labels.get(label, ()) for text in texts]),
        name=lambda entity: SimpleNamespace(text=texts[entity]),
    )
    sides = np.array([list(map(texts.index, pair)) for pair in pairs]).T
    for side in (0, 1):
        for repeat, kept in list(company_repeats(entities, sides[side], sides[1 - side])):
            sides[side, repeat] = sides[side, kept]
    return {(texts[x], texts[y]) for x, y in sides.T}


@pytest.mark.parametrize(
    "pairs",
    [
        [("Heron Foods, Inc.", "Otter"), ("Heron Foods", "Otter"), ("Heron", "Otter")],
        [("Northern Glass Works", "Otter"), ("NGW", "Otter")],
        [("Heron Corporation", "Otter Limited"), ("Heron Corp.", "Otter Ltd")],
    ],
)
def test_names_of_one_company_with_one_partner_become_the_fullest(pairs):
    assert merged(*pairs) == merged(*reversed(pairs)) == {pairs[0]}


@pytest.mark.parametrize(
    "pairs",
    [
        [("Heron Foods", "Otter"), ("Heron", "Vole")],
        [("Heron GmbH", "Otter"), ("Heron plc", "Otter")],
        [("Heron Foods", "Otter"), ("Heron Steel", "Vole"), ("Heron", "Otter")],
        [("Heron Foods", "Otter"), ("Heron", "Otter"), ("Heron", "Heron Foods")],
        [("Heron 2", "Otter"), ("Heron", "Otter")],
        [("Heron University", "Otter"), ("Heron", "Otter")],
        [("Oslo Trams", "Otter"), ("Oslo", "Otter")],
        [("Ann Lund", "Otter"), ("Ann", "Otter")],
    ],
)
def test_names_that_may_be_of_different_things_stay_apart(pairs):
    assert merged(*pairs, places=["Oslo"], people=["Ann Lund"]) == set(pairs)
