"""Fetches Neo4j's jars by Maven coordinate and checks them. Neo4j is GPLv3, so it is not in our wheel."""

import csv
import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from prdual.errors import ServerError
from prdual.model.progress import Progress
from prdual.settings import cache_folder

NEO4J_VERSION = "5.26.30"
# More downloads at once hide the latency of 200 small files, and press harder on the repository.
DOWNLOADS_AT_ONCE = 8
_BROWSER = "neo4j-browser"


@dataclass(frozen=True, slots=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def listed_jars() -> list[Jar]:
    lines = files("prdual.server").joinpath("jars.tsv").read_text(encoding="utf-8").splitlines()
    return [Jar(**row) for row in csv.DictReader(lines, delimiter="\t")]


def library_folder() -> Path:
    return cache_folder().absolute() / f"neo4j-{NEO4J_VERSION}" / "lib"


def fetch_server(progress: Progress) -> None:
    fetch_jars([jar for jar in listed_jars() if jar.artifact != _BROWSER], f"Neo4j {NEO4J_VERSION}", progress)


def fetch_browser(progress: Progress) -> Path:
    (jar,) = (jar for jar in listed_jars() if jar.artifact == _BROWSER)
    fetch_jars([jar], "Neo4j Browser", progress)
    return library_folder() / jar.name


def fetch_jars(jars: list[Jar], title: str, progress: Progress) -> None:
    """Downloads each jar that is missing or damaged. Those already checked survive a broken run."""
    library = library_folder()
    # A complete cache needs no lock, and so may be read-only.
    if all(jar.matches(library / jar.name) for jar in jars):
        return
    library.mkdir(parents=True, exist_ok=True)
    progress.notice(f"Fetching {title} into {library}. This happens once.")
    with FileLock(library.with_suffix(".lock")):
        wanted = [jar for jar in jars if not jar.matches(library / jar.name)]
        with (
            progress.step(f"Fetching {title}", len(wanted)) as advance,
            ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as threads,
        ):
            for _ in threads.map(lambda jar: _fetch(jar, library), wanted):
                advance(1)


def _fetch(jar: Jar, library: Path) -> None:
    from jgo.maven import MavenContext

    mirror = os.environ.get("PRDUAL_MAVEN_URL", "").rstrip("/")
    with TemporaryDirectory(dir=library.parent, prefix="download-") as scratch:
        context = MavenContext(repo_cache=Path(scratch), remote_repos={"mirror": mirror} if mirror else None)
        component = context.project(jar.group, jar.artifact).at_version(jar.version)
        try:
            path = component.artifact(classifier=jar.classifier).resolve()
        except Exception as error:  # jgo passes on whatever its HTTP library raises.
            raise ServerError(
                f"Could not download Neo4j's {jar.name} from {'PRDUAL_MAVEN_URL' if mirror else 'Maven Central'} "
                f"({type(error).__name__}). Check the network and run the command again, which keeps what it has, "
                "or use your own server with --uri."
            ) from error
        if not jar.matches(path):
            raise ServerError(
                f"The download of {jar.name} has the wrong checksum and was discarded. Run the command again; "
                "if it recurs, a proxy is altering downloads."
            )
        path.replace(library / jar.name)
