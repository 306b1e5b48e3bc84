"""No statement about one relation may cost more because the database holds others."""

import re
from pathlib import Path

from prdual.store import corpus, drafts, editions, graphs, publishing, relations, results
from prdual.store.database import statement
from tests import toy

learned, space = toy.learned, toy.space

OF_THE_WHOLE_CORPUS = {"learn/corpus_sample"}
SOURCES = [
    Path(module.__file__).read_text() for module in (corpus, drafts, editions, graphs, publishing, relations, results)
]
STATEMENTS = sorted(
    {name for source in SOURCES for name in re.findall(r'"((?:learn|read)/\w+)"', source)} - OF_THE_WHOLE_CORPUS
)

# These labels have a node for each relation, or only the nodes that the work is about.
SMALL_LABELS = re.compile(r":(PrdualRelation|PrdualGraph|PrdualRetired)\b")


def scans(plan):
    if "Scan" in plan["operatorType"] and not SMALL_LABELS.search(plan["args"].get("Details", "")):
        yield plan["operatorType"], plan["args"].get("Details")
    for child in plan.get("children", ()):
        yield from scans(child)


def test_no_statement_scans_a_large_label(learned, driver):
    assert len(STATEMENTS) > 40
    with driver.session() as session:
        plans = {name: session.run(f"EXPLAIN {statement(name)}").consume().plan for name in STATEMENTS}
    assert {name: found for name, plan in plans.items() if (found := list(scans(plan)))} == {}
