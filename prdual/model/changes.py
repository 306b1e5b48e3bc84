"""What an ingest or a removal did."""

from dataclasses import dataclass

from prdual.model.documents import Unreadable
from prdual.model.results import Ranking


@dataclass(frozen=True, slots=True)
class Ingested:
    """Counts of documents, and each relation's ranking afterwards with its new and gone facts."""

    added: int = 0
    replaced: int = 0
    """Their title or text changed."""
    revised: int = 0
    """Only their URL, metadata, pages or file changed."""
    unchanged: int = 0
    removed: int = 0
    unreadable: tuple[Unreadable, ...] = ()
    rankings: tuple[Ranking, ...] = ()
    moved: int = 0
    """Their file or folder was renamed, and their text is the same."""
