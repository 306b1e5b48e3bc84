"""PDF: paragraphs put together again from lines, across columns and pages."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from prdual.errors import InputError
from prdual.files.limits import LARGEST_WHOLE_FILE
from prdual.files.line_numbers import without_line_numbers
from prdual.files.pdf_lines import Line, has_image, page_lines
from prdual.files.prose import heading, mend, runs_on
from prdual.files.source import Items, Source

PARAGRAPH_GAP = 1.4
"""A step down of this many usual line steps starts a paragraph."""

OTHER_TYPE = 1.15
"""Lines whose letters differ in height by this factor are a heading and its text."""

NEARBY = 3
"""How many lines each way show the width of the column that a line is in."""

NARROWEST_COLUMN = 30
"""In characters. Shorter lines are a list or a form, not wrapped prose."""

_PAGE_NUMBER = re.compile(r"(?:page |seite )?[-– ]*\d{1,4}[-– ]*(?:(?:of|von|/) ?\d+)?", re.IGNORECASE)


def read(source: Source) -> Items:
    with _open(source.whole(LARGEST_WHOLE_FILE)) as pdf:
        pages = [page_lines(page) for page in pdf]
        scans = [str(at + 1) for at, lines in enumerate(pages) if not lines and has_image(pdf[at])]
    if not any(pages):
        raise InputError("it has only images, no text. Run OCR on it first" if scans else "it has no text")
    pages = _without_margins(_unnumbered(pages))
    lines = [line for page in pages for line in page]
    pieces = mend([line.text for line in lines], _joins(lines))
    offsets = [0, *accumulate(map(len, pieces))]
    starts = tuple(offsets[line] for line in accumulate(map(len, pages[:-1]), initial=0))
    text = "".join(pieces)
    yield source.document(text, title=heading(text), pages=starts)
    if scans:
        yield source.unreadable("it has only images, no text. Run OCR on it first", f"page {', '.join(scans)}")


def _open(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise InputError("it is encrypted. Save a copy without a password") from None
        raise InputError("it is damaged, or not a PDF") from None


def _unnumbered(pages: list[list[Line]]) -> list[list[Line]]:
    texts = iter(without_line_numbers([line.text for page in pages for line in page]))
    return [[replace(line, text=text) for line in page if (text := next(texts))] for page in pages]


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops page numbers and the repeats of running heads, which would land inside sentences that cross pages."""

    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom)

    def edges(page: list[Line]) -> list[Line]:
        by_height = sorted(page, key=lambda line: line.bottom)
        return [line for line in by_height[:2] + by_height[-2:] if not line.text.endswith(".")]

    def is_margin(line: Line, page: list[Line]) -> bool:
        if _PAGE_NUMBER.fullmatch(line.text):
            return len(page) > 1 and line in (page[0], page[-1]) and (seen[shape(line)] > 1 or line.text == "1")
        return len(page) > 2 and seen[shape(line)] >= max(2, len(pages) / 3)

    seen = Counter(each for page in pages for each in set(map(shape, edges(page))))
    margins = [{line for line in edges(page) if is_margin(line, page)} for page in pages]
    # What tops the first page may be the title.
    margins[0] -= {line for line in pages[0][:1] if not _PAGE_NUMBER.fullmatch(line.text)}
    return [[line for line in page if line not in margin] for page, margin in zip(pages, margins, strict=True)]


def _joins(lines: Sequence[Line]) -> list[bool]:
    steps = [line.bottom - after.bottom for line, after in pairwise(lines)]
    down = sorted(step for step in steps if step > 1) or [0.0]
    usual = down[len(down) // 4]
    joins = []
    for at, (line, after) in enumerate(pairwise(lines)):
        low, high = sorted((max(line.first_height, line.last_height), max(after.first_height, after.last_height)))
        set_apart = steps[at] > PARAGRAPH_GAP * usual or high > OTHER_TYPE * low
        set_apart |= steps[at] <= 0 and line.text.endswith(".")
        width = max(NARROWEST_COLUMN, *(len(near.text) for near in lines[max(at - NEARBY, 0) : at + NEARBY + 1]))
        # With no width to fill, only the words themselves can show that a sentence goes on.
        joins.append(runs_on(line.text, after.text, float("inf") if set_apart else width))
    return joins
