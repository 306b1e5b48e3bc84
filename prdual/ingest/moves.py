"""Works out where files have moved, from the texts that turn up in other files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePosixPath

from prdual.model.entries import Listing

Place = PurePosixPath


def find_moves(
    lost: Iterable[Listing], files_with: Callable[[str], Iterable[str]], read: Collection[str], present: Iterable[str]
) -> dict[str, str]:
    """The new name of each file that moved. It need not exist, if the file was deleted from a folder that moved.

    `lost` are the documents whose files are gone, and `files_with` gives the files just read that hold a text. A file
    or a folder has moved if nothing of it is left and at least half of its documents are found together elsewhere.
    """
    sizes, pairs = Counter[str](), Counter[tuple[str, str]]()
    for listing in lost:
        if listing.file:
            sizes[listing.file] += 1
            pairs.update((listing.file, file) for file in files_with(listing.key))
    totals, votes = Counter[Place](), Counter[tuple[Place, Place]]()
    for file, count in sizes.items():
        totals.update(dict.fromkeys(_ancestry(file), count))
    for (file, other), count in pairs.items():
        votes.update(dict.fromkeys(_renamings(Place(file), Place(other)), count))
    remaining = {place for file in present for place in _ancestry(file)}
    targets = defaultdict(list)
    for (old, new), count in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0])):
        if old not in remaining and 2 * count >= totals[old]:
            targets[old].append(new)
    moves = {}
    for file in sizes:
        guesses = [str(new / Place(file).relative_to(old)) for old in _ancestry(file) for new in targets[old]]
        if guesses:
            moves[file] = next((guess for guess in guesses if guess in read), guesses[0])
    return moves


def _ancestry(file: str) -> list[Place]:
    """From the outermost folder down to the file."""
    return [*reversed(Place(file).parents), Place(file)]


def _renamings(old: Place, new: Place) -> Iterator[tuple[Place, Place]]:
    """Each one rename that would take a file from `old` to `new`."""
    yield old, new
    while old.name and old.name == new.name:
        old, new = old.parent, new.parent
        yield old, new
