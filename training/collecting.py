"""Runs the real loop on a task, and keeps what it saw on disk, so that a fit needs no text and no model."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.context import ParseContext
from prdual.features.graph import Patterns
from prdual.learning.loop import Learning, learn
from prdual.learning.screening import Screened
from prdual.model.progress import Progress
from prdual.nlp.languages import language_of
from prdual.reader.choice import reader_for
from prdual.workers import Workers
from training.tasks import FALSE, UNJUDGED, Task

SCREENED = 25_000
"""About so many false tuples of a run are kept for fitting the screen."""


@dataclass
class Graph:
    """A shortlist with its patterns. Features, `owner`, `sentence`, `link` and `ends` go by statement."""

    features: dict[str, np.ndarray]
    owner: np.ndarray
    sentence: np.ndarray
    link: np.ndarray
    ends: np.ndarray
    by_statement: csr_matrix
    patterns: Patterns
    x: np.ndarray
    y: np.ndarray
    belief: np.ndarray


@dataclass
class Run:
    task: str
    group: str
    suite: str
    given: str
    symmetric: bool
    findable: int
    phrases: list[str]
    screen: dict[str, np.ndarray]
    """A sample of all statements, with `target`, `owner` and `count` beside the features."""
    unread: dict[str, np.ndarray]
    """The features that the reader's answers changed, as they were before it was asked."""
    graph: Graph
    truths: np.ndarray
    names: list[tuple[str, str]]


def collect(task: Task, draw: int, given: str, folder: Path, workers: Workers) -> Run:
    relation, cache = task.relation(draw, given), folder / "cache"
    context = ParseContext(task.corpus(), workers, Progress(), cache)
    unread: dict[str, np.ndarray] = {}

    def observe(learning: Learning) -> None:
        features = learning.shortlist.features
        unread.update(
            {} if unread else {name: features[name].astype(np.float32) for name in features if "learned" in name}
        )

    learning = learn(
        context, relation, reader_for(relation.reader, language_of(relation.model), workers, cache), observe
    )
    learning.rank()
    shortlist, candidates = learning.shortlist, learning.screened.candidates
    texts = [candidates.entities.name(at).text for at in range(len(candidates.entities.keys))]
    names = [(texts[x], texts[y]) for x, y in zip(candidates.x.tolist(), candidates.y.tolist(), strict=True)]
    truths = task.truths(names, draw)
    graph = Graph(
        {name: column.astype(np.float32) for name, column in shortlist.features.items()},
        *(shortlist.owner, shortlist.sentence, candidates.links[shortlist.statements]),
        np.column_stack(shortlist.ends),
        *(learning.patterns.by_statement, learning.patterns.patterns),
        *(side[shortlist.tuples] for side in candidates.sides),
        shortlist.belief,
    )
    run = Run(
        *(task.name, task.group, task.data["suite"], given, relation.symmetric, task.findable(draw)),
        learning.questions.phrases if learning.questions else [],
        *(_screen_sample(learning.screened, truths), unread, graph, truths[shortlist.tuples]),
        [names[at] for at in shortlist.tuples],
    )
    path = run_file(folder, task, draw, given)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps(run))
    return run


def run_file(folder: Path, task: Task, draw: int, given: str) -> Path:
    return folder / "runs" / f"{task.name}.{given}.{draw}.pickle"


def _screen_sample(screened: Screened, truths: np.ndarray) -> dict[str, np.ndarray]:
    """Likelier false tuples are kept more often, and count for less."""
    appeal = np.sqrt(screened.belief) + 0.02
    chances = np.where(truths == FALSE, np.minimum(appeal * SCREENED / appeal.sum(), 1), truths != UNJUDGED)
    chances[screened.seeds] = 0
    owner = screened.candidates.tuple
    kept = (np.random.default_rng(0).random(len(chances)) < chances)[owner]
    sample = {name: column[kept].astype(np.float16) for name, column in screened.features.items()}
    return sample | {"target": truths[owner[kept]] >= 0, "owner": owner[kept], "count": 1 / chances[owner[kept]]}
