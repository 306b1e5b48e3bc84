"""The two kinds of local model: one that judges entailment, and one that answers with a span."""

from functools import lru_cache
from typing import cast

import numpy as np
from scipy.special import erf, logsumexp
from tokenizers import Tokenizer

from prdual.errors import ModelError
from prdual.model.arrays import Array
from prdual.reader.base import WORD
from prdual.reader.checkpoints import LONGEST, Checkpoint, Files, entailment_label
from prdual.reader.transformer import Transformer

LONGEST_QUESTION = 80
UNSEEN = -30.0
"""The logit of a word that did not fit into the model."""


class _Model:
    def __init__(self, files: Files) -> None:
        self._network = Transformer(files.config, files.weights)
        self._tokenizer = Tokenizer.from_file(str(files.tokenizer)).compile()
        pair, own = self._encode(("a", "b"), True), self._encode("a")
        first = pair.index(own[0])
        second = pair.index(self._encode("b")[0], first + len(own))
        self._marks = pair[:first], pair[first + len(own) : second], pair[second + len(self._encode("b")) :]

    def _encode(self, text: str | tuple[str, str], marked: bool = False) -> list[int]:
        """Users' text stays text, even where it spells one of the model's own marks."""
        settings = {"add_special_tokens": marked, "encode_special_tokens": True, "padding": None, "truncation": None}
        return list(self._tokenizer.encode(text, **settings).ids)  # type: ignore[arg-type]

    def _states(self, first: list[int], second: list[int]) -> Array:
        opening, middle, closing = self._marks
        ids = [*opening, *first, *middle, *second, *closing]
        later = len(second) + len(closing)
        return self._network.states(ids, [0] * (len(ids) - later) + [1] * later)

    def _room(self, taken: list[int]) -> int:
        return LONGEST - len(taken) - sum(map(len, self._marks))


class EntailmentModel(_Model):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        config, affine = self._network.config, self._network.affine
        self._yes = cast(int, entailment_label(config))
        self._gelu = config["model_type"] == "deberta-v2"
        names = ("classifier.dense", "classifier.out_proj") if "roberta" in config["model_type"] else None
        self._pooler, self._classifier = map(affine, names or ("pooler.dense", "classifier"))

    def entailment(self, passage: str, hypothesis: str) -> float:
        second = self._encode(hypothesis)[:LONGEST_QUESTION]
        state = self._states(self._encode(passage)[: self._room(second)], second)[0].astype(float)
        pooled = self._pooler[0] @ state + self._pooler[1]
        pooled = pooled * (1 + erf(pooled / np.sqrt(2))) / 2 if self._gelu else np.tanh(pooled)
        logits = self._classifier[0] @ pooled + self._classifier[1]
        return float(logits[self._yes] - logsumexp(np.delete(logits, self._yes)))


class SpanModel(_Model):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._output = self._network.affine("qa_outputs")
        # The tokenizer gives no offsets, so a passage is encoded word by word.
        self._word = lru_cache(maxsize=100_000)(self._encode)

    def spans(self, passage: str, question: str) -> Array:
        first, words = self._encode(question)[:LONGEST_QUESTION], [self._word(word) for word in WORD.findall(passage)]
        second = [piece for word in words for piece in word][: self._room(first)]
        logits = self._states(first, second).astype(float) @ self._output[0].T + self._output[1]
        bounds = np.cumsum([len(self._marks[0]) + len(first) + len(self._marks[1]), *map(len, words)])
        seen = (np.diff(bounds) > 0) & (bounds[1:] <= bounds[0] + len(second))
        found = np.full((len(words), 2), UNSEEN)
        found[seen] = np.column_stack([logits[bounds[:-1][seen], 0], logits[bounds[1:][seen] - 1, 1]])
        return np.vstack([logits[:1], found])


def entailment_model(checkpoint: Checkpoint) -> EntailmentModel:
    return cast(EntailmentModel, _loaded(EntailmentModel, checkpoint))


def span_model(checkpoint: Checkpoint) -> SpanModel:
    return cast(SpanModel, _loaded(SpanModel, checkpoint))


@lru_cache(maxsize=4)
def _loaded(kind: type[_Model], checkpoint: Checkpoint) -> _Model:
    files = checkpoint.files()
    try:
        return kind(files)
    except Exception as error:  # safetensors, tokenizers and onnxruntime each raise their own.
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ModelError(
            f"The reader {checkpoint.name} cannot be loaded: {cause}. Check the files in {files.config.parent}, "
            "or give another --reader."
        ) from error
