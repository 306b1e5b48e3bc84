"""Where prdual keeps things on this machine."""

import gc
import os
from pathlib import Path

from platformdirs import user_cache_path, user_state_path

from prdual.errors import UsageError

DEFAULT_WORKSPACE = Path(".prdual")
DEFAULT_MODEL = "en_core_web_sm"
DEFAULT_METHOD = "dual-plus"
DEFAULT_READER, NO_READER = "default", "none"


def cache_folder() -> Path:
    """Holds the downloads that all workspaces share: Neo4j, spaCy pipelines and other models."""
    return Path(os.environ.get("PRDUAL_CACHE") or user_cache_path("prdual"))


def state_folder() -> Path:
    """Holds the record of which files prdual wrote."""
    return Path(os.environ.get("PRDUAL_STATE") or user_state_path("prdual"))


def default_reader() -> str:
    """That of a new relation."""
    return os.environ.get("PRDUAL_READER", "").strip() or DEFAULT_READER


def positive_setting(variable: str, default: int) -> int:
    """A whole number from the environment."""
    value = os.environ.get(variable, "").strip()
    if not value:
        return default
    if not value.isdecimal() or int(value) < 1:
        raise UsageError(f'{variable} is "{value}". Set it to a whole number above 0, or unset it.')
    return int(value)


def collect_garbage_seldom() -> None:
    """For prdual's own processes, whose many small, long-lived objects make the usual rate a waste."""
    gc.set_threshold(100_000, 20, 20)
