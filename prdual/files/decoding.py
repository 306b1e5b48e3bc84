"""Turns bytes into text, whatever they were saved as."""

import locale
import re

from prdual.errors import InputError

BINARY = "it is binary, not text in a known encoding"
OTHER_ENCODING = "its encoding differs from that of the file's start. Save the file as UTF-8"

ENOUGH_ACCENTS = 30
"""With fewer bytes outside ASCII, a text does not show its language."""

_LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("iso-2022-jp", "cp1252", locale.getencoding()),
)
"""Of the Latin code pages, only Windows-1252 and this machine's own. Names and a few accents cannot tell them apart."""
_OTHER_SCRIPTS = (
    *("cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
_OTHER_WORD = re.compile(rb"[\x80-\xff]{4}|(?:[\x81-\xff][\x40-\xff]){4}")
"""Other scripts compete only where a whole word could be in one. Else "Cantù" becomes "Cantщ"."""

_CONTROL = re.compile("[\0-\x06\x0e-\x19]")
"""The control characters that even a terminal's log does not hold."""


def encoding_of(sample: bytes, *, names: bool = False, declares: bool = False) -> str:
    """`names` is for a table of names, and `declares` for a page that says what its encoding is."""
    import chardet

    # Plain text can look like the two encodings that use only ASCII's bytes. Supersets are what browsers use.
    found = chardet.detect(
        sample,
        max_bytes=len(sample) or 1,
        include_encodings=None if declares else _candidates(sample, names),
        exclude_encodings=["utf-7", "hz"],
        prefer_superset=True,
    )
    encoding = "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])
    if not encoding.lower().startswith("utf"):
        _refuse_damaged_utf8(sample)
    return encoding


def _candidates(sample: bytes, names: bool) -> tuple[str, ...] | None:
    """What chardet may choose from; None for all that it knows."""
    # Excel for Mac saves in Mac Roman, with a bare carriage return after each line.
    likely = (*_LIKELY, "mac-roman") if b"\r" in sample and b"\n" not in sample else _LIKELY
    if names or len(sample) - len(sample.decode("ascii", "ignore")) < ENOUGH_ACCENTS:
        return likely + _OTHER_SCRIPTS if _OTHER_WORD.search(sample) else likely
    return None


def _refuse_damaged_utf8(sample: bytes) -> None:
    """One stray byte makes it pass for another encoding, in which every accent would be garbled."""
    text = sample.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    if stray and len(text) - len(text.encode("ascii", "ignore")) > 3 * stray:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"it is UTF-8, but line {line} holds bytes of another encoding. Mend that line")


def decode(data: bytes, *, names: bool = False, declares: bool = False) -> str:
    try:
        text = data.decode(encoding_of(data, names=names, declares=declares))
    except UnicodeError:
        raise InputError(BINARY) from None
    if len(_CONTROL.findall(text, 0, 10_000)) * 20 > min(len(text), 10_000):
        raise InputError(BINARY)
    return text
