"""Fetches at once all that prdual would otherwise fetch at first use."""

from collections.abc import Iterable
from pathlib import Path

from prdual.model.progress import Progress
from prdual.nlp import encoder
from prdual.nlp.languages import language_of
from prdual.nlp.models import locate
from prdual.reader.choice import fetch_reader
from prdual.server.jars import fetch_browser, fetch_server
from prdual.settings import DEFAULT_MODEL, cache_folder, default_reader


def fetch_all(pipelines: Iterable[str], progress: Progress) -> Path:
    with progress.step("Fetching models"):
        for name in (*pipelines, DEFAULT_MODEL):
            locate(name)
            fetch_reader(default_reader(), language_of(name), progress)
        encoder.fetch(progress)
    fetch_server(progress)
    fetch_browser(progress)
    return cache_folder().absolute()
