"""Tells which record took the place of which, where records have no id."""

from collections.abc import Sequence

from prdual.model.entries import Record
from prdual.nlp.folding import words

MOST_COMPARISONS = 250_000
"""In one file. More would recognise more edits at once, and slow every ingest of a file that is mostly new."""


def pair_edits(old: Sequence[Record], new: Sequence[Record]) -> dict[str, str]:
    """From old identities to new, one to one. An edit keeps the URL, the metadata and most of the words."""
    new_words = [set(words(record.text)) for record in new]
    alike = []
    for before in old:
        old_words = set(words(before.text))
        for after, others in zip(new, new_words, strict=True):
            shared, together = len(old_words & others), len(old_words | others)
            if 2 * shared > together and before.details == after.details:
                alike.append((-shared / together, before.identity, after.identity))
    edits: dict[str, str] = {}
    taken = set()
    for _, replaced, successor in sorted(alike):
        if replaced not in edits and successor not in taken:
            edits[replaced] = successor
            taken.add(successor)
    return edits
