"""Web pages: the article, without menus, footers and comments."""

import warnings
from functools import cache
from typing import Any

import lxml.html

from prdual.files.decoding import decode
from prdual.files.markup import block_text, drop, first_heading, parse
from prdual.files.prose import join_broken, tidy
from prdual.files.source import Items, Source

SHORT_PAGE = 1000
"""Up to this many characters outside the marked menus, all is kept: trafilatura has too little to go by."""

_NAMED_AS_FURNITURE = " or ".join(
    f'contains(concat(@class, " ", @id), "{word}")' for word in ("menu", "nav", "footer", "sidebar", "breadcrumb")
)
_OWN_TEXT = ".//text()[not(ancestor::a)][string-length(normalize-space()) > {}]"
_FURNITURE = " | ".join(
    [
        "//nav | //footer | //aside | //noscript | //select | //button",
        "//header[not(ancestor::article or ancestor::main or .//h1)]",
        '//*[@role="navigation" or @role="banner" or @role="contentinfo"]',
        '//sup[contains(@class, "reference")]',
        '//div[contains(concat(@class, " ", @id), "cookie-")][not(.//h1 or .//article or .//main)]',
        f"//*[self::div or self::ul][{_NAMED_AS_FURNITURE}][not(.//p or .//h1 or {_OWN_TEXT.format(20)})]",
        f"//ul[not(ancestor::article or ancestor::main or {_OWN_TEXT.format(0)})]",
    ]
)


def read(source: Source) -> Items:
    root = parse(decode(source.whole()))
    canonical = next(iter(root.xpath('//link[@rel="canonical"]/@href')), "")
    drop(root, _FURNITURE)
    title = tidy(first_heading(root) or " ".join((root.findtext(".//title") or "").split()))
    text = block_text(root)
    if len(text) > SHORT_PAGE:
        article = _trafilatura().extract(
            _as_page(root), output_format="html", include_comments=False, favor_recall=True
        )
        text = block_text(parse(article)) if article else text
    yield source.document(join_broken(tidy(text)), title=title, url=str(canonical))


def _as_page(root: lxml.html.HtmlElement) -> str:
    return lxml.html.tostring(root, encoding="unicode")


@cache
def _trafilatura() -> Any:
    # Its downloader, which is not used here, warns on import of a missing optional package.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura
    return trafilatura
