"""The exported relation, and its JSON file."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from prdual.errors import InputError
from prdual.nlp.encoder import SIZE
from prdual.nlp.mention import Kind
from prdual.patterns.keys import name_of, view_of

FORMAT, VERSION = "prdual-relation", 1
LARGEST_FILE = 200_000_000
"""Bytes. A file with a million terms is about a fifth of this."""

Sign = Literal[
    "evidence", "approved", "precision", "best_precision", "support", "labels", "phrases", "listed", "nearness", "main",
    "plain", "former", "reverse", "x_share", "y_share",
]  # fmt: skip
Text = Annotated[str, Field(min_length=1)]
Share = Annotated[float, Field(ge=0, le=1)]
Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Vector = Annotated[list[Number], Field(min_length=SIZE, max_length=SIZE)]
PatternKey = Annotated[str, Field(pattern=r"^[^#]*(#x[^#]*#y|#y[^#]*#x)[^#]*$")]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class WeighedPattern(Record):
    pattern: PatternKey
    weight: Annotated[float, Field(ge=0, le=1e6)]
    precision: Share = 0.0
    approved: bool = False


class Slot(Record):
    name: Text
    kind: Kind
    known: list[str] = []
    """Spellings that are taken for mentions wherever they stand."""
    terms: list[str] = []
    labels: dict[str, Share] = {}
    """How much each entity label speaks for a name. `OTHER` stands for those not listed."""


class Judged(Record):
    x: Text
    y: Text
    verdict: bool
    origin: Literal["seed", "judged"]


class Score(Record):
    bias: Number
    weights: dict[Sign, Number]


class Search(Record):
    exhaustive: bool = False
    threshold: Number = 0.0
    patterns: dict[str, Number] = {}


class PhraseModel(Record):
    centre: Vector
    direction: Vector
    contexts: dict[str, Number]
    threshold: Number


class Phrases(Record):
    models: dict[Literal["0", "1"], PhraseModel]
    fits: dict[str, tuple[Number, Number]]


class Exported(Record):
    """All that it takes to find and score a relation's pairs in new text."""

    name: Text
    model: Text
    symmetric: bool
    cut: Share
    slots: tuple[Slot, Slot]
    score: Score
    patterns: list[WeighedPattern]
    hints: list[PatternKey] = []
    judgments: list[Judged] = []
    search: Search = Search()
    renames: dict[str, Text] = {}
    phrases: Phrases | None = None

    @model_validator(mode="after")
    def _check_slots(self) -> Self:
        if self.slots[0].name == self.slots[1].name:
            raise ValueError("the two slots have the same name")
        for side, slot in enumerate(self.slots):
            if slot.kind == "phrase" and not (self.phrases and str(side) in self.phrases.models):
                raise ValueError(f'the slot "{slot.name}" holds phrases, and "phrases" has no model for it')
        return self

    @property
    def slot_names(self) -> tuple[str, str]:
        return self.slots[0].name, self.slots[1].name

    def pattern_names(self, places: Iterable[int]) -> tuple[str, ...]:
        """As `patterns` prints them: the most precise first, and a wording before a dependency path."""
        found = [self.patterns[place] for place in places]
        found.sort(key=lambda item: (view_of(item.pattern) == "syntax", -item.precision, item.pattern))
        return tuple(name_of(item.pattern, self.slot_names) for item in found)

    def dumps(self) -> str:
        return _laid_out({"format": FORMAT, "version": VERSION} | self.model_dump(mode="json")) + "\n"


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each pattern or name, so that a file reads and diffs well."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if isinstance(value, dict) and len(flat) > 100 and not isinstance(value.get("pattern"), str):
        lines = [f"{json.dumps(key, ensure_ascii=False)}: {_laid_out(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and len(flat) > 100 and not isinstance(value[0], float):
        lines = [_laid_out(item, inner) for item in value]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"


def load(file: str | os.PathLike[str]) -> Exported:
    path = Path(file).expanduser()
    try:
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a file that `prdual export` wrote.") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path} is over {LARGEST_FILE // 10**6} MB, and so no file that `prdual export` wrote.")
    return loads(data, str(path))


def loads(data: bytes | str, place: str) -> Exported:
    remedy = "Write one with `prdual export NAME --out FILE`."
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is no exported relation, since it is not JSON ({error}). {remedy}") from error
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise InputError(f'{place} is no exported relation: it lacks "format": "{FORMAT}". {remedy}')
    version = content.pop("version", None)
    if type(version) is not int or version < 1:
        raise InputError(f'{place} is damaged: "version" must be a whole number from 1. {remedy}')
    if version > VERSION:
        raise InputError(
            f"{place} has format version {version}, and this prdual reads up to {VERSION}. Upgrade prdual."
        )
    try:
        return Exported.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = f" at {'.'.join(map(str, first['loc']))}" if first["loc"] else ""
        problem = "It must hold #x and #y once each" if first["type"] == "string_pattern_mismatch" else first["msg"]
        raise InputError(f"{place} is damaged{where}: {problem}. Mend that, or export the relation again.") from error
