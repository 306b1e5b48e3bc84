"""A server's address, and the record of whether this user has named it.

A relation can come from somebody else, in a dump, an exported file or a shared database. So the record lies in the
user's own state folder, which travels with none of these.
"""

import shutil
from contextlib import suppress
from hashlib import blake2b
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from prdual.errors import UsageError
from prdual.settings import default_reader, state_folder

KEY_VARIABLE = "PRDUAL_READER_KEY"


class Address(NamedTuple):
    url: str
    model: str
    """Empty if the user has not said."""

    @classmethod
    def of(cls, setting: str) -> "Address":
        """From `URL#MODEL`. The errors do not repeat the address, since it may hold a secret."""
        url, _, model = setting.partition("#")
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or not setting.isprintable() or " " in url:
            raise UsageError("A reader's address looks like http://localhost:11434/v1#MODEL.")
        if "@" in parts.netloc or "?" in url:
            raise UsageError(
                f"A reader's address is stored, so it may hold no password and no query. Put the key in {KEY_VARIABLE}."
            )
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return cls(f"{parts.scheme}://{parts.netloc}{path}", model.strip())

    @property
    def setting(self) -> str:
        return f"{self.url}#{self.model}"

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        with suppress(ValueError):
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        return host == "localhost"


def is_address(setting: str) -> bool:
    return "://" in setting


def in_environment(address: Address) -> bool:
    return is_address(default_reader()) and Address.of(default_reader()).url == address.url


def record_choice(workspace: Path, relation: str, setting: str) -> None:
    """Call it with what the user has just given as the relation's reader. Any other reader withdraws a server."""
    record = _records(workspace) / _digest(relation)
    if is_address(setting):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(_digest(setting), encoding="ascii")
    else:
        record.unlink(missing_ok=True)


def was_chosen(workspace: Path, relation: str, setting: str) -> bool:
    record = _records(workspace) / _digest(relation)
    return is_address(setting) and record.is_file() and record.read_text(encoding="ascii") == _digest(setting)


def forget_choices(workspace: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(_records(workspace))


def _records(workspace: Path) -> Path:
    return state_folder() / "readers" / _digest(str(workspace.resolve()))


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="backslashreplace"), digest_size=16).hexdigest()
