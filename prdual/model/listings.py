"""Results as sequences of records that also know their layout as a table."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any, TypeVar, overload

from prdual.errors import PrdualError
from prdual.model.relations import Judgment, Pair
from prdual.model.results import Evidence, Fact, Pattern

T = TypeVar("T")

FACT_COLUMNS = (
    *("score", "accepted", "precision", "recall", "origin", "support"),
    *("pattern", "sentence", "document", "title", "url"),
)
VERDICT_WORDS = {True: "yes", False: "no", None: ""}


class Listing(Sequence[T]):
    def __init__(self, items: Iterable[T], columns: Sequence[str]) -> None:
        self._items = tuple(items)
        self.columns = tuple(columns)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._items == tuple(other)

    def __repr__(self) -> str:
        rest = [f"... {len(self) - 10:,} more"] if len(self) > 10 else []
        return f"{type(self).__name__}([" + ",\n  ".join([*map(repr, self._items[:10]), *rest]) + "])"

    @abstractmethod
    def row(self, item: T) -> tuple[Any, ...]:
        """One item's cells, in the order of `columns`."""

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return map(self.row, self._items)

    def to_pandas(self) -> Any:
        """A pandas data frame with the same columns as the CSV."""
        try:
            pandas = import_module("pandas")
        except ImportError as error:
            raise PrdualError("Data frames need pandas. Install it with `pip install pandas`.") from error
        return pandas.DataFrame(list(self.rows()), columns=list(self.columns))


class Facts(Listing[Fact]):
    """Tuples of one ranking."""

    def __init__(self, items: Iterable[Fact], slots: Pair, cut: float, method: str) -> None:
        super().__init__(items, (*slots, *FACT_COLUMNS))
        self.slots, self.cut, self.method = slots, cut, method

    def row(self, item: Fact) -> tuple[Any, ...]:
        source = [(best.document, best.title, best.url) for best in item.evidence[:1]] or [("", "", "")]
        scores = item.score, item.accepted, item.precision, item.recall
        return item.x, item.y, *scores, item.origin, item.support, item.pattern, item.sentence, *source[0]

    def details(self, item: Fact) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """What a flat row has no room for: the aliases by slot, and all the evidence."""
        aliases = dict(zip(self.slots, (item.x_aliases, item.y_aliases), strict=True))
        return aliases, [_evidence_record(evidence) for evidence in item.evidence]


def _evidence_record(evidence: Evidence) -> dict[str, Any]:
    offsets = dict(zip(("x_start", "x_end", "y_start", "y_end"), (*evidence.x, *evidence.y), strict=True))
    about = {name: getattr(evidence, name) for name in ("document", "source", "title", "url", "page", "metadata")}
    return {"sentence": evidence.sentence, "start": evidence.start, **offsets, "patterns": evidence.patterns, **about}


class Patterns(Listing[Pattern]):
    def __init__(self, items: Iterable[Pattern]) -> None:
        columns = "pattern", "score", "precision", "recall", "f", "support", "view", "verdict", "example"
        super().__init__(items, columns)

    def row(self, item: Pattern) -> tuple[Any, ...]:
        scores = item.score, item.precision, item.recall, round(item.f, 10)
        return item.name, *scores, item.support, item.view, VERDICT_WORDS[item.verdict], item.example


class Judgments(Listing[Judgment]):
    """Seeds and verdicts, laid out as `judge` takes them back."""

    def __init__(self, items: Iterable[Judgment], slots: Pair) -> None:
        super().__init__(items, (*slots, "verdict", "origin"))
        self.slots = slots

    def row(self, item: Judgment) -> tuple[Any, ...]:
        return item.x, item.y, VERDICT_WORDS[item.verdict], item.origin
