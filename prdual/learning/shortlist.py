"""The statements that are worth the encoder's and the reader's time, with their features and answers."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import POSSESSIVE, TOPIC, WRITTEN, column
from prdual.candidates.tuples import Candidates
from prdual.features import answers
from prdual.features.graph import Tuples
from prdual.features.meaning import Meanings
from prdual.features.neighbours import neighbour_features
from prdual.learning.labels import kept_evidence, soft_labels, tuple_contexts, tuple_features
from prdual.model.arrays import Array
from prdual.reader.questions import Excerpt, Place, excerpt
from prdual.scoring.function import Features, Weights


class Shortlist:
    """Its own statements and tuples are numbered from 0, and the statements are sorted by tuple."""

    def __init__(
        self, candidates: Candidates, statements: Array, features: Features, beliefs: Array, judged: Array
    ) -> None:
        """`features` is by the candidates' statements, and `beliefs` and `judged` by their tuples."""
        self.candidates, self.statements = candidates, statements
        self.tuples, self.owner = np.unique(candidates.tuple[statements], return_inverse=True)
        self.belief, self.judged = beliefs[self.tuples], judged[self.tuples]
        self.features = {name: column[statements].astype(float) for name, column in features.items()}
        self.features |= {name: np.full(len(statements), np.nan) for name in answers.MEANINGS}
        self.excluded: Array = np.zeros(len(statements), bool)
        """The statements that match a pattern of what the relation is not, whatever the reader says."""
        self.features["read"][:] = 0
        self.link = np.unique(2 * candidates.links[statements] + candidates.backwards[statements], return_inverse=True)[
            1
        ]
        """Statements with the same one differ only in where a term ends, and are asked about together."""
        self.sentence: Array = candidates.reading.rows["sentence"][candidates.rows[statements]]
        self.dialogue: dict[int, list[tuple[str, str]]] = {}
        """For each link that was read, what the reader was asked and what it said."""
        self.kept = np.ones(len(statements), dtype=bool)
        """Which statements count as evidence."""
        self.ends = [span[:, 1] for span in candidates.spans(statements)]

    def __len__(self) -> int:
        return len(self.statements)

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.candidates, self.statements)

    def label(self, weights: Weights) -> None:
        """Gives each statement its soft label, from all that is known of it so far."""
        self.features["excluded"][self.excluded] = 1.0
        self.features["label"] = odds = soft_labels(weights, self.features, self.sentence, self.ends)
        if "unread_label" not in self.features:
            self.features["unread_label"] = odds
        self.features |= neighbour_features(self.candidates.links[self.statements], self.sentence, self.ends, odds)
        self.kept = kept_evidence(self.owner, odds)

    def table(self) -> Tuples:
        features = tuple_features(self.features, self.owner, self.kept, self.sentence)
        x, y = (names[self.tuples] for names in self.candidates.sides)
        return Tuples(x, y, self.candidates.symmetric, features, self.belief, self.judged)

    def matches(self, codes: Array) -> csr_matrix:
        """Ones where a statement matches the pattern with one of these sorted codes."""
        candidates, own = self.candidates, self.statements
        return candidates.reading.matches.matrix(candidates.links[own], candidates.backwards[own], codes)

    def by_tuple(self, by_statement: csr_matrix) -> csr_matrix:
        return tuple_contexts(by_statement, self.owner, self.kept)

    def names(self, own: Array, side: int) -> list[str]:
        entities = self.candidates.sides[side][self.tuples[self.owner[own]]]
        return [self.candidates.entities.name(entity).text for entity in entities.tolist()]

    def excerpts(self, own: Array) -> list[Excerpt]:
        return excerpts(self.candidates, self.statements[own])

    @cached_property
    def marks(self) -> Array:
        """A number for each statement that is the same wherever its sentence stands."""
        read = self.candidates.reading.read
        marks = read.lots[self.sentence]
        for edge in np.hstack(self.candidates.spans(self.statements)).T:
            marks = (marks * 1_000_003 + np.maximum(edge - np.array(read.starts)[self.sentence], -1)) % (2**40 - 87)
        return marks


def excerpts(candidates: Candidates, statements: Array) -> list[Excerpt]:
    """Each statement's sentence as the reader gets it, with names for its pronouns."""
    reading = candidates.reading
    rows, spellings = reading.rows[candidates.rows[statements]], candidates.entities.spellings
    texts = reading.context.corpus.texts(reading.read.hits(rows["sentence"]))
    found = []
    displaced = column(rows, "topic_displaced") > 0
    for row, text, turned, aside in zip(rows, texts, candidates.turned(statements), displaced.tolist(), strict=True):
        start, places = reading.read.starts[row["sentence"]], []
        for side in ("second", "first") if turned else ("first", "second"):
            form, span = row[f"{side}_form"], (int(row[f"{side}_start"]) - start, int(row[f"{side}_end"]) - start)
            name = "" if form == WRITTEN else spellings[row[side]].name
            places.append(Place(None if form == TOPIC else span, name, form == POSSESSIVE, aside))
        found.append(excerpt(text, places))
    return found
