"""Labelled tasks: a relation on a corpus, with seeds and the true pairs. README.md has the format."""

import gzip
import json
import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product
from pathlib import Path

import numpy as np

from prdual.model.documents import Passage
from prdual.model.relations import Judgment, Relation
from prdual.nlp.folding import words
from prdual.nlp.sentences import sentence_spans
from prdual.retrieval.memory import MemoryCorpus

UNJUDGED, FALSE = -2, -1
"""What a pair is if it is no true one. A true one has its fact's number."""
PIPELINES = {"german": "de_core_news_sm"}


@cache
def _fold(name: str) -> str:
    own = words(name)
    return " ".join(own[1:] if own[:1] == ["the"] else own)


@dataclass(frozen=True)
class Task:
    folder: Path
    name: str
    data: dict

    @property
    def corpus_name(self) -> str:
        return self.data["corpus"]

    @property
    def group(self) -> str:
        """Corpora of one source, such as `knet-ceo` and `knet-spouse`, are left out of a fit together."""
        return re.match(r"[a-z]+", self.corpus_name)[0]

    def corpus(self) -> MemoryCorpus:
        return _corpus(self.folder / "corpora" / f"{self.corpus_name}.jsonl.gz")

    def relation(self, draw: int, given: str = "seeds") -> Relation:
        seeds = tuple(Judgment(x, y) for x, y in self.data["seeds"][draw] if given != "hint")
        return Relation(
            self.name,
            tuple(self.data["slots"]),
            seeds,
            hints=() if given == "seeds" else (self.data["phrase"],),
            symmetric=self.data["symmetric"],
            model=PIPELINES.get(self.data["suite"], "en_core_web_sm"),
        )

    def _key(self, x: str, y: str) -> tuple[str, ...]:
        pair = _fold(x), _fold(y)
        return tuple(sorted(pair)) if self.data["symmetric"] else pair

    @cached_property
    def _numbers(self) -> dict[tuple[str, ...], int]:
        numbers = {self._key(*pair): UNJUDGED for pair in self.data["unjudged"]}
        return numbers | {self._key(*pair): at for at, fact in enumerate(self.data["facts"]) for pair in product(*fact)}

    @cached_property
    def _subjects(self) -> set[str]:
        return {name for key, at in self._numbers.items() if at >= 0 for name in key[: 1 + self.data["symmetric"]]}

    def truth(self, x: str, y: str) -> int:
        key = self._key(x, y)
        if key in self._numbers:
            return self._numbers[key]
        complete = self.data["judge"] == "all" or not self._subjects.isdisjoint(key[: 1 + self.data["symmetric"]])
        return FALSE if complete or self._numbers.get(key[::-1], UNJUDGED) >= 0 else UNJUDGED

    def truths(self, pairs, draw: int) -> np.ndarray:
        """The seeds' facts count neither way."""
        found = np.array([self.truth(x, y) for x, y in pairs], dtype=np.int64)
        return np.where(np.isin(found, [at for at in self._seeded(draw) if at >= 0]), UNJUDGED, found)

    def _seeded(self, draw: int) -> set[int]:
        return {self.truth(*pair) for pair in self.data["seeds"][draw]}

    def findable(self, draw: int) -> int:
        return len(self.data["facts"]) - len(self._seeded(draw))


def load_tasks(folder: Path, pattern: str = "") -> list[Task]:
    """Those with two slots, in the order of their corpora."""
    paths = [path for path in sorted((folder / "tasks").glob("*.json")) if re.search(pattern, path.stem)]
    tasks = [Task(folder, path.stem, json.loads(path.read_text(encoding="utf-8"))) for path in paths]
    return sorted((task for task in tasks if len(task.data["slots"]) == 2), key=lambda task: task.corpus_name)


@lru_cache(maxsize=1)
def _corpus(path: Path) -> MemoryCorpus:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = {(record.get("title", ""), record["text"]): None for record in map(json.loads, lines)}
    return MemoryCorpus(
        Passage(str(at), title, text, tuple(sentence_spans(text)), ()) for at, (title, text) in enumerate(records)
    )
