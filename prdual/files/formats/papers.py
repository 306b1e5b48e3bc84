"""What PubMed's two export formats have in common."""

from collections.abc import Iterable

from prdual.files.prose import tidy
from prdual.files.source import Item, Source


def address(pmid: str) -> str:
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"


def paper(source: Source, number: int, pmid: str, title: str, abstract: Iterable[str], **details: str) -> Item:
    """The title is part of the text, since it states findings, and for many papers it is all there is."""
    lines = [tidy(" ".join(line.split())) for line in (title, *abstract)]
    return source.document(
        "\n".join(filter(None, lines)),
        id=pmid or None,
        title=lines[0],
        url=address(pmid) if pmid else "",
        metadata={name: value for name, value in details.items() if value},
        at=f"PMID {pmid}" if pmid else f"record {number}",
    )
