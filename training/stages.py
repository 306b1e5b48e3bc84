"""Fits the screen, the soft label and the score from collected runs, and replays a run under other weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prdual.features import answers, meaning, neighbours
from prdual.features.graph import Tuples
from prdual.features.neighbours import neighbour_features
from prdual.learning.inference import MatrixContexts, Scores, infer
from prdual.learning.labels import best_statements, kept_evidence, soft_labels, tuple_contexts, tuple_features
from prdual.model.relations import RankOptions
from prdual.scoring.defaults import Defaults
from prdual.scoring.function import Weights, log_odds, logistic
from training.collecting import Run
from training.fitting import fit
from training.measures import measures
from training.tasks import UNJUDGED

VIEWS = {"read": 1.0, "unread": 0.3, "no spans": 0.15}
"""Each run also stands for one with `--no-reader`, and one whose reader only judges entailment, with these weights."""
PRECISION_WORTH = 0.3
"""What precision counts for beside F1 in choosing the cut, since a wrong row costs users more than a missing one."""
NEAR_MISS, UNREAD_NEAR_MISS = 4.0, 16.0
"""What a false pair of a made-up task counts for. Those tasks have few, and their labels are sure.
Most of their new wordings are true, which must not teach the score to accept a new wording unread."""
FIXED = {
    "term": {},
    "screen": {"listed": 1.5},
    "label": {"listed": 1.5, "excluded": -5.0},
    "score": {
        "former": -2.2,
        "approved": 5.0,
        "hinted": 1.0,
        "hinted_unread": 3.0,
        "banned": -5.0,
        "excluded": -2.0,
        "pattern_verdicts": 1.0,
        "name_verdicts": 1.0,
    },
}
"""Most come from what a user says, which no task has. Public labels do not tell a former fact from a present one."""
BOOKKEEPING = {
    "screen",
    "weight",
    "unread_label",
    "target",
    "owner",
    "strength",
    "sentence",
    "count",
    *(name for own in FIXED.values() for name in own),
}
AFTER_LABEL = ("learned", "link_rivals", "mention_rivals", "sentence_rivals", "label")
RISING = frozenset(
    {*answers.MEANINGS, *meaning.MEANINGS, *neighbours.MEANINGS}.difference({"read"})
    | {"keywords", "seed_patterns", "best_seed_patterns", "sentence_patterns", "patterns_to_seeds", "label_fit"}
    | {"term_fit", "worse_term_fit", "boundary", "early_rivals", "early_subject_rivals", "early_reverse"}
    | {"label", "second_label", "precision", "mean_precision", "read_precision", "read_surprise"}
    | {"worse_typicality", "better_typicality", "rivals", "subject_rivals", "reverse"}
)
"""More of these never lowers a score, which keeps the fit sane on text that is unlike the tasks."""
FALLING = frozenset({"odd_structure", "odd_argument", "uncertain_pronoun", "intended", "modal", "hearsay"})


@dataclass(frozen=True)
class Settings:
    hidden: int = 12
    members: int = 3
    steps: int = 2_000
    decay: float = 1e-3
    without: frozenset[str] = frozenset()


def _fitted(stage: str, tables: Sequence[dict[str, np.ndarray]], settings: Settings) -> Weights:
    """Each table has `target`, `count`, and the log odds so far as `odds`."""
    names = [name for name in dict.fromkeys(name for table in tables for name in table) if name != "odds"]
    columns = {
        name: np.concatenate(
            [table.get(name, np.full(len(table["target"]), np.nan)).astype(np.float32) for table in tables]
        )
        for name in (*names, "odds")
    }
    features = {name: columns[name] for name in names if name not in BOOKKEEPING | settings.without}
    appeal = np.maximum(np.sqrt(logistic(columns["odds"])) + 0.02, columns["target"])
    shape = {name: getattr(settings, name) for name in ("hidden", "members", "steps", "decay")}
    return fit(
        features,
        columns["target"],
        columns["count"],
        appeal,
        **shape,
        rising=RISING,
        falling=FALLING,
        fixed=FIXED[stage],
    )


def _shares(runs: Sequence[Run]) -> list[float]:
    """So that neither a large relation nor a corpus with many tasks outweighs the others."""
    tasks = Counter(run.group for run in runs)
    return [1 / (max(int((run.truths >= 0).sum()), 15) * tasks[run.group] ** 0.5) for run in runs]


def _table(
    run: Run, features: dict[str, np.ndarray], rows: np.ndarray, odds: np.ndarray, share: float
) -> dict[str, np.ndarray]:
    """`rows` has a place in the features for each tuple."""
    usable = (run.truths != UNJUDGED) & (run.graph.belief == 0)
    table = {name: column[rows[usable]] for name, column in features.items()} | {"odds": odds[rows[usable]]}
    target, near_miss = run.truths[usable] >= 0, np.where(table["read"] > 0, NEAR_MISS, UNREAD_NEAR_MISS)
    return table | {"target": target, "count": share * np.where(target, 1, near_miss if run.suite == "madeup" else 1)}


def fit_screen(runs: Sequence[Run], start: Weights, settings: Settings) -> Weights:
    """A tuple is true if any of its sentences says so, so each is fitted on its best one under the earlier weights."""
    tables = []
    for run, share in zip(runs, _shares(runs), strict=True):
        odds, owner = log_odds(start, run.screen), np.unique(run.screen["owner"], return_inverse=True)[1]
        best = best_statements(owner, odds, owner)[0]
        tables.append({name: column[best] for name, column in run.screen.items()} | {"odds": odds[best]})
        tables[-1]["count"] = tables[-1]["count"] * share
    return _fitted("screen", tables, settings)


def fit_term(tables: Sequence[dict[str, np.ndarray]]) -> Weights:
    """Each slot of each task counts the same. It has far more rows than the other stages, so it may be larger."""
    counted = [
        table
        | {
            "count": np.full(len(table["target"]), 1 / len(table["target"])),
            "odds": np.full(len(table["target"]), -3.0),
        }
        for table in tables
    ]
    return _fitted("term", counted, Settings(hidden=32, members=1, steps=8_000, decay=2e-4))


def viewed(run: Run, view: str) -> dict[str, np.ndarray]:
    features, nothing = dict(run.graph.features), np.full(len(run.graph.owner), np.nan, np.float32)
    if view == "unread":
        return features | run.unread | dict.fromkeys(answers.MEANINGS, nothing) | {"read": np.zeros(len(nothing))}
    return features | dict.fromkeys(answers.SPAN_FEATURES if view == "no spans" else (), nothing)


def fit_label(runs: Sequence[Run], start: Weights, settings: Settings) -> Weights:
    tables = []
    for run, share in zip(runs, _shares(runs), strict=True):
        for view in VIEWS:
            features = viewed(run, view)
            odds = log_odds(start, features)
            early = {
                name: own
                for name, own in features.items()
                if name == "label_fit" or not any(map(name.__contains__, AFTER_LABEL))
            }
            tables.append(
                _table(
                    run, early, best_statements(run.graph.owner, odds, run.graph.sentence)[0], odds, share * VIEWS[view]
                )
            )
    return _fitted("label", tables, settings)


def graph_of(run: Run, view: str, label: Weights) -> tuple[MatrixContexts, Tuples]:
    graph, features = run.graph, viewed(run, view)
    features["unread_label"] = odds = soft_labels(label, viewed(run, "unread"), graph.sentence, graph.ends.T)
    if view != "unread":
        odds = soft_labels(label, features, graph.sentence, graph.ends.T)
    features |= {"label": odds} | neighbour_features(graph.link, graph.sentence, graph.ends.T, odds)
    kept = kept_evidence(graph.owner, odds)
    columns = tuple_features(features, graph.owner, kept, graph.sentence)
    tuples = Tuples(graph.x, graph.y, run.symmetric, columns, graph.belief, np.zeros(len(graph.x), bool))
    return MatrixContexts(tuple_contexts(graph.by_statement, graph.owner, kept)), tuples


def replay(run: Run, view: str, label: Weights, score: Weights) -> Scores:
    return infer(*graph_of(run, view, label), run.graph.patterns, score, RankOptions())


def fit_score(runs: Sequence[Run], label: Weights, start: Weights, settings: Settings) -> Weights:
    tables = []
    for run, share in zip(runs, _shares(runs), strict=True):
        for view in VIEWS:
            features = replay(run, view, label, start).features
            tables.append(_table(run, features, np.arange(len(run.truths)), features["label"], share * VIEWS[view]))
    return _fitted("score", tables, settings)


def fit_all(runs: Sequence[Run], start: Defaults, settings: Settings) -> Defaults:
    label = fit_label(runs, start.label, settings)
    score = fit_score(runs, label, start.score, settings)
    scored = [(run, logistic(replay(run, "read", label, score).odds)) for run in runs if run.suite != "madeup"]
    cut, margin = _calibration(scored) if scored else (start.cut, start.margin)
    changes = {"screen": fit_screen(runs, start.screen, settings), "label": label, "score": score}
    return start.model_copy(update=changes | {"cut": cut, "margin": margin})


def _calibration(scored: Sequence[tuple[Run, np.ndarray]]) -> tuple[float, float]:
    """The cut with the best mean F1 and precision, and how far the mean accepted score is from that on most tasks."""

    def merit(cut: float) -> float:
        found = [measures(scores, run.truths, run.findable, cut) for run, scores in scored]
        return np.mean([own["accepted_f1"] + PRECISION_WORTH * own["precision"] for own in found])

    cut = max((step / 100 for step in range(20, 61)), key=merit)
    errors = [
        abs(scores[accepted].mean() - measures(scores, run.truths, run.findable, cut)["precision"])
        for run, scores in scored
        if (accepted := (scores >= cut) & (run.truths != UNJUDGED)).any()
    ]
    return cut, round(float(np.quantile(errors or [0.2], 0.8)), 2)
