"""Best F1 against the reader's budget, with and without the graph.

python benchmarks/budget.py BENCHMARK TASKS_REGEX [--budgets N...] [--cache FOLDER]

Without the graph, the soft label is the score: no answer reaches another tuple or steers the reading through a pattern.
"""

import argparse
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))
from prdual.candidates.context import ParseContext
from prdual.learning import loop
from prdual.model.progress import Progress
from prdual.nlp.languages import language_of
from prdual.reader.choice import reader_for
from prdual.scoring.defaults import defaults
from prdual.scoring.function import Weight, Weights, logistic
from prdual.workers import Workers
from training.measures import measures
from training.tasks import load_tasks


def without_graph(stack):
    label_only = defaults().model_copy(update={"score": Weights(bias=0, features={"label": Weight(linear=1)})})
    found = loop.recurring_patterns

    def no_patterns(*arguments):
        own = found(*arguments)
        return own.only(np.zeros(len(own.codes), bool), own.patterns.beyond)

    stack.enter_context(patch.object(loop, "defaults", lambda: label_only))
    stack.enter_context(patch.object(loop, "recurring_patterns", no_patterns))


def best_f1(task, budget, graph, workers, cache):
    relation = replace(task.relation(0), reader_budget=budget)
    reader = reader_for(relation.reader, language_of(relation.model), workers, cache)
    with ExitStack() as stack:
        if not graph:
            without_graph(stack)
        learning = loop.learn(ParseContext(task.corpus(), workers, Progress(), cache), relation, reader)
        _, scores = learning.rank()
    pairs = [[name.text for name in learning.screened.candidates.names(at)] for at in learning.shortlist.tuples]
    return measures(logistic(scores.odds), task.truths(pairs, 0), task.findable(0), defaults().cut)["best_f1"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tasks")
    parser.add_argument("--budgets", type=int, nargs="+", default=[0, 1_500, 4_500])
    parser.add_argument("--cache", type=Path, default=Path(".training/cache"))
    args, workers = parser.parse_args(), Workers()
    tasks = load_tasks(args.folder, args.tasks)
    for budget in args.budgets:
        for graph in (True, False):
            found = [best_f1(task, budget, graph, workers, args.cache) for task in tasks]
            each = " ".join(f"{task.name} {f1:.3f}" for task, f1 in zip(tasks, found, strict=True))
            print(
                f"{budget:6} questions, {'with' if graph else 'without':7} the graph: {mean(found):.3f} ({each})",
                flush=True,
            )
    workers.close()


if __name__ == "__main__":
    main()
