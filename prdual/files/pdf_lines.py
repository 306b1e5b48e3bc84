"""The lines of a PDF page as a reader sees them: without hidden or struck-through text, and with raised text marked."""

import re
from collections.abc import Iterator
from ctypes import addressof, c_double, c_float, c_uint
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from pypdfium2 import raw

from prdual.files.prose import tidy
from prdual.files.superscripts import raised, settle

SMALL_TYPE = 0.9
"""A superscript's letters are lower than this share of their neighbours'."""

RISE = (0.15, 0.7)
"""How far above the baseline a superscript stands, in heights of the line's letters."""

STRIKE = (0.12, 0.5)
"""How far above the baseline a stroke runs through letters. An underline is lower, and a table's rule higher."""

THICKEST_STROKE = 2.5
"""In points. What is thicker is a background."""

_BROKEN = "\x02\ufffe"
"""PDFium puts one of these for a hyphen at the end of a line."""
_END_HYPHEN = re.compile(f"[{_BROKEN}\u00ad]$")
_FILLS = (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    bottom: float
    first_height: float
    last_height: float


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


@dataclass(slots=True)
class _Run:
    """Letters that were drawn in one go, and the white space after them."""

    text: str
    left: float
    right: float
    baseline: float
    height: float


def has_image(page: Any) -> bool:
    return any(True for _ in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def page_lines(page: Any) -> list[Line]:
    lines: list[list[_Run]] = []
    for run in _Page(page).runs():
        if lines and _goes_on(lines[-1][-1], run):
            last = lines[-1][-1]
            if "\n" in last.text:
                last.text = last.text.replace("\n", " " if run.left - last.right > 0.15 * run.height else "")
            lines[-1].append(run)
        else:
            lines.append([run])
    page.close()
    return [line for line in map(_line, lines) if line.text]


def _goes_on(last: _Run, run: _Run) -> bool:
    """PDFium often ends a line at a superscript."""
    if last.text[-1] in _BROKEN:
        return False
    if f"{last.text}{run.text}".strip().isdecimal() and abs(run.baseline - last.baseline) > run.height:
        return False  # It takes a column of digits for one line that runs downwards.
    adjoins = abs(run.left - last.right) < max(last.height, run.height)
    return "\n" not in last.text or adjoins and (_is_raised(last, run) or _is_raised(run, last))


def _is_raised(run: _Run, beside: _Run) -> bool:
    rise = run.baseline - beside.baseline
    return run.height < SMALL_TYPE * beside.height and RISE[0] * beside.height < rise < RISE[1] * beside.height


def _line(runs: list[_Run]) -> Line:
    main = max(runs, key=lambda run: (sum(map(str.isalpha, run.text)) > 1, run.height))
    level = [run for run in runs if not _is_raised(run, main)]
    text = "".join(raised(run.text.replace("\n", "")) if _is_raised(run, main) else run.text for run in runs)
    # PDFium counts in UTF-16, so a letter may come in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = " ".join(tidy(_END_HYPHEN.sub("-", settle(text).rstrip())).split())
    return Line(text, level[0].baseline, level[0].height, level[-1].height)


class _Page:
    def __init__(self, page: Any) -> None:
        self._page, self._letters = page, page.get_textpage()
        self._area = _Box(*page.get_bbox())
        self._drawn = [_bounds(each) for each in page.get_objects(filter=_FILLS)]
        self._strokes = [box for box in self._drawn if box.top - box.bottom <= THICKEST_STROKE < box.right - box.left]
        self._reviewed = list(_struck_by_annotations(page))
        self._is_scan = has_image(page)

    def runs(self) -> Iterator[_Run]:
        letters, last = self._letters.raw, None
        text = [chr(raw.FPDFText_GetUnicode(letters, at)) for at in range(self._letters.count_chars())]
        for _, group in groupby(range(len(text)), self._run_keys(text).__getitem__):
            places = [at for at in group if text[at] != "\r"]
            inked = [at for at in places if not text[at].isspace()]
            if not inked:
                continue
            run = self._run(inked[0], inked[-1])
            unseen = set(inked) if self._is_hidden(inked[0], run) else self._struck(inked, run)
            run.text = "".join(text[at] for at in places if at not in unseen)
            if run.text.strip():
                yield (last := run)
            elif last:
                last.text += "\n" if text[inked[-1]] in _BROKEN else run.text

    def _run_keys(self, text: list[str]) -> list[int]:
        """A number for each letter, which goes up where a line or one of the file's text objects starts."""
        keys, key, current, letters = [], 0, 0, self._letters.raw
        for at, letter in enumerate(text):
            if not letter.isspace():
                drawn = raw.FPDFText_GetTextObject(letters, at)
                if drawn and (address := addressof(drawn.contents)) != current:
                    key, current = key + 1, address
            keys.append(key)
            if letter == "\n" or letter in _BROKEN:
                current = 0
        return keys

    def _run(self, first: int, last: int) -> _Run:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self._letters.raw, first, x, y)
        start, end = self._box(first), self._box(last)
        return _Run("", start.left, end.right, y.value, start.top - start.bottom)

    def _box(self, at: int) -> _Box:
        return _Box(*self._letters.get_charbox(at, loose=True))

    def _is_hidden(self, at: int, run: _Run) -> bool:
        if not _touches(run, self._area):
            return True
        drawn = raw.FPDFText_GetTextObject(self._letters.raw, at)
        mode = raw.FPDFTextObj_GetTextRenderMode(drawn)
        red, green, blue, alpha = colour = c_uint(), c_uint(), c_uint(), c_uint()
        is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL and raw.FPDFText_GetFillColor(self._letters.raw, at, *colour)
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or is_filled and not alpha.value:
            return not self._is_scan  # OCR lays its text invisibly over the picture.
        is_white = is_filled and red.value == green.value == blue.value == 255
        return bool(is_white) and not any(_touches(run, box) for box in self._drawn)

    def _struck(self, inked: list[int], run: _Run) -> set[int]:
        low, high = (run.baseline + share * run.height for share in STRIKE)
        strokes = [box for box in self._strokes + self._reviewed if low < (box.bottom + box.top) / 2 < high]
        strokes = [box for box in strokes if box.left < run.right and box.right > run.left and self._is_strike(box)]
        middles = ((at, (box.left + box.right) / 2) for at in inked if strokes for box in [self._box(at)])
        return {at for at, middle in middles if any(box.left < middle < box.right for box in strokes)}

    def _is_strike(self, stroke: _Box) -> bool:
        """It ends with the words that it strikes. One that runs on into the blank is a rule, or part of a chart."""
        if stroke in self._reviewed:
            return True
        y = (stroke.bottom + stroke.top) / 2
        return all(self._letters.get_index(x, y, 12, 2) is not None for x in (stroke.left, stroke.right))


def _touches(run: _Run, box: _Box) -> bool:
    left, right = sorted((run.left, run.right))
    return left <= box.right and right >= box.left and box.bottom - run.height <= run.baseline <= box.top


def _bounds(drawn: Any) -> _Box:
    """On the page. What lies in a form has the form's coordinates."""
    sides = c_float(), c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(drawn.raw, *sides)
    box = [side.value for side in sides]
    while (drawn := drawn.container) is not None:
        box = drawn.get_matrix().on_rect(*box)
    return _Box(*box)


def _struck_by_annotations(page: Any) -> Iterator[_Box]:
    """The strokes that a reviewer added."""
    for number in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note, quad = raw.FPDFPage_GetAnnot(page.raw, number), raw.FS_QUADPOINTSF()
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for at in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, at, quad)
                xs, y = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
                yield _Box(min(xs), y, max(xs), y)
        raw.FPDFPage_CloseAnnot(note)
