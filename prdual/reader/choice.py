"""Chooses the reader for a relation's setting and language."""

import shlex
from pathlib import Path

from prdual.errors import ModelError, UsageError
from prdual.model.progress import Progress
from prdual.reader.address import Address, in_environment, is_address
from prdual.reader.base import Reader
from prdual.reader.checkpoints import Checkpoint
from prdual.settings import DEFAULT_READER, NO_READER
from prdual.workers import Workers

SPAN_FINDER = Checkpoint("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
JUDGE = Checkpoint("MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33", "262ae02f29173eec1c250f90804dc7edc677dcff")
MULTILINGUAL_JUDGE = Checkpoint("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c")
BUDGET, MULTILINGUAL_BUDGET = 4_500, 1_500
"""Questions for one `learn`. The multilingual model takes about three times as long for each."""
SERVER_BUDGET = 1_500
"""Smaller, since each call may be slow or cost money."""
MODELS_NAMED = 10


def reader_setting(given: str) -> str:
    """What the user called a reader, as `Relation.reader` keeps it: with the model's commit, or the server's model."""
    if not (given := given.strip()):
        raise UsageError(f"Name a reader: {DEFAULT_READER}, a model's name or folder, or a server's address.")
    if given in (DEFAULT_READER, NO_READER):
        return given
    if is_address(given):
        address = Address.of(given)
        return (address if address.model else _with_only_model(address)).setting
    checkpoint = Checkpoint.named(given)
    checkpoint.kind()
    return checkpoint.setting


def _with_only_model(address: Address) -> Address:
    from prdual.reader.chat import Chat

    if len(models := Chat(address).models()) != 1:
        offered = ", ".join(models[:MODELS_NAMED]) + ", …" * (len(models) > MODELS_NAMED)
        raise UsageError(f"Name the model, as in {address.url}#MODEL. The server has: {offered or 'none'}.")
    return address._replace(model=models[0])


def switched(setting: str, given: str | bool | None) -> str:
    """None keeps the setting, and so does True unless the reader was off."""
    if isinstance(given, str):
        return given
    if given is False:
        return NO_READER
    return DEFAULT_READER if given and setting == NO_READER else setting


def checkpoints_of(setting: str, language: str) -> tuple[Checkpoint, Checkpoint | None]:
    """The judge and the span finder. The user's own model takes the place of the one of its kind."""
    judge, span_finder = (JUDGE, SPAN_FINDER) if language == "en" else (MULTILINGUAL_JUDGE, None)
    if setting == DEFAULT_READER or is_address(setting):
        return judge, span_finder
    own = Checkpoint.named(setting)
    return (judge, own) if own.kind() == "span" else (own, span_finder)


def fetch_reader(setting: str, language: str, progress: Progress) -> None:
    if setting != NO_READER:
        judge, span_finder = checkpoints_of(setting, language)
        for checkpoint in filter(None, (None if is_address(setting) else judge, span_finder)):
            checkpoint.files(progress)


def reader_for(
    setting: str,
    language: str,
    workers: Workers,
    cache: Path | None,
    progress: Progress | None = None,
    *,
    chosen: bool = False,
) -> Reader | None:
    """`setting` is `Relation.reader`. No weights are fetched or loaded until a question is not in the cache.

    A server is refused unless this user has `chosen` it, or has it in the environment.
    """
    if setting == NO_READER:
        return None
    from prdual.reader.local import LocalReader

    budget = BUDGET if language == "en" else MULTILINGUAL_BUDGET
    local = LocalReader(*checkpoints_of(setting, language), budget, workers, cache, progress or Progress())
    if not is_address(setting):
        return local
    from prdual.reader.chat import Chat
    from prdual.reader.server import ServerReader

    address = Address.of(setting)
    if not chosen and not in_environment(address):
        raise ModelError(
            f"The relation's reader is the server {address.url}, which you have not named, so nothing was sent to it. "
            f"To send it your text, give `learn` or `apply` --reader {shlex.quote(setting)}, or put that in "
            f"PRDUAL_READER. Otherwise give --reader {DEFAULT_READER} or --no-reader."
        )
    return ServerReader(Chat(address), local, SERVER_BUDGET)
