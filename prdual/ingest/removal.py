"""Finds the documents that the user's words for them name."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from prdual.errors import InputError
from prdual.ingest.entries import storable
from prdual.ingest.sources import FileNames
from prdual.model.entries import Listing
from prdual.store.database import Database
from prdual.store.documents import find_documents

CHOICES_LISTED = 20


def named_documents(
    database: Database, names: FileNames, words: Sequence[str], source: str | None, *, missing_ok: bool
) -> list[str]:
    """The identities for these ids, paths and sources. One word that is unknown or ambiguous refuses them all."""
    files = {word: names.files_under(Path(word)) for word in words}
    sources = {word: names.sources_at(Path(word)) | ({word} & names.sources) for word in words}
    found = find_documents(
        database, ids=list(map(storable, words)), files=_merged(files.values()), sources=_merged(sources.values())
    )
    index: defaultdict[tuple[str, str | None], set[Listing]] = defaultdict(set)
    for listing in found:
        if source in (None, listing.source):
            for field in (("id", listing.id), ("file", listing.file), ("source", listing.source)):
                index[field].add(listing)
    chosen: set[Listing] = set()
    for word in words:
        places = [*(("file", file) for file in files[word]), *(("source", name) for name in sources[word])]
        by_place = {listing for place in places for listing in index[place]}
        named = _unambiguous(word, index["id", storable(word)], by_place)
        if not named and not missing_ok:
            where = f' in the source "{source}"' if source else ""
            raise InputError(
                f'No document{where} has the id, path or source "{word}", so nothing was removed. '
                "`prdual query documents` lists them."
            )
        chosen |= named
    return sorted(listing.identity for listing in chosen)


def _merged(sets: Iterable[set[str]]) -> set[str]:
    return {item for items in sets for item in items}


def _unambiguous(word: str, by_id: set[Listing], by_place: set[Listing]) -> set[Listing]:
    sources = sorted({listing.source for listing in by_id - by_place})
    if len(sources) + bool(by_place) > 1:
        choices = [[f"./{word}"]] * bool(by_place) + [[word, "--source", name] for name in sources]
        lines = [f"  prdual remove {shlex.join(choice)}" for choice in choices[:CHOICES_LISTED]]
        more = [f"  and {len(choices) - CHOICES_LISTED:,} more"] * (len(choices) > CHOICES_LISTED)
        raise InputError(
            "\n".join([f'"{word}" names several documents, so nothing was removed. Choose:', *lines, *more])
        )
    return by_id | by_place
