"""The reader that runs on the workers' CPUs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from prdual.model.arrays import Array
from prdual.nlp import hub
from prdual.nlp.cache import cached
from prdual.workers import Workers

if TYPE_CHECKING:
    from prdual.reader.models import Files

FILES = ("config.json", "model.safetensors", "tokenizer.json")
QUESTIONS_PER_TASK = 24
QUESTIONS_PER_SAVE = 2_000
"""Answers reach the cache in portions of this size, so an interrupted run loses few."""


class Checkpoint(NamedTuple):
    name: str
    """On the Hugging Face Hub, or a folder."""
    revision: str

    def files(self) -> "Files":
        from prdual.reader.models import Files

        if (folder := Path(self.name)).is_absolute():
            return Files(*(folder / name for name in FILES))
        return Files(*hub.fetch(self.name, self.revision, FILES))


@dataclass(frozen=True)
class LocalReader:
    judge: Checkpoint
    span_finder: Checkpoint | None
    budget: int
    workers: Workers
    cache: Path | None

    @property
    def finds_spans(self) -> bool:
        return self.span_finder is not None

    def entailments(self, asked: Sequence[tuple[str, str]]) -> list[float]:
        return [float(answer[0]) for answer in self._answers(self.judge, _entailments, asked)]

    def spans(self, asked: Sequence[tuple[str, str]]) -> list[Array]:
        return [answer.reshape(-1, 2) for answer in self._answers(self.span_finder or self.judge, _spans, asked)]

    def _answers(
        self,
        checkpoint: Checkpoint,
        work: Callable[[Checkpoint, list[str]], list[bytes]],
        asked: Sequence[tuple[str, str]],
    ) -> list[Array]:
        """The cache holds numbers under a hash, and so no text."""

        def compute(texts: list[str]) -> list[bytes]:
            tasks = (texts[at : at + QUESTIONS_PER_TASK] for at in range(0, len(texts), QUESTIONS_PER_TASK))
            return [answer for answers in self.workers.map(partial(work, checkpoint), tasks) for answer in answers]

        file = self.cache and self.cache / f"answers-{Path(checkpoint.name).name}-{checkpoint.revision[:12]}.sqlite"
        texts = ["\0".join(part.replace("\0", " ") for part in pair) for pair in asked]
        return [
            np.frombuffer(answer, np.float16).astype(float)
            for at in range(0, len(texts), QUESTIONS_PER_SAVE)
            for answer in cached(file, texts[at : at + QUESTIONS_PER_SAVE], compute)
        ]


def _entailments(checkpoint: Checkpoint, texts: list[str]) -> list[bytes]:
    from prdual.reader.models import entailment_model

    model = entailment_model(checkpoint.files())
    return [np.float16(model.entailment(*text.split("\0"))).tobytes() for text in texts]


def _spans(checkpoint: Checkpoint, texts: list[str]) -> list[bytes]:
    from prdual.reader.models import span_model

    model = span_model(checkpoint.files())
    return [model.spans(*text.split("\0")).astype(np.float16).tobytes() for text in texts]
