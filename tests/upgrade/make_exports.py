"""Exports two relations, and writes beside them the facts that each file gives. Run it with a release.

python make_exports.py version-1
"""

import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from prdual import Document, Workspace

SEATS = """
Siemens:Munich, Toyota:Nagoya, Nokia:Helsinki, Unilever:London, Boeing:Chicago, Sony:Tokyo, Nestle:Geneva,
Philips:Amsterdam, Samsung:Seoul, Intel:Portland, Volvo:Gothenburg, Airbus:Toulouse, Pfizer:Boston, Oracle:Austin,
Honda:Osaka, Ericsson:Stockholm, Renault:Paris, Bayer:Cologne, Microsoft:Seattle, Hitachi:Kyoto
"""
EFFECTS = """
aspirin:bleeding, morphine:nausea, codeine:constipation, caffeine:insomnia, ibuprofen:vomiting, warfarin:bruising,
lithium:tremor, insulin:hypoglycemia, penicillin:rash, heparin:anemia, quinine:tinnitus, diazepam:drowsiness,
metformin:diarrhea, tramadol:dizziness, digoxin:blurred vision, naproxen:heartburn, cisplatin:hearing loss,
atropine:fever, ketamine:confusion, prednisone:weight gain
"""
RELATIONS = {
    "seat": (
        [tuple(pair.strip().split(":")) for pair in SEATS.split(",")],
        ["{} is based in {}.", "{}, which is based in {}, grew last year.", "{} has its head office in {}."],
        ["{} sold fewer goods in {} this spring.", "A lawyer for {} flew to {}."],
    ),
    "effect": (
        [tuple(pair.strip().split(":")) for pair in EFFECTS.split(",")],
        ["Doctors know that {} causes {}.", "In some patients, {} can lead to {}.", "We found that {} induced {}."],
        ["The nurse ordered {} and asked the family about {}.", "A leaflet on {} lay beside a book on {}."],
    ),
}
SEEDS = 6


def documents(name, start, end):
    """Each of these pairs is stated in two ways. Its first name also meets another pair's second by chance."""
    (pairs, wordings, others), chance, texts = RELATIONS[name], random.Random(start), []
    for at in range(start, end):
        texts += [wording.format(*pairs[at]) for wording in chance.sample(wordings, 2)]
        texts.append(chance.choice(others).format(pairs[at][0], pairs[at - 3][1]))
    return [Document(text, f"{name}-{start}-{number}") for number, text in enumerate(texts)]


def applied(workspace, name, file):
    """The facts in the documents that it was learned from, and in as many new ones."""
    return sorted([fact.x, fact.y] for fact in workspace.apply(file, documents(name, 0, 12) + documents(name, 12, 20)))


if __name__ == "__main__":
    facts = {}
    with TemporaryDirectory() as folder, Workspace(folder) as workspace:
        try:
            workspace.ingest([document for name in RELATIONS for document in documents(name, 0, 12)])
            for name, (pairs, _, _) in RELATIONS.items():
                workspace.learn(name, pairs[:SEEDS])
                workspace.export(name, f"{sys.argv[1]}-{name}.json")
                facts[name] = applied(workspace, name, f"{sys.argv[1]}-{name}.json")
        finally:
            workspace.db_stop()
    Path(f"{sys.argv[1]}-facts.json").write_text(json.dumps(facts) + "\n")
