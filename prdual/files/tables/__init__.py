"""The small tables that users write: seeds, verdicts, true pairs and known names. CSV, TSV or a workbook."""

from prdual.files.tables.gold import GoldPair, read_gold
from prdual.files.tables.seeds import Seeds, read_seeds, slot_names
from prdual.files.tables.terms import read_terms
from prdual.files.tables.verdicts import read_corrections, read_skipped, read_verdicts

__all__ = [
    "GoldPair",
    "Seeds",
    "read_corrections",
    "read_gold",
    "read_seeds",
    "read_skipped",
    "read_terms",
    "read_verdicts",
    "slot_names",
]
