"""MEDLINE text, which PubMed exports as "PubMed" format and as .nbib: one document a citation."""

import io

from Bio import Medline

from prdual.errors import InputError
from prdual.files.decoding import encoding_of
from prdual.files.formats.papers import paper
from prdual.files.source import Items, Source


def read(source: Source) -> Items:
    number = 0
    lines = io.TextIOWrapper(source.stream, encoding_of(source.head()))
    # Biopython ends a record only at a line that is quite empty.
    records = Medline.parse(line.rstrip() + "\n" for line in lines)  # type: ignore[no-untyped-call]
    for number, record in enumerate(records, 1):
        title = record.get("TI") or record.get("BTI", "")
        details = {"journal": record.get("JT", ""), "year": record.get("DP", "")[:4]}
        yield paper(source, number, record.get("PMID", "").strip(), title, [record.get("AB", "")], **details)
    if not number:
        raise InputError("it has no records")
