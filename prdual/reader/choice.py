"""Chooses the reader for a relation's setting and language."""

from pathlib import Path

from prdual.errors import UsageError
from prdual.reader.base import Reader
from prdual.reader.local import Checkpoint, LocalReader
from prdual.settings import DEFAULT_READER, NO_READER
from prdual.workers import Workers

SPAN_FINDER = Checkpoint("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
JUDGE = Checkpoint("MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33", "262ae02f29173eec1c250f90804dc7edc677dcff")
MULTILINGUAL_JUDGE = Checkpoint("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c")
BUDGET, MULTILINGUAL_BUDGET = 4_000, 1_500
"""Questions for one `learn`. The multilingual model takes about three times as long for each."""


def reader_setting(name: str) -> str:
    """What the user called a reader, as `Relation.reader` keeps it."""
    if name not in (DEFAULT_READER, NO_READER):
        raise UsageError(f'There is no reader "{name}". Give {DEFAULT_READER} or {NO_READER}.')
    return name


def switched(setting: str, given: str | bool | None) -> str:
    """None keeps the setting, and so does True unless the reader was off."""
    if isinstance(given, str):
        return given
    if given is False:
        return NO_READER
    return DEFAULT_READER if given and setting == NO_READER else setting


def reader_for(setting: str, language: str, workers: Workers, cache: Path | None) -> Reader | None:
    """`setting` is `Relation.reader`. Nothing is fetched or loaded until a question is not in the cache."""
    if setting == NO_READER:
        return None
    if language == "en":
        return LocalReader(JUDGE, SPAN_FINDER, BUDGET, workers, cache)
    return LocalReader(MULTILINGUAL_JUDGE, None, MULTILINGUAL_BUDGET, workers, cache)
