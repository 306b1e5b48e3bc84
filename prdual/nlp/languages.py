"""Tells the language of a pipeline."""

import json
from pathlib import Path


def language_of(model: str) -> str:
    """The ISO 639 code, from a pipeline's folder or from its name, without loading it."""
    if (meta := Path(model).expanduser() / "meta.json").is_file():
        return str(json.loads(meta.read_bytes())["lang"])
    return model.partition("_")[0]
