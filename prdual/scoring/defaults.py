"""The default weights, which `python -m training` fits and writes to weights.json."""

from functools import cache
from importlib.resources import files

from prdual.model.records import Record, Share
from prdual.scoring.function import Weights


class Defaults(Record):
    term: Weights
    """Whether a span of words fills a slot."""
    screen: Weights
    """Whether a statement is true, from the features that are cheap enough for every candidate."""
    label: Weights
    """The same with the encoder's features and the reader's answers. This is the soft label that QuestP starts from."""
    score: Weights
    """Whether a tuple is true, from its best statement and the graph."""
    cut: Share
    margin: Share = 0.2
    """How far the estimated precision is from the true one on most tasks."""


@cache
def defaults() -> Defaults:
    return Defaults.model_validate_json(files("prdual.scoring").joinpath("weights.json").read_bytes())
