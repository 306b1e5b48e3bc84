"""Measures what each part of dual-plus contributes, by switching it off, and what more seeds bring.

    python benchmarks/ablation.py BENCHMARK signs|reading|seeds [--tasks REGEX] [--parts REGEX] [--keep FOLDER]

BENCHMARK is a folder with tasks/, corpora/ and score.py. Each task runs with its first draw of seeds. `--keep` takes
the workspaces that the benchmark's own `--keep` left, with their parses.
"""

import argparse
import json
import random
import re
import runpy
from collections import defaultdict
from contextlib import nullcontext
from functools import partialmethod
from itertools import groupby
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from prdual import Workspace
from prdual.candidates.plan import Plan
from prdual.learn import Learner
from prdual.model.relations import Judgment, Relation
from prdual.patterns import views
from prdual.ranking.dual_plus import building, fitting, passes, weights
from prdual.store import graphs

SIGNS = {
    "QuestP from the first scores": ["precision"],
    "All patterns' weights": ["precision", "evidence", "excuse"],
    "Rivals and the reverse pair": ["x_share", "y_share", "reverse"],
    "Shared objects": ["sharing"],
    "Entity labels": ["label_fit"],
    "Likeness of names": ["name_fit", "excuse"],
    "Likeness of wording": ["meaning", "slot_meaning"],
    "How common the names are": ["fame_fit", "subject_fame", "object_fame"],
    "Nearness, topic, tense and support": ["nearness", "main", "plain", "current", "support"],
}
MORE_SEEDS = (100, 1_000)


def without_signs(names):
    kept = np.array([name not in names for name in weights.SIGNS])
    return patch.object(
        passes, "fit", lambda signs, beliefs, usual, *rest: fitting.fit(signs * kept, beliefs, usual * kept, *rest)
    )


def without_view(view):
    others = tuple(other for other in views.VIEWS if other is not view)
    return patch.object(Plan, "reading", partialmethod(Plan.reading, views=others))


class Trials:
    """Builds and ranks without publishing."""

    def __init__(self, workspace, task, gold, parts):
        self.task, self.gold, self.parts = task, gold, parts
        self.learner = Learner(workspace.database, lambda: workspace.workers, workspace.progress, workspace.cache)

    def chosen(self, switches):
        return [(part, switch) for part, switch in switches.items() if re.search(self.parts, part)]

    def build(self, more=()):
        judgments = tuple(Judgment(x, y) for x, y in [*self.task["seeds"][0], *more])
        self.relation = Relation("trial", tuple(self.task["slots"]), judgments, symmetric=self.task["symmetric"])
        self.graph = self.learner.build(self.relation)

    def ranked(self):
        self.learner.score(self.relation, self.graph)
        return [(item.x, item.y, True) for item in graphs.next_scores(self.learner.database, self.graph)]

    def best_f1(self, ranked=None, told=()):
        return self.gold.score(0, ranked or self.ranked(), told)["best_f1"]


def signs(trials):
    trials.build()
    switches = {"Nothing": nullcontext(), **{part: without_signs(names) for part, names in SIGNS.items()}}
    for part, switch in trials.chosen(switches | {"Fitting to the seeds": patch.object(fitting, "STIFFNESS", 1e9)}):
        with switch:
            yield part, trials.best_f1()


def reading(trials):
    switches = {"Nothing": nullcontext(), **{f"The {view.__name__} view": without_view(view) for view in views.VIEWS}}
    switches["Other names of places"] = patch.object(building, "with_places", lambda reading, given: given)
    for part, switch in trials.chosen(switches):
        with switch:
            trials.build()
        yield part, trials.best_f1()


def seeds(trials):
    """The further seeds are true pairs drawn by chance. Both rankings are scored without them."""
    facts = [(xs[0], ys[0]) for xs, ys in trials.task["facts"]]
    counts = [count for count in MORE_SEEDS if 2 * count < len(facts)]
    if counts:
        trials.build()
        few = trials.ranked()
    for count in counts:
        more = random.Random(0).sample(facts, count - 10)
        trials.build(more)
        yield f"10 seeds, beside {count}", trials.best_f1(few, more)
        yield f"{count} seeds", trials.best_f1(told=more)


def run(arguments, folder):
    scorer = runpy.run_path(str(arguments.benchmark / "score.py"))["Gold"]
    paths = [path for path in sorted(arguments.benchmark.glob("tasks/*.json")) if re.search(arguments.tasks, path.stem)]
    results = defaultdict(lambda: defaultdict(list))
    for corpus, tasks in groupby((json.loads(path.read_bytes()) for path in paths), key=lambda task: task["corpus"]):
        with Workspace(folder / corpus / "workspace") as workspace:
            workspace.ingest([arguments.benchmark / "corpora" / f"{corpus}.jsonl.gz"])
            for task in tasks:
                with workspace.writing():
                    for part, f1 in STUDIES[arguments.study](Trials(workspace, task, scorer(task), arguments.parts)):
                        print(f"{task['name']:24}{part:40}{f1:.3f}", flush=True)
                        results[part][corpus].append(f1)
                    graphs.sweep(workspace.database)
            workspace.db_stop()
    for part, corpora in results.items():
        cells = [f"{corpus} {mean(scores):.3f}" for corpus, scores in corpora.items()]
        print(part, *cells, f"all {mean(f1 for scores in corpora.values() for f1 in scores):.3f}", sep=" | ")


STUDIES = {"signs": signs, "reading": reading, "seeds": seeds}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("study", choices=list(STUDIES))
    parser.add_argument("--tasks", default="", help="a regular expression over task names")
    parser.add_argument("--parts", default="", help="one over the parts that are switched off")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        run(given, given.keep or Path(scratch))
