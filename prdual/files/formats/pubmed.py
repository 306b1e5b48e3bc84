"""PubMed XML: one document an article."""

from typing import Any

from lxml import etree

from prdual.errors import InputError
from prdual.files.formats.papers import paper
from prdual.files.source import Items, Source

_ARTICLES = ("{*}PubmedArticle", "{*}PubmedBookArticle")


def read(source: Source) -> Items:
    number = 0
    events = etree.iterparse(source.stream, tag=_ARTICLES, resolve_entities=False, load_dtd=False, no_network=True)
    for number, (_, article) in enumerate(events, 1):
        yield paper(
            source,
            number,
            _first(article, "PMID"),
            _first(article, "ArticleTitle", "VernacularTitle", "BookTitle"),
            map(_text, article.iterfind(".//{*}Abstract/{*}AbstractText")),
            journal=_first(article, "Journal/{*}Title"),
            year=_first(article, "PubDate/{*}Year", "PubDate/{*}MedlineDate")[:4],
        )
        article.clear()
        while (before := article.getprevious()) is not None and (parent := article.getparent()) is not None:
            parent.remove(before)
    if not number:
        raise InputError("it has no PubmedArticle, and PubMed's is the only XML that is read. Convert it to JSON Lines")


def _first(article: Any, *paths: str) -> str:
    return next((text for path in paths if (text := _text(article.find(f".//{{*}}{path}")))), "")


def _text(element: Any) -> str:
    return "" if element is None else "".join(element.itertext()).strip()
