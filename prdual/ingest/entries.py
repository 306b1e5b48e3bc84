"""Works out what is stored for a document: its identity, its hashes and its sentences."""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path, PurePosixPath

from prdual.model.documents import Document, Unreadable
from prdual.model.entries import Entry, Split
from prdual.nlp.folding import index_terms
from prdual.nlp.sentences import sentence_spans

DEFAULT_SOURCE = "-"
"""The source of standard input, and of documents made in memory."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def text_key(document: Document) -> str:
    """The title is part of it, since "It is a town in Peru." says something else under each title."""
    return _hash(document.title, document.text)


def identity_of(source: str, id: str) -> str:
    return _hash(source, id)


def split(document: Document) -> Split:
    text, sentences = document.text, []
    for position, (start, end) in enumerate(sentence_spans(text)):
        sentence = text[start:end]
        sentences.append((position, zlib.crc32(sentence.encode()), start, end, sentence, index_terms(sentence)))
    return Split(sentences, index_terms(document.title) if document.title else None)


def storable(text: str) -> str:
    """Spells out the bytes of a file name or an argument that are not UTF-8."""
    return text.encode("utf-8", "backslashreplace").decode()


def entry(document: Document, key: str, source: str | None, file_name: Callable[[Path], str]) -> Entry:
    file = file_name(document.file) if document.file else None
    place = storable("/".join(filter(None, (file, document.member)))) or DEFAULT_SOURCE
    id = key if document.id is None else storable(document.id)
    if source and file and _is_named_after(id, place):
        # Within one source, files of the same name in different folders must still differ.
        id = place
    source = source or place
    metadata = json.dumps(document.metadata, ensure_ascii=False) if document.metadata else None
    rest = _hash(document.url, metadata or "", str(document.pages), file or "", size=8)
    return Entry(identity_of(source, id), key, key + rest, source, id, file, metadata, document)


def checked(document: Document, number: int) -> Document | Unreadable:
    """Makes a caller's own document as storable as a reader's, without moving any offset."""
    place = f"Document {number}" if document.id is None else f'Document "{document.id}"'
    if not isinstance(document.text, str) or not document.text.strip():
        return Unreadable(place, "it has no text")
    try:
        written = json.dumps(dict(document.metadata), ensure_ascii=False, default=str)
    except (TypeError, ValueError) as error:
        return Unreadable(place, f"its metadata cannot be stored as JSON: {error}")
    return replace(
        document,
        text=_whole(document.text),
        id=None if document.id is None else str(document.id),
        title=_whole(document.title or ""),
        url=_whole(document.url or ""),
        metadata=json.loads(_whole(written), parse_constant=lambda _: None),
        pages=tuple(map(int, document.pages)),
        file=Path(document.file) if document.file else None,
    )


def _whole(text: str) -> str:
    return _SURROGATE.sub("\ufffd", str(text))


def _is_named_after(id: str, place: str) -> bool:
    path = PurePosixPath(place)
    return id == path.name or ("." in id and id == path.stem)


def _hash(*parts: str, size: int = 16) -> str:
    # No UTF-8 text holds this byte, so parts cannot run into each other.
    return blake2b(b"\xff".join(part.encode() for part in parts), digest_size=size).hexdigest()
