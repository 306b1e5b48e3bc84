"""Turns bytes into text, whatever they were saved as."""

import re

from prdual.errors import InputError

BINARY = "it is binary, not text in a known encoding"

_CONTROL = re.compile("[\0-\x06\x0e-\x19]")
"""The control characters that even a terminal's log does not hold."""


def encoding_of(sample: bytes) -> str:
    import chardet

    # Plain text can look like the two encodings that use only ASCII's bytes.
    found = chardet.detect(sample, max_bytes=len(sample) or 1, exclude_encodings=["utf-7", "hz"], prefer_superset=False)
    encoding = "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])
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
