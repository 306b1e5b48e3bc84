"""Measures how near `apply` comes to `learn` and `ingest`, and how quickly it reads.

OPENBLAS_NUM_THREADS=1 python benchmarks/exporting.py FOLDER TASK... [--cache FOLDER]

FOLDER is the benchmark, with corpora/, tasks/ and score.py. Each task is run with its first draw of seeds.
"""

import argparse
import json
import os
import runpy
from itertools import groupby
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

from prdual import Document, Workspace
from prdual.files import read_documents
from prdual.learning import applying
from prdual.nlp.folding import name_key

COLUMNS = "task", "text", "best F1", "apply", "accepted F1", "apply", "facts", "apply", "shared", "score gap"
COLUMNS += "read", "sentences a CPU second"


def halves(documents, tasks):
    """Every other document, with all that hold a seed, and the rest."""
    seeds = [(x.lower(), y.lower()) for task in tasks for x, y in task["seeds"][0]]
    first, second = [], []
    for number, document in enumerate(documents):
        text = document.text.lower()
        (first if number % 2 or any(x in text and y in text for x, y in seeds) else second).append(document)
    return first, second


def learn_and_export(workspace, task):
    workspace.learn(task["name"], task["seeds"][0], slots=task["slots"], symmetric=task["symmetric"])
    workspace.export(task["name"], workspace.path / f"{task['name']}.json")


def compare(workspace, task, gold, documents, label):
    ranked = workspace.facts(task["name"], all=True)
    start = process_time()
    applied = workspace.apply(workspace.path / f"{task['name']}.json", documents, all=True)
    rate = applied.sentences / (process_time() - start)
    quality = [gold.score(0, [(fact.x, fact.y, fact.accepted) for fact in facts]) for facts in (ranked, applied)]
    scores = [
        {(name_key(fact.x), name_key(fact.y)): fact.score for fact in facts if fact.origin == "extracted"}
        for facts in (ranked, applied)
    ]
    ours, theirs = ({pair for pair, score in side.items() if score >= ranked.cut} for side in scores)
    gap = mean([abs(scores[0].get(pair, 0) - scores[1].get(pair, 0)) for pair in ours | theirs] or [0])
    cells = [f"{side[measure]:.3f}" for measure in ("best_f1", "default_f1") for side in quality]
    cells += [len(ours), len(theirs), len(ours & theirs), f"{gap:.2f}", f"{applied.read / applied.sentences:.0%}"]
    print(task["name"], label, *cells, f"{rate:,.0f}", sep=" | ", flush=True)


def measure(workspace, tasks, documents, scorer):
    first, second = halves(documents, tasks)
    workspace.ingest(first)
    for task in tasks:
        learn_and_export(workspace, task)
    workspace.ingest(second)
    for task in tasks:
        compare(workspace, task, scorer(task), documents, f"{len(second) / len(documents):.0%} new")
        learn_and_export(workspace, task)
        compare(workspace, task, scorer(task), documents, "same")
        with patch.object(applying, "SMALL_CORPUS", 0):
            compare(workspace, task, scorer(task), documents, "same, searched")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tasks", nargs="+")
    parser.add_argument("--cache", type=Path, help="a workspace's cache, which spares `learn` its parsing")
    arguments = parser.parse_args()
    # One process, so that its CPU time is all the time.
    os.environ["PRDUAL_WORKERS"] = "1"
    os.environ.pop("NEO4J_URI", None)
    scorer = runpy.run_path(str(arguments.folder / "score.py"))["Gold"]
    tasks = [json.loads((arguments.folder / "tasks" / f"{name}.json").read_bytes()) for name in sorted(arguments.tasks)]
    print(*COLUMNS, sep=" | ")
    for corpus, own in groupby(tasks, key=lambda task: task["corpus"]):
        found = read_documents([arguments.folder / "corpora" / f"{corpus}.jsonl.gz"])
        with TemporaryDirectory() as folder, Workspace(folder) as workspace:
            if arguments.cache:
                workspace.cache.symlink_to(arguments.cache.resolve())
            try:
                measure(workspace, list(own), [item for item in found if isinstance(item, Document)], scorer)
            finally:
                workspace.server.stop()


if __name__ == "__main__":
    main()
