"""Cuts a document into sentences by rule.

sentencex proposes the cuts, by its rules for English. A document's language is not known at ingest, so the
corrections here cover German too, and mend what a stray quote or bracket merges.
"""

import re
from collections.abc import Iterator

from sentencex import segment

LONGEST_SENTENCE = 2000
"""Longer stretches are cut at a clause or a word. It bounds the parser's work, and the reach of a stray quote."""

_PARAGRAPH = re.compile(r"\S[^\n\r]*")
_OPENER = r"[\"”’)]* +[\"“„(]?(?:The|It|He|She|They|We|This|These|That|There|In|But|His|Her|Its|Der|Die|Das|Er|Sie|Es) "
_MISSED_END = re.compile(
    rf"[.!?](?:(?<=[a-zß-ÿ]{{5}}\.)|(?<=\d{{3}}\.)|(?<=[^\s.]{{2}}.)(?={_OPENER}))[\"”’)]* +(?=[\"“„(]?[A-ZÀ-Þ])"
)
"""A sure end, which sentencex passes over inside quotes and brackets."""

_NEVER_LAST = re.compile(
    r"Mrs?|Ms|Dr|Prof|Gen|Lt|Col|Sgt|Capt|Gov|Sen|Rep|Rev|Mt|Ft|approx|vs"
    r"|bzw|ca|vgl|ggf|evtl|inkl|sog|geb|gest|Nr|Mio|Mrd|Hl|Abs|Bd|Dipl|ehem|bspw|z\.[BT]|d\.h|u\.a"
)
_SELDOM_LAST = re.compile(r"[^\W\d]{1,2}|Chr|etc|usw|min|spp|Inc|Ltd|Corp|.*[./][a-z]{1,2}")
"""What ends no sentence if a small letter follows."""
_BEFORE_ORDINAL = re.compile("am|im|vom|zu[mr]|beim|de[mnrs]|die|das|(?:sein|ihr)e[mnr]?", re.IGNORECASE)
_AFTER_ORDINAL = re.compile(
    r" ?(?:(?:Januar|Jänner|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jh)\b|Jahr(?:hundert|tausend)"
    r"|(?:April|August|September|November) \d{3,4}\b|(?:bis|und|oder) )"
)
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_GLUED_START = re.compile(rf"[A-ZÀ-Þ](?:[a-zß-ÿ]| )|[\"“<({_CJK}]")
_CJK_END = re.compile("[。！？]+[”’」』）]* *")
_ODD_SPACE = re.compile(r"[^\S \t]")

_NUMBERS = r"\d{1,3}(?:[,–-]\d{1,3})*"
_CITATION = re.compile(
    rf"([.!?][\"”’)]*)((?:\[[^][]{{1,24}}\]| \[[\d, –-]+\]|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]*|[*†‡]|{_NUMBERS}(?!\d)){{1,12}}+)"
    r"(?= +[\"“„(]?[^\W\d_]| *$)"
)
"""A stop, and the marks of notes after it: "[4][5]", "¹²" or "12"."""
_BEFORE_BARE_MARK = re.compile(r"(?:[^\W\d]{3}|[a-z]{2}|[%)\"”])$")
_NUMBERED = re.compile(
    r"\b(?:Nos?|Nr|Figs?|Tab|Vol|Bd|pp|Art|Abs|Sec|Ch|Eq|Ref|Op|Rs|ca|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)$",
    re.IGNORECASE,
)

_COMPANY = re.compile(r"(?: (?:Inc|Corp|Ltd|L\.P|S\.A|N\.V)|(?:\b[A-Z]\w*|&) Co)\. +(?=[A-ZÀ-Þ])")
_AFTER_COMPANY = re.compile(
    r"(?:Inc|Corp|Ltd|Co|LLC|L\.?P|PLC|KG|Limited|Holdings?|Group|Class|Series|Common|Board|Annual|C[A-Z]O|NYSE|NASDAQ"
    r"|Chair\w*|Chief|President|Vice|Senior|Executive|Managing|General|Director|Founder|Secretary|Treasurer|Spokes\w+"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Entertainment|Pictures|Records|Studio)s?\b",
    re.IGNORECASE,
)
"""What carries a sentence on after a company's name: more of the name, an office, or the day of the news."""
_SMALL_WORD = re.compile(r" (?!and |of |the |for )[a-zß-ÿ]{2,} ")
_OPENS = re.compile(_OPENER)
_SOFT_CUTS = ("; ", ", ", " ", "\t")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it. All other text is in some sentence."""
    for paragraph in _PARAGRAPH.finditer(text):
        start, stop = paragraph.span()
        while start < stop:
            window = text[start : min(start + LONGEST_SENTENCE, stop)]
            cuts = _cuts(_plain(window))
            if start + len(window) == stop:
                cuts.append(len(window))
            at = 0
            for cut in cuts or [_forced_cut(window)]:
                if sentence := window[at:cut].strip():
                    first = start + window.index(sentence[0], at)
                    yield first, first + len(sentence)
                at = cut
            start += at


def _plain(text: str) -> str:
    """With a plain space for each character that hides a sentence's end. sentencex panics at some other spaces."""
    return _CITATION.sub(_blanked, _ODD_SPACE.sub(" ", text))


def _blanked(citation: re.Match[str]) -> str:
    stop, marks = citation.groups()
    before = citation.string[max(citation.start() - 8, 0) : citation.start()]
    # "3.14" and "Fig.2" hold no stop.
    goes_on = citation.string[citation.end() : citation.end() + 2].islower()
    is_number = marks[0].isdecimal() and (goes_on or not _BEFORE_BARE_MARK.search(before) or _NUMBERED.search(before))
    return citation.group() if is_number else stop + " " * len(marks)


def _cuts(text: str) -> list[int]:
    """Where each sentence but the first starts."""
    cuts, at = [], 0
    for piece in segment("en", text):
        end = at + len(piece)
        if missed := _MISSED_END.search(text, at, end):
            cuts += [found.end() for found in _MISSED_END.finditer(text, missed.start(), end)]
        cuts.append(at := end)
    companies = {found.end(): found.start() for found in _COMPANY.finditer(text)}
    sure = {found.end() for found in _CJK_END.finditer(text)}
    ends = [0]
    for cut in sorted({*cuts, *companies, *sure} - {0, len(text)}):
        if cut in companies:
            is_end = _ends_with_company(text, ends[-1], companies[cut], cut)
        else:
            is_end = cut in sure or not _CJK_END.match(text, cut - 1) and _is_end(text, cut)
        if is_end:
            ends.append(cut)
    return ends[1:]


def _ends_with_company(text: str, start: int, company: int, cut: int) -> bool:
    """One full stop serves both "Inc." and the sentence, if that has more than names so far."""
    if _OPENS.match(text, cut - 1):
        return True
    return not _AFTER_COMPANY.match(text, cut) and bool(_SMALL_WORD.search(text, start, company + 1))


def _is_end(text: str, cut: int) -> bool:
    before = text[max(cut - 24, 0) : cut]
    if before[-1] == "." and not text[cut].isspace():
        # With no space after it, a full stop is more often inside "U.N.", ".NET" or "mg./kg".
        return (before[-3:-1].isalnum() or before.endswith(").")) and bool(_GLUED_START.match(text, cut))
    before = before.rstrip()
    if not before.endswith("."):
        # Neither "Listen Up! was a series" nor "1) saline, 2) glucose" is two sentences.
        return not text[cut].islower() and not (before[-1:].isalpha() or before.endswith(","))
    before, _, last = before[:-1].rpartition(" ")
    last = last.lstrip('("“„')
    if last.isdigit():
        is_ordinal = _BEFORE_ORDINAL.fullmatch(before.rpartition(" ")[2]) or _AFTER_ORDINAL.match(text, cut)
        return len(last) > 3 or not is_ordinal
    if len(last) == 1 and _NEVER_LAST.fullmatch(before[-2:] + last):
        return False
    return not _NEVER_LAST.fullmatch(last) and not (text[cut].islower() and _SELDOM_LAST.fullmatch(last))


def _forced_cut(window: str) -> int:
    found = (window.rfind(mark, len(window) // 2) for mark in _SOFT_CUTS)
    return next((at + 1 for at in found if at >= 0), len(window))
