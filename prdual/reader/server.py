"""The reader whose judge is a chat model behind an OpenAI-compatible server."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from multiprocessing.pool import ThreadPool

import numpy as np

from prdual.model.arrays import Array
from prdual.nlp.cache import cached
from prdual.reader.address import Address
from prdual.reader.base import Advance, cache_text, unseen
from prdual.reader.chat import EXAMPLES, PROMPT, Chat
from prdual.reader.local import LocalReader
from prdual.settings import positive_setting

CALLS_AT_ONCE = 4
"""More finish sooner on a large server, and meet its rate limit sooner."""


@dataclass(frozen=True)
class ServerReader:
    chat: Chat
    local: LocalReader
    """It still finds the spans, which takes a chance for each word, and no server gives those."""
    budget: int
    metered = True

    @property
    def finds_spans(self) -> bool:
        return self.local.finds_spans

    def spans(self, asked: Sequence[tuple[str, str]], advance: Advance = unseen) -> list[Array]:
        return self.local.spans(asked, advance)

    def entailments(self, asked: Sequence[tuple[str, str]], advance: Advance = unseen) -> list[float]:
        """A reply that is neither yes nor no counts as even odds."""
        odds = np.zeros(len(asked))
        # Its threads are daemons, so Ctrl-C does not wait for a slow server.
        with self.chat.connected(), ThreadPool(positive_setting("PRDUAL_READER_CALLS", CALLS_AT_ONCE)) as threads:
            for at, answer in threads.imap_unordered(partial(self._answer, asked), range(len(asked))):
                odds[at] = answer
                advance(1)
        if unclear := int(np.isnan(odds).sum()):
            self.local.progress.notice(f"The reader answered neither yes nor no to {unclear} of {len(odds)} questions.")
        return np.nan_to_num(odds).tolist()  # type: ignore[no-any-return]

    def _answer(self, asked: Sequence[tuple[str, str]], at: int) -> tuple[int, float]:
        """Each answer may have cost money, so each is saved as it comes."""

        def compute(texts: list[str]) -> list[bytes]:
            return [np.float16(self.chat.entailment(*text.split("\0"))).tobytes() for text in texts]

        file = self.local.cache and self.local.cache / _file_name(self.chat.address)
        (answer,) = cached(file, [cache_text(asked[at])], compute)
        return at, float(np.frombuffer(answer, np.float16)[0])


def _file_name(address: Address) -> str:
    asked = repr((address.setting, PROMPT, EXAMPLES))
    return f"answers-server-{blake2b(asked.encode(), digest_size=6).hexdigest()}.sqlite"
