"""Groups documents into batches of about one transaction."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from prdual.ingest.entries import split, text_key
from prdual.model.documents import Document
from prdual.model.entries import Entry, Split
from prdual.store.keys import batches

BATCH_CHARACTERS = 1_000_000
"""Larger batches commit less often, and take more memory on both sides."""
NODE_CHARACTERS = 150
"""What a document weighs beyond its text, so that very short ones don't make a batch of too many nodes."""
READ_AHEAD_CHARACTERS = 20_000_000
"""How much is prepared while the server starts. Each million takes about 6 MB."""

Item = TypeVar("Item")


@dataclass(slots=True)
class Batch:
    documents: list[tuple[str, Document]]
    """Each with the key of its text."""
    splits: dict[str, Split] = field(default_factory=dict)

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Batch":
        return cls([(text_key(document), document) for document in documents])

    def split_all(self) -> None:
        """Does now what the writer would otherwise do when it finds that a text is new."""
        for key, document in self.documents:
            if key not in self.splits:
                self.splits[key] = split(document)

    def split(self, entry: Entry) -> Split:
        return self.splits.get(entry.key) or split(entry.document)


def weight(document: Document) -> int:
    return len(document.text) + NODE_CHARACTERS + (len(str(document.metadata)) if document.metadata else 0)


def grouped(items: Iterable[Item], weigh: Callable[[Item], int]) -> Iterator[list[Item]]:
    return batches(items, weigh, BATCH_CHARACTERS)


class Batches:
    """The input's batches, of which the first can be read before anything takes them."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._unread = map(Batch.of, grouped(documents, weight))
        self._ahead: deque[Batch] = deque()

    def __iter__(self) -> Iterator[Batch]:
        while self._ahead:
            yield self._ahead.popleft()
        yield from self._unread

    def any(self) -> bool:
        return bool(self._ahead) or self._read_one()

    def prepare_while(self, waiting: Callable[[], bool]) -> None:
        """Reads and splits for as long as there is nothing else to do, and memory allows."""
        done = characters = 0
        while characters < READ_AHEAD_CHARACTERS and waiting() and (done < len(self._ahead) or self._read_one()):
            self._ahead[done].split_all()
            characters += sum(weight(document) for _, document in self._ahead[done].documents)
            done += 1

    def _read_one(self) -> bool:
        if batch := next(self._unread, None):
            self._ahead.append(batch)
        return batch is not None
