"""PubMed XML: one document an article."""

from typing import Any

from lxml import etree

from prdual.errors import InputError
from prdual.files.formats.papers import address, paper
from prdual.files.source import Item, Items, Source
from prdual.files.superscripts import raised, settle
from prdual.model.documents import Withdrawn

_RECORDS = ("{*}PubmedArticle", "{*}PubmedBookArticle", "{*}DeleteCitation", "{*}DeleteDocument")
_NOT_SHOWN = ("s", "strike", "del", "annotation", "annotation-xml")


def read(source: Source) -> Items:
    number = 0
    events = etree.iterparse(
        source.stream, tag=_RECORDS, resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True
    )
    for number, (_, article) in enumerate(events, 1):
        if etree.QName(article).localname.startswith("Delete"):
            yield from (Withdrawn(pmid, address(pmid), source.file) for pmid in map(_text, article.iter("{*}PMID")))
        else:
            yield _paper(source, number, article)
        article.clear()
        while (before := article.getprevious()) is not None and (parent := article.getparent()) is not None:
            parent.remove(before)
    if not number:
        raise InputError("it has no PubmedArticle, and PubMed's is the only XML that is read. Convert it to JSON Lines")


def _paper(source: Source, number: int, article: Any) -> Item:
    return paper(
        source,
        number,
        _first(article, "PMID"),
        _first(article, "ArticleTitle", "VernacularTitle", "BookTitle"),
        map(_text, article.iter("{*}AbstractText")),
        journal=_first(article, "Journal/{*}Title"),
        year=_first(article, "PubDate/{*}Year", "PubDate/{*}MedlineDate")[:4],
    )


def _first(article: Any, *paths: str) -> str:
    return next((text for path in paths if (text := _text(article.find(f".//{{*}}{path}")))), "")


def _text(element: Any) -> str:
    return "" if element is None else settle(" ".join(_marked(element).split()))


def _marked(element: Any) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name in _NOT_SHOWN:
        return ""
    parts = [_marked(child) + (child.tail or "") for child in element]
    if name == "msup" and len(parts) == 2:
        return parts[0].strip() + raised(parts[1].strip())
    text = (element.text or "") + "".join(parts)
    return raised(text) if name == "sup" else text
