"""Repeats the paper's experiment on the benchmark's Wikipedia tasks, and writes it into docs/comparison.md.

    python benchmarks/compare.py BENCHMARK                      all six methods
    python benchmarks/compare.py BENCHMARK --method dual-plus   only that one; the other rows stay
    python benchmarks/compare.py BENCHMARK --redraw             only the tables and the figure

BENCHMARK is a folder with tasks/, corpora/, baselines.json and score.py. Each result is saved as it comes.
"""

import argparse
import json
import re
import runpy
import tempfile
from pathlib import Path

from comparison_page import write_page
from query_yield import query_yield

from prdual import Workspace
from prdual.evaluate.gold import Gold
from prdual.evaluate.measures import measure
from prdual.evaluate.trials import Trial
from prdual.files.tables import GoldPair
from prdual.ranking.registry import METHODS
from prdual.store import graphs
from prdual.store.corpus import StoredCorpus

RESULTS = Path(__file__).with_name("comparison.json")
RELATION = "comparison"
SEARCHERS = ("dual-plus", "dual-sch", "qxtract-snowball")
CURVE_POINTS = 60


def run(workspace, task, method, scorer):
    """The figures are the benchmark's own, so that they stand beside its baselines. The curve is `evaluate`'s."""
    seeds = task["seeds"][0]
    ranking = workspace.learn(RELATION, seeds, slots=task["slots"], symmetric=task["symmetric"], method=method)
    graph = graphs.load_graphs(workspace.database, RELATION)[method]
    tuples = [item for item in graphs.next_scores(workspace.database, graph) if scorer.verdict(item.x, item.y)]
    figures = scorer.score(0, [(item.x, item.y, item.score >= ranking.cut) for item in tuples])
    gold = Gold([GoldPair(tuple(xs), tuple(ys)) for xs, ys in task["facts"]], symmetric=task["symmetric"])
    told = {number for x, y in seeds for number in gold.named([x], [y])}
    measured = measure(Trial(graph, tuples, ranking.cut), gold, told)
    result = {key: round(figures[key], 3) for key in ("best_f1", "average_precision")}
    result |= {"read": graph.read, "curve": thinned(measured.curve)}
    if method in SEARCHERS:
        queries = [pattern.name for pattern in workspace.patterns(RELATION, search=True)]
        unknown = [pair for number, pair in enumerate(gold.pairs) if number not in told]
        result |= query_yield(StoredCorpus(workspace.database), queries, unknown, task["symmetric"])
    workspace.forget(RELATION)
    print(f"{task['name']:20}{method:18}best F1 {result['best_f1']:.3f} (evaluate: {measured.best.f1:.3f})", flush=True)
    return result


def rounded(point):
    return [round(figure, 3) for figure in point]


def thinned(curve):
    rising = [point for before, point in zip((None, *curve), curve, strict=False) if not before or point[2] > before[2]]
    return [rounded(point) for point in rising[: -1 : max(len(rising) // CURVE_POINTS, 1)] + rising[-1:]]


def load():
    return {(row["task"], row["method"]): row for row in json.loads(RESULTS.read_text())} if RESULTS.exists() else {}


def save(row):
    results = load() | {(row["task"], row["method"]): row}
    lines = [json.dumps(results[key], separators=(",", ":")) for key in sorted(results)]
    RESULTS.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def run_all(arguments, folder):
    scorer = runpy.run_path(str(arguments.benchmark / "score.py"))["Gold"]
    tasks = [json.loads(path.read_text()) for path in sorted(arguments.benchmark.glob("tasks/wiki-*.json"))]
    with Workspace(folder) as workspace:
        try:
            workspace.ingest([arguments.benchmark / "corpora" / f"{tasks[0]['corpus']}.jsonl.gz"])
            for method in arguments.method or METHODS:
                for task in (task for task in tasks if re.search(arguments.tasks, task["name"])):
                    save({"task": task["name"], "method": method} | run(workspace, task, method, scorer(task)))
        finally:
            workspace.disconnect()
            workspace.server.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--method", action="append", choices=list(METHODS), help="repeatable")
    parser.add_argument("--tasks", default="", help="a regular expression over task names")
    parser.add_argument("--workspace", type=Path, help="keep the workspace here, with its parses")
    parser.add_argument("--redraw", action="store_true", help="run nothing")
    arguments = parser.parse_args()
    if not arguments.redraw:
        with tempfile.TemporaryDirectory() as scratch:
            run_all(arguments, arguments.workspace or scratch)
    write_page(load(), json.loads((arguments.benchmark / "baselines.json").read_text()))


if __name__ == "__main__":
    main()
