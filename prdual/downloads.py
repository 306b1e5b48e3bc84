"""Fetches at once all that prdual would otherwise fetch at first use."""

from collections.abc import Iterable
from pathlib import Path

from prdual.model.progress import Progress
from prdual.nlp import encoder
from prdual.nlp.models import locate
from prdual.server.jars import fetch_browser, fetch_server
from prdual.settings import DEFAULT_MODEL, cache_folder

MODELS = (encoder.fetch,)
"""Each fetches one model through `nlp.hub`."""


def fetch_all(pipelines: Iterable[str], progress: Progress) -> Path:
    with progress.step("Fetching models"):
        for name in (*pipelines, DEFAULT_MODEL):
            locate(name)
        for fetch in MODELS:
            fetch()
    fetch_server(progress)
    fetch_browser(progress)
    return cache_folder().absolute()
