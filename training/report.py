"""Prints how a fit does on each task, and how it does where the task's corpus was left out of it."""

from collections.abc import Sequence
from statistics import mean

from prdual.scoring.defaults import Defaults
from prdual.scoring.function import logistic
from training.collecting import Run
from training.measures import measures
from training.stages import Settings, fit_label, fit_score, replay


def left_out(runs: Sequence[Run], fitting: Sequence[Run], fitted: Defaults, settings: Settings) -> dict[str, Defaults]:
    """For each corpus, the soft label and the score fitted on the others. What was shortlisted and read stays."""
    found = {}
    for group in sorted({run.group for run in runs}):
        others = [run for run in fitting if run.group != group]
        found[group] = fitted
        if 0 < len(others) < len(fitting):
            label = fit_label(others, fitted.label, settings)
            found[group] = fitted.model_copy(
                update={"label": label, "score": fit_score(others, label, fitted.score, settings)}
            )
    return found


def figures(run: Run, weights: Defaults, prefix: str = "") -> dict[str, float]:
    scores = replay(run, "read", weights.label, weights.score)
    found = measures(logistic(scores.odds), run.truths, run.findable, weights.cut)
    found["label_f1"] = measures(scores.features["label"], run.truths, run.findable, 0)["best_f1"]
    return {prefix + name: value for name, value in found.items()}


def show(runs: Sequence[Run], fitted: Defaults, without_corpus: dict[str, Defaults]) -> None:
    """`label_f1` ranks by the soft labels alone, without the graph. `out_` columns leave the corpus out."""
    rows = {run.task: figures(run, fitted) | figures(run, without_corpus[run.group], "out_") for run in runs}
    columns = [name for name in next(iter(rows.values())) if name not in ("out_reach", "out_label_f1")]
    for suite in sorted({run.suite for run in runs}):
        own = [rows[run.task] for run in runs if run.suite == suite]
        rows[f"{suite}, mean of {len(own)}"] = {name: mean(row[name] for row in own) for name in columns}
    print(f"{'':28}" + "".join(f"{name:>16}" for name in columns))
    for task, row in rows.items():
        print(f"{task:28}" + "".join(f"{row[name]:16.3f}" for name in columns))
    print(f"The cut is {fitted.cut}.")
