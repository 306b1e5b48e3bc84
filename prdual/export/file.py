"""A relation's model as a JSON file."""

import json
import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from prdual.errors import InputError
from prdual.export.version_1 import Version1
from prdual.learning.model import VERSION, RelationModel

FORMAT = "prdual-relation"
LARGEST_FILE = 200_000_000
"""Bytes. A file with a million terms is about a fifth of this."""


def dumps(model: RelationModel) -> str:
    return _laid_out({"format": FORMAT, "version": VERSION} | model.model_dump(mode="json")) + "\n"


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each pattern or name, so that a file reads and diffs well."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if isinstance(value, dict) and len(flat) > 100 and not isinstance(value.get("pattern"), str):
        lines = [f"{json.dumps(key, ensure_ascii=False)}: {_laid_out(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and len(flat) > 100 and not isinstance(value[0], float | int):
        lines = [_laid_out(item, inner) for item in value]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"


def load(file: str | os.PathLike[str]) -> RelationModel:
    path = Path(file).expanduser()
    try:
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a file that `prdual export` wrote.") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path} is over {LARGEST_FILE // 10**6} MB, and so no file that `prdual export` wrote.")
    return loads(data, str(path))


def loads(data: bytes | str, place: str) -> RelationModel:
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
        return Version1.model_validate(content).migrated() if version == 1 else RelationModel.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = f" at {'.'.join(map(str, first['loc']))}" if first["loc"] else ""
        problem = "It must hold #x and #y once each" if first["type"] == "string_pattern_mismatch" else first["msg"]
        raise InputError(f"{place} is damaged{where}: {problem}. Mend that, or export the relation again.") from error
