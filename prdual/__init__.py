"""Ten example pairs and a pile of documents in, every such pair out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prdual.api import Workspace
    from prdual.errors import PrdualError
    from prdual.model.documents import Document
    from prdual.model.progress import Progress

__all__ = ["Document", "PrdualError", "Progress", "Workspace"]

# Imported on first use, so that `--help` and the workers load only what they need.
_HOMES = {
    "Document": "prdual.model.documents",
    "PrdualError": "prdual.errors",
    "Progress": "prdual.model.progress",
    "Workspace": "prdual.api",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("prdual")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'prdual' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
