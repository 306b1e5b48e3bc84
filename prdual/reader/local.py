"""The reader that runs on the workers' CPUs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from prdual.model.arrays import Array
from prdual.model.progress import Progress
from prdual.nlp.cache import cached
from prdual.reader.base import Advance, cache_text, unseen
from prdual.reader.checkpoints import Checkpoint
from prdual.workers import Workers

QUESTIONS_PER_TASK = 24
QUESTIONS_PER_SAVE = 2_000
"""Answers reach the cache in portions of this size, so an interrupted run loses few."""


@dataclass(frozen=True)
class LocalReader:
    judge: Checkpoint
    span_finder: Checkpoint | None
    budget: int
    workers: Workers
    cache: Path | None
    progress: Progress = field(default_factory=Progress)
    metered = False

    @property
    def finds_spans(self) -> bool:
        return self.span_finder is not None

    def entailments(self, asked: Sequence[tuple[str, str]], advance: Advance = unseen) -> list[float]:
        return [float(answer[0]) for answer in self._answers(self.judge, _entailments, asked, advance)]

    def spans(self, asked: Sequence[tuple[str, str]], advance: Advance = unseen) -> list[Array]:
        answers = self._answers(self.span_finder or self.judge, _spans, asked, advance)
        return [answer.reshape(-1, 2) for answer in answers]

    def _answers(
        self,
        checkpoint: Checkpoint,
        work: Callable[[Checkpoint, list[str]], list[bytes]],
        asked: Sequence[tuple[str, str]],
        advance: Advance,
    ) -> list[Array]:
        """The cache holds numbers under a hash, and so no text."""
        computed: list[bytes] = []

        def compute(texts: list[str]) -> list[bytes]:
            if not self.workers.remote:
                # A worker could fetch the model too, but could not say so.
                checkpoint.files(self.progress)
            tasks = (texts[at : at + QUESTIONS_PER_TASK] for at in range(0, len(texts), QUESTIONS_PER_TASK))
            for answers in self.workers.map(partial(work, checkpoint), tasks):
                computed.extend(answers)
                advance(len(answers))
            return computed

        file = self.cache and self.cache / f"answers-{Path(checkpoint.name).name}-{checkpoint.revision[:12]}.sqlite"
        found: list[bytes] = []
        for at in range(0, len(asked), QUESTIONS_PER_SAVE):
            texts, computed = list(map(cache_text, asked[at : at + QUESTIONS_PER_SAVE])), []
            found += cached(file, texts, compute)
            advance(len(texts) - len(computed))
        return [np.frombuffer(answer, np.float16).astype(float) for answer in found]


def _entailments(checkpoint: Checkpoint, texts: list[str]) -> list[bytes]:
    from prdual.reader.models import entailment_model

    model = entailment_model(checkpoint)
    return [np.float16(model.entailment(*text.split("\0"))).tobytes() for text in texts]


def _spans(checkpoint: Checkpoint, texts: list[str]) -> list[bytes]:
    from prdual.reader.models import span_model

    model = span_model(checkpoint)
    return [model.spans(*text.split("\0")).astype(np.float16).tobytes() for text in texts]
