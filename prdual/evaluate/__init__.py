"""Compares methods on one relation. It writes scratch properties and loose graphs only, so no ranking changes."""

from prdual.evaluate.comparing import compare
from prdual.evaluate.held_out import estimate

__all__ = ["compare", "estimate"]
