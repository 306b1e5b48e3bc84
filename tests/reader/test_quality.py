"""The default method with its reader, on prose that no weight was fitted on. The gold files are model-labelled."""

import csv
import re
from pathlib import Path

import pytest

from prdual import Progress, Workspace

EXAMPLES, PROSE = Path(__file__).parents[2] / "examples", Path(__file__).with_name("prose")
TASKS = {
    "takeovers": (EXAMPLES / "takeovers", 500, []),
    "chiefs": (PROSE / "chiefs.txt", 250, ["#chief is the chief executive of #company"]),
    "effects": (PROSE / "effects.txt", 250, []),
}


class Notices(Progress):
    def __init__(self):
        self.said = []

    def notice(self, message):
        self.said.append(message)


def pairs_in(file):
    with file.open(encoding="utf-8") as rows:
        return {(x.lower(), y.lower()) for x, y in list(csv.reader(rows))[1:]}


@pytest.fixture
def noted(database, connection, tmp_path):
    login = {"uri": connection.uri, "user": connection.user, "password": connection.password}
    with Workspace(tmp_path / "workspace", progress=Notices(), **login) as opened:
        yield opened


@pytest.mark.parametrize("name", TASKS)
def test_the_accepted_facts_are_mostly_right_and_most_are_found(noted, name):
    documents, budget, hints = TASKS[name]
    seeds = documents.with_name(f"{name}.csv")
    facts = noted.extract(documents, seeds, hints=hints, reader=True, reader_budget=budget).facts
    found = {(fact.x.lower(), fact.y.lower()) for fact in facts if fact.origin == "extracted"}
    true = pairs_in(documents.with_name(f"{name}-gold.csv")) - pairs_in(seeds)
    assert len(found & true) >= 0.65 * len(true), true - found
    assert len(found & true) >= 0.7 * len(found), found - true
    (asked,) = re.findall(r"was asked (\d+) questions", " ".join(noted.progress.said))
    assert 0 < int(asked) <= budget


def test_what_the_relation_is_not_is_banned_without_the_reader(workspace):
    deputy = "Alice Moreau", "Corvane"

    def score():
        return next(fact.score for fact in workspace.facts("chiefs", all=True) if (fact.x, fact.y) == deputy)

    workspace.extract(PROSE / "chiefs.txt", PROSE / "chiefs.csv")
    before = score()
    workspace.learn("chiefs", exclusions="#chief ... deputy|assistant ... of #company")
    assert score() < before
    assert deputy not in {(fact.x, fact.y) for fact in workspace.facts("chiefs")}
