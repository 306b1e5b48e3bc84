"""Turns bytes into text, whatever they were saved as."""

import re

from prdual.errors import InputError

BINARY = "it is binary, not text in a known encoding"
OTHER_ENCODING = "its encoding differs from that of the file's start. Save the file as UTF-8"

NEARLY = 0.7
"""Names and a few accents hardly tell one code page from another, so the commonest wins if it scores nearly as well."""

_CONTROL = re.compile("[\0-\x06\x0e-\x19]")
"""The control characters that even a terminal's log does not hold."""


def encoding_of(sample: bytes) -> str:
    import chardet

    # Plain text can look like the two encodings that use only ASCII's bytes. Supersets are what browsers use.
    found = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) or 1,
        exclude_encodings=["utf-7", "hz"],
        prefer_superset=True,
        compat_names=False,
    )
    near = [own["encoding"] for own in found if own["confidence"] >= NEARLY * found[0]["confidence"]]
    # Excel for Mac saves in Mac Roman, with a bare carriage return after each line.
    usual = "mac-roman" if b"\r" in sample and b"\n" not in sample else "cp1252"
    encoding = usual if usual in near else "utf-8" if near[0] in (None, "ascii") else str(near[0])
    if not encoding.lower().startswith("utf"):
        _refuse_damaged_utf8(sample)
    return encoding


def _refuse_damaged_utf8(sample: bytes) -> None:
    """One stray byte makes it pass for another encoding, in which every accent would be garbled."""
    text = sample.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    if stray and len(text) - len(text.encode("ascii", "ignore")) > 3 * stray:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"it is UTF-8, but line {line} holds bytes of another encoding. Mend that line")


def decode(data: bytes) -> str:
    try:
        text = data.decode(encoding_of(data))
    except UnicodeError:
        raise InputError(BINARY) from None
    if len(_CONTROL.findall(text, 0, 10_000)) * 20 > min(len(text), 10_000):
        raise InputError(BINARY)
    return text
