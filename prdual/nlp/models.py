"""Finds a spaCy pipeline by name, fetching it if need be, without importing spaCy."""

import asyncio
import os
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from prdual.errors import ModelError
from prdual.settings import cache_folder

# A pipeline loads only in the minor version of spaCy that trained it, so this follows the pin in pyproject.toml.
SPACY_SERIES = "3.8"


def locate(name: str) -> str:
    """What `spacy.load` takes for an installed pipeline, a pipeline's folder, or one that conda-forge has."""
    if name in entry_points(group="spacy_models").names:
        return name
    if (folder := Path(name).expanduser()).joinpath("config.cfg").is_file():
        return str(folder.absolute())
    if not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]+)+", name):
        raise ModelError(
            f'"{name}" is neither the name of a spaCy pipeline, such as en_core_web_sm, nor a folder with a config.cfg.'
        )
    return str(_cached(name))


def _cached(name: str) -> Path:
    folder = cache_folder().absolute() / f"spacy-{SPACY_SERIES}" / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")), TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.is_dir():
            # A notebook already runs an event loop on this thread.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _download(name, Path(scratch))).result().rename(folder)
    return folder


async def _download(name: str, scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    remedy = f'Check the network and run the command again, or install it with "python -m spacy download {name}".'
    spec = f"spacy-model-{name} {SPACY_SERIES}.*"
    channel = os.environ.get("PRDUAL_CONDA_CHANNEL") or "conda-forge"
    try:
        found = await Gateway(scratch / "index").query([channel], ["noarch"], [spec], recursive=False)
        record = max((record for source in found for record in source), default=None)
        if record is not None:
            sha256, _ = await download_and_extract(Client(), record.url, scratch / "package", record.sha256)
    except Exception as error:  # rattler's errors share no base class.
        raise ModelError(f"Could not download the spaCy pipeline {name} from {channel}. {remedy}") from error
    if record is None:
        raise ModelError(
            f"The spaCy pipeline {name} is not installed, and {channel} has none of that name for spaCy "
            f"{SPACY_SERIES}. Check the spelling, or install it yourself."
        )
    if sha256 != record.sha256:
        raise ModelError(f"Could not download the spaCy pipeline {name}: its checksum is wrong. {remedy}")
    return next(scratch.glob(f"package/site-packages/{name}/*/config.cfg")).parent
