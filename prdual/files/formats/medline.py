"""MEDLINE text, which PubMed exports as "PubMed" format and as .nbib: one document a citation."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from prdual.errors import InputError
from prdual.files.decoding import OTHER_ENCODING, encoding_of
from prdual.files.formats.papers import paper
from prdual.files.source import Items, Source, printable

_FIELD = re.compile(r"(?=.{4}[-–])([A-Z]{2,4})\s*[-–](.*)")
_Citation = defaultdict[str, list[str]]


def read(source: Source) -> Items:
    number = 0
    lines = io.TextIOWrapper(source.stream, encoding_of(source.head()), errors="surrogateescape")
    for number, citation in enumerate(_citations(lines), 1):
        pmid, title = printable(_first(citation, "PMID")), _first(citation, "TI", "TT", "BTI")
        abstract = citation["AB"] + citation["OAB"]
        details = {"journal": printable(_first(citation, "JT")), "year": printable(_first(citation, "DP")[:4])}
        if any(printable(text) != text for text in (title, *abstract)):
            yield source.unreadable(OTHER_ENCODING, f"record {number}")
        else:
            yield paper(source, number, pmid, title, abstract, **details)
    if not number:
        raise InputError("it has no records")


def _first(citation: _Citation, *tags: str) -> str:
    return next((value.strip() for tag in tags for value in citation[tag]), "")


def _citations(lines: Iterable[str]) -> Iterator[_Citation]:
    """A line without a tag continues the field above. A PMID starts a citation, as does a title after an empty line."""
    citation: _Citation = defaultdict(list)
    values: list[str] = []
    after_gap = False
    for line in lines:
        if field := _FIELD.match(line.lstrip("\ufeff")):
            tag, value = field.groups()
            if tag in citation and (tag == "PMID" or after_gap and tag == "TI"):
                yield citation
                citation = defaultdict(list)
            values = citation[tag]
            values.append(value)
        elif values:
            values[-1] += f" {line.strip()}"
        after_gap = line.isspace()
    if citation:
        yield citation
