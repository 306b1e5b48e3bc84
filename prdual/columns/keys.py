"""Tells when two spellings are the same cell."""

from functools import lru_cache

from prdual.nlp.dates import date_key
from prdual.nlp.folding import name_key, term_key
from prdual.nlp.lang.common import without_legal_form
from prdual.nlp.mention import AMOUNT_KINDS
from prdual.nlp.quantities import read_amount, with_english_marks


@lru_cache(maxsize=100_000)
def cell_key(text: str, kind: str, language: str) -> str:
    if kind == "phrase":
        return term_key(text)
    if kind in AMOUNT_KINDS:
        return name_key(with_english_marks(text, language))
    if kind == "year" and (date := date_key(text)):
        return date.partition("-")[0]
    return name_key(without_legal_form(text))


def means(told: str, cell: str, kind: str, language: str) -> bool:
    """Whether what the user wrote is this cell. They may leave out a currency, a unit, or a date's day."""
    if not told or not cell:
        return False
    own, other = cell_key(told, kind, language), cell_key(cell, kind, language)
    if own == other or (kind == "date" and other.startswith(f"{own}-")):
        return True
    if kind not in AMOUNT_KINDS:
        return False
    given, found = (read_amount(text, language, [kind]) for text in (told, cell))
    if not given or not found or given.number is None:
        return False
    return given.number == found.number and given.unit in ("", found.unit)
