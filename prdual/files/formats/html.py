"""Web pages: the article, without menus, footers and comments."""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from prdual.files.decoding import decode
from prdual.files.markup import block_text, drop, first_heading, in_paragraphs, parse
from prdual.files.prose import join_broken, tidy
from prdual.files.rendering import rendered
from prdual.files.source import Items, Source

SHORT_PAGE = 1000
"""Up to this many characters outside the marked menus, all is kept: trafilatura has too little to go by."""

PHRASE_WORDS = 4
"""A line is the article's if most of its words lie in phrases of this length that the article has."""

_WORD = re.compile(r"\w+")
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
    data = source.whole()
    root = parse(rendered(decode(data)))
    canonical = next(iter(root.xpath('//link[@rel="canonical"]/@href')), "")
    drop(root, _FURNITURE)
    title = tidy(first_heading(root) or " ".join((root.findtext(".//title") or "").split()))
    text = block_text(root)
    if len(text) > SHORT_PAGE:
        # It is given the tree, since its own parser stops at a depth of 255.
        article = _trafilatura().extract(
            in_paragraphs(root), output_format="html", include_comments=False, favor_recall=True
        )
        text = _lines_of(block_text(parse(article)), text) if article else text
    yield source.document(join_broken(tidy(text)), title=title, url=str(canonical))


def _lines_of(article: str, page: str) -> str:
    """The page's own lines, since trafilatura cuts some up. A sentence that it skipped inside the article stays."""
    wanted, covered = set(_phrases(article)), set[int]()
    for at, phrase in enumerate(_phrases(page)):
        if phrase in wanted:
            covered.update(range(at, at + PHRASE_WORDS))
    lines = page.split("\n")
    spans = pairwise(accumulate((len(_WORD.findall(line)) for line in lines), initial=0))
    chosen = [2 * len(covered.intersection(range(start, end))) > end - start for start, end in spans]
    places = [at for at, is_chosen in enumerate(chosen) if is_chosen]
    if not places:
        return article
    return "\n".join(lines[at] for at in range(places[0], places[-1] + 1) if chosen[at] or lines[at].endswith("."))


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text)
    return zip(*(words[at:] for at in range(PHRASE_WORDS)), strict=False)


@cache
def _trafilatura() -> Any:
    # Its downloader, which is not used here, warns on import of a missing optional package.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura
    return trafilatura
