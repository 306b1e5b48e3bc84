"""The text of an HTML fragment, with one block a line."""

import re
from collections.abc import Iterator

import lxml.html
from lxml import etree

from prdual.files.prose import unwrap

CELL_BREAK = " | "

_BLOCKS = re.compile(
    "p|div|li|d[dlt]|h[1-6r]|tr|pre|blockquote|section|article|main|header|[uo]l|table|(?:fig)?caption|br|summary"
)
_UNSEEN = "//head | //script | //style | //template"


def parse(html: str) -> lxml.html.HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    return lxml.html.document_fromstring(html.encode() + b"<p></p>", parser)


def drop(root: lxml.html.HtmlElement, path: str) -> None:
    """Takes out the elements that an XPath finds. Unlike `drop_tree`, this copes with control characters."""
    for element in root.xpath(path):
        element.tag = "dropped"
    etree.strip_elements(root, "dropped", with_tail=False)


def block_text(root: lxml.html.HtmlElement) -> str:
    """A table row is one line, so that its cells can be paired."""
    drop(root, _UNSEEN)
    lines = (
        CELL_BREAK.join(filter(None, (" ".join(cell.split()) for cell in block.split("\t"))))
        for block in "".join(_pieces(root)).split("\n")
    )
    return "\n".join(filter(None, lines))


def first_heading(root: lxml.html.HtmlElement) -> str:
    return next((" ".join(heading.text_content().split()) for heading in root.iter("h1")), "")


def _pieces(root: lxml.html.HtmlElement) -> Iterator[str]:
    """The text, with a newline around each block and a tab around each cell."""
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag, parent = str(element.tag), element.getparent()
        if tag == "pre":
            preformatted += 1 if event == "start" else -1
        if tag in ("td", "th"):
            yield "\t"
        elif _BLOCKS.fullmatch(tag):
            fills_cell = parent is not None and parent.tag in ("td", "th") and len(parent) == 1 and tag == "p"
            yield " " if fills_cell else "\n"
        text = ((element.text if event == "start" else element.tail) or "").replace("\t", " ")
        yield unwrap(text) if preformatted else text.replace("\n", " ")
