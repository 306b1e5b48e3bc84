"""Fits the default weights from a folder of labelled tasks. README.md has the steps."""

import argparse
import pickle
import re
from pathlib import Path

import prdual.scoring
from prdual.scoring.defaults import defaults
from prdual.workers import Workers
from training import made_up, report
from training.collecting import Run, collect, run_file
from training.stages import Settings, fit_all, fit_term
from training.tasks import Task, load_tasks
from training.terms import term_tables

WEIGHTS = Path(prdual.scoring.__file__).with_name("weights.json")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="with tasks/ and corpora/")
    parser.add_argument("--work", type=Path, default=Path(".training"), help="keeps the features and the caches")
    parser.add_argument("--tasks", default="", help="a regular expression over the tasks' names")
    parser.add_argument("--aside", default="^$", help="tasks that are reported and never fitted on")
    parser.add_argument("--again", action="store_true", help="collect the features anew, with the present weights")
    parser.add_argument("--terms", action="store_true", help="fit the term tagger too, before collecting")
    parser.add_argument("--without", nargs="*", default=[], metavar="FEATURE", help="leave these out of the fit")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    made_up.write_tasks(args.work / "made-up")
    tasks = [task for folder in (args.folder, args.work / "made-up") for task in load_tasks(folder, args.tasks)]
    aside = {task.name for task in tasks if re.search(args.aside, task.name)}
    if args.terms:
        real = [task for task in tasks if task.name not in aside and len(task.data["seeds"]) > 2]
        term = fit_term([table for task in real for table in term_tables(task, args.work / "cache")])
        WEIGHTS.write_text(defaults().model_copy(update={"term": term}).model_dump_json() + "\n", encoding="utf-8")
        defaults.cache_clear()
    runs = _runs(tasks, args.work, args.again)
    settings, fitting = Settings(without=frozenset(args.without)), [run for run in runs if run.task not in aside]
    fitted = fit_all(fitting, defaults(), settings)
    args.out.write_text(fitted.model_dump_json() + "\n", encoding="utf-8")
    report.show(runs, fitted, report.left_out(runs, fitting, fitted, settings))


def _runs(tasks: list[Task], work: Path, again: bool) -> list[Run]:
    workers = Workers()
    try:
        for task in tasks:
            if again or not run_file(work, task, 0, "seeds").exists():
                print(f"Collecting {task.name}", flush=True)
                collect(task, 0, "seeds", work, workers)
    finally:
        workers.close()
    return [pickle.loads(run_file(work, task, 0, "seeds").read_bytes()) for task in tasks]


if __name__ == "__main__":
    main()
