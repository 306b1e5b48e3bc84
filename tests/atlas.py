"""A small corpus that dual-plus really learns from, shared by the tests of explain and export."""

import pytest

from prdual import Document, Workspace

SEEDS = [("France", "Paris"), ("Italy", "Rome"), ("Peru", "Lima"), ("Japan", "Tokyo"), ("Egypt", "Cairo")]
OTHERS = [("Canada", "Ottawa"), ("Colombia", "Bogotá"), ("Kenya", "Nairobi"), ("Spain", "Madrid")]
LARGE = [("Canada", "Toronto"), ("Italy", "Milan"), ("Turkey", "Istanbul"), ("Brazil", "Recife")]
NEIGHBOURS = [("Spain", "Portugal"), ("Chile", "Bolivia"), ("Norway", "Sweden"), ("India", "Nepal"), ("Mali", "Niger")]
EFFECTS = [("aspirin", "bleeding"), ("morphine", "nausea"), ("codeine", "constipation"), ("caffeine", "insomnia")]
SLOTS = ("country", "capital")

TEXTS = [
    *(f"{city} is the capital of {country}." for country, city in SEEDS + OTHERS),
    *(f"We flew to {city}, the capital of {country}, in the spring." for country, city in SEEDS[:3] + OTHERS[:2]),
    *(f"{city} is a large port in {country}." for country, city in LARGE),
    *(f"{one} shares a border with {other}." for one, other in NEIGHBOURS),
    *(f"Doctors know that {drug} causes {effect}." for drug, effect in EFFECTS),
    "Sydney is not the capital of Australia.",
    "Is Zurich the capital of Switzerland?",
    "Ghana, the capital of which lies by the sea, sells cocoa.",
    "Exports from Vietnam rose sharply. Rain fell on Hanoi.",
    "Parcels for Iceland go through Glasgow.",
]


def documents(*texts):
    return [Document(text, id=f"d{number}") for number, text in enumerate(texts)]


def pairs(facts):
    return [(fact.x, fact.y) for fact in facts]


@pytest.fixture(scope="module")
def atlas(connection, cypher, tmp_path_factory):
    """A workspace with the relation `capital`. Tests share it, so one that changes a relation learns its own."""
    cypher("MATCH (n) DETACH DELETE n")
    login = {"uri": connection.uri, "user": connection.user, "password": connection.password}
    with pytest.MonkeyPatch.context() as patch, Workspace(tmp_path_factory.mktemp("atlas"), **login) as workspace:
        patch.setenv("PRDUAL_WORKSPACE", str(workspace.path))
        for name, value in zip(("URI", "USERNAME", "PASSWORD"), login.values(), strict=True):
            patch.setenv(f"NEO4J_{name}", value)
        workspace.ingest(documents(*TEXTS))
        workspace.learn("capital", SEEDS, slots=SLOTS)
        yield workspace
