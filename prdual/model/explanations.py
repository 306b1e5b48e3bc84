"""Why a pair has its score, or why it has none."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from prdual.model.relations import Pair
from prdual.model.results import Evidence, Origin


class Step(StrEnum):
    """Where a pair can be lost, in the order in which it meets them."""

    ABSENT = "not in the corpus"
    APART = "never together"
    UNREAD = "not read"
    UNRECOGNISED = "not recognised"
    DENIED = "not asserted"
    UNMATCHED = "no pattern"
    WEAK = "under the cut"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Rival:
    x: str
    y: str
    score: float


@dataclass(frozen=True, slots=True)
class Part:
    kind: Literal["base", "pattern", "reader", "sign", "rivals", "judgment"]
    name: str
    meaning: str
    amount: float
    """What it adds to the score. The amounts of all parts add up to it."""
    odds: float | None = None
    """What it adds to the log odds, where the method has them."""
    seeds: tuple[Pair, ...] = ()
    """The believed pairs that a pattern also matches."""
    approved: bool = False
    rivals: tuple[Rival, ...] = ()
    dialogue: tuple[Pair, ...] = ()
    """Each question that the reader was asked, with its answer."""


class Loss(NamedTuple):
    step: Step
    reason: str
    remedy: str


@dataclass(frozen=True, slots=True)
class ExplainedRow:
    """One of a pair's rows in a relation with further slots. Its evidence has each cell's offsets and chance."""

    cells: tuple[str, ...]
    score: float
    accepted: bool
    origin: Origin
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    relation: str
    method: str
    slots: tuple[str, ...]
    cut: float
    x: str
    y: str
    score: float | None = None
    """None for a pair that is no tuple of the relation."""
    origin: Origin | None = None
    lost_at: Step | None = None
    """None for a fact."""
    reason: str = ""
    remedy: str = ""
    parts: tuple[Part, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    """Best first. For a missing pair, the sentences that came nearest; a name that is not in one has an empty span."""
    notes: tuple[str, ...] = ()
    rows: tuple[ExplainedRow, ...] = ()

    @property
    def accepted(self) -> bool:
        return self.lost_at is None

    def to_dict(self) -> dict[str, Any]:
        """Ready for `json.dumps`."""
        return {"accepted": self.accepted} | asdict(self)
