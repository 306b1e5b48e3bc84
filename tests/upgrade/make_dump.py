"""Writes a small dump and, beside it, what it should show. Run it with a release, to test later ones against that.

python make_dump.py version-1
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from prdual import Document, Workspace

SEEDS = [("France", "Paris"), ("Italy", "Rome"), ("Peru", "Lima"), ("Japan", "Tokyo"), ("Egypt", "Cairo")]
OTHERS = [("Canada", "Ottawa"), ("Colombia", "Bogotá"), ("Kenya", "Nairobi"), ("Spain", "Madrid")]
PORTS = [("Canada", "Toronto"), ("Italy", "Genoa"), ("Turkey", "Istanbul")]
TEXTS = [
    *(f"{city} is the capital of {country}." for country, city in SEEDS + OTHERS),
    *(f"We flew to {city}, the capital of {country}, in the spring." for country, city in SEEDS[:3] + OTHERS[:2]),
    *(f"{city} is a large port in {country}." for country, city in PORTS),
]
REMOVED = "Quuxville is the capital of Zembla."


def shown(workspace):
    """All that a user can list, as JSON has it."""
    facts, patterns = workspace.facts("capital", all=True), workspace.patterns("capital", all=True)
    found = {
        "facts": [(f.x, f.y, f.score, f.accepted, f.origin, [e.sentence for e in f.evidence]) for f in facts],
        "patterns": [(p.name, p.precision, p.recall, p.support, p.verdict) for p in patterns],
        "judgments": [(j.x, j.y, j.verdict, j.origin) for j in workspace.judgments("capital")],
        "pattern_verdicts": workspace.pattern_verdicts("capital"),
        "documents": workspace.query("MATCH (d:Document) RETURN d.source, d.id, d.text ORDER BY d.id").rows,
        "edges": workspace.query("MATCH (x:Entity)-[:CAPITAL]->(y) RETURN x.name, y.name ORDER BY x.name, y.name").rows,
    }
    return json.loads(json.dumps(found))


def make(workspace):
    documents = [Document(text, f"d{number:02}") for number, text in enumerate(TEXTS)]
    workspace.ingest([*documents, Document(TEXTS[0], "copy"), Document(REMOVED, "removed")])
    workspace.learn("capital", SEEDS, slots=("country", "capital"), method="dual-ext")
    workspace.learn("capital", method="dual-plus")
    banned = next(pattern.name for pattern in workspace.patterns("capital", all=True) if "flew" in pattern.name)
    verdicts = [("Canada", "Ottawa", True), ("Canada", "Toronto", False), ("Italy", "Genoa", None)]
    workspace.judge("capital", verdicts, patterns={banned: False})
    workspace.remove("removed")
    workspace.publish("capital")
    workspace.query("MATCH (t:Tuple {y: 'Nairobi'}) CREATE (:Note {text: 'mine'})-[:ABOUT]->(t)", write=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Workspace(folder) as workspace:
        try:
            make(workspace)
            Path(f"{sys.argv[1]}.json").write_text(json.dumps(shown(workspace)) + "\n")
            workspace.db_stop()
            workspace.db_dump(f"{sys.argv[1]}.dump")
        finally:
            workspace.db_stop()
