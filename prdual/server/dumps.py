"""A workspace's database as one file: a zip of Neo4j's own dump and a manifest with the format's version."""

import json
import subprocess
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from prdual.errors import InputError, ServerError, UsageError
from prdual.server.home import Home
from prdual.server.jars import NEO4J_VERSION
from prdual.server.java import failure_cause, java_command, java_environment

FORMAT_VERSION = 1
_MANIFEST = "prdual-dump.json"
_PAYLOAD = "neo4j.dump"


def check_target(path: Path) -> None:
    if not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.exists() and _format_version(path) is None:
        raise UsageError(f"{path} exists and is not a prdual dump, so it was left alone. Choose another name.")


def check_dump(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Name one that `prdual db dump` wrote.")
    version = _format_version(path)
    if version is None:
        raise InputError(f"{path} is not a prdual dump, or was cut short. Name a file that `prdual db dump` wrote.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} is a dump of format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade prdual."
        )


def write_dump(home: Home, path: Path) -> None:
    """Needs a server that stopped cleanly. An earlier dump at the path stays until the new one is whole."""
    with TemporaryDirectory(dir=path.parent, prefix=".prdual-dump-") as scratch:
        _administer(home, "dump", f"--to-path={scratch}")
        draft = Path(scratch) / "draft"
        with zipfile.ZipFile(draft, "w") as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT_VERSION, "neo4j": NEO4J_VERSION}))
            archive.write(Path(scratch) / _PAYLOAD, _PAYLOAD)
        draft.replace(path)


@contextmanager
def unpacked(path: Path, beside: Home) -> Iterator[Path]:
    """A data folder made from the dump, on the same disk as the one that it is to replace."""
    with TemporaryDirectory(dir=beside.path, prefix="loading-") as scratch:
        staging = Home(Path(scratch))
        staging.create()
        (staging.conf / "neo4j.conf").write_text("db.tx_log.preallocate=false\n", encoding="ascii")
        try:
            with zipfile.ZipFile(path) as archive:
                archive.extract(_PAYLOAD, scratch)
            _administer(staging, "load", f"--from-path={scratch}")
        except (zipfile.BadZipFile, KeyError, ServerError) as error:
            raise InputError(f"Could not load {path}, and the workspace is unchanged. {error}") from error
        yield staging.data


def _format_version(path: Path) -> int | None:
    try:
        with zipfile.ZipFile(path) as archive:
            return int(json.loads(archive.read(_MANIFEST))["format"])
    except (IsADirectoryError, zipfile.BadZipFile, KeyError, TypeError, ValueError):
        return None


def _administer(home: Home, verb: str, option: str) -> None:
    command = java_command("org.neo4j.cli.AdminTool", "database", verb, "neo4j", option)
    done = subprocess.run(
        command,
        env=java_environment(home),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise ServerError(f"Neo4j could not {verb} the database: {failure_cause(done.stdout)}")
