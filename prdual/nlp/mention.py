"""A stretch of a sentence that may fill a slot."""

from dataclasses import dataclass
from typing import Literal, get_args

Dimension = Literal["length", "area", "volume", "mass", "duration", "speed", "temperature"]
AmountKind = Literal["money", "percent", "count", Dimension, "measure", "number"]
"""A slot of the kind `measure` takes any unit, and one of the kind `number` any amount."""
Kind = Literal["name", "phrase", "year", "date", "code", AmountKind]

AMOUNT_KINDS: frozenset[Kind] = frozenset(get_args(AmountKind))


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    """Its words. Both are -1 for a name that the document is about but the sentence does not hold."""
    kind: Kind
    name: str
    """What it stands for, which for a surname or a pronoun is not what it says."""
    label: str = ""
    """The pipeline's entity label, `WORK` for a title in quotes, or `NORP` for an adjective such as "Kenyan"."""
    form: Literal["plain", "pronoun", "subject", "topic"] = "plain"
    main: bool = False
    """Whether the document is about it."""
    span: tuple[int, int] = (0, 0)
    """Its characters in the document."""
    said: str = ""
    """The short form that the text uses here, if `name` is a fuller one."""
    uncertain: bool = False
    """Whether it is a pronoun that may as well stand for someone else."""
