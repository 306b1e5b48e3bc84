"""Web crawls: each page, text or PDF that was fetched, with its address as its id."""

import io
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

import brotli
import pyzstd
from warcio.archiveiterator import ArchiveIterator

from prdual.errors import InputError
from prdual.files.limits import LONGEST_DOCUMENT, too_large
from prdual.files.source import Items, Source, guarded
from prdual.files.streams import in_memory
from prdual.model.documents import Document, Unreadable

_FORMATS = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/plain": "text",
    "text/markdown": "markdown",
    "application/pdf": "pdf",
}
_NOT_PROSE = "robots.txt"


def read(source: Source) -> Items:
    found = False
    for record in ArchiveIterator(source.stream):
        url = record.rec_headers.get_header("WARC-Target-URI", "")
        if (format := _format(record)) and not url.endswith(_NOT_PROSE):
            found = True
            yield from guarded(source, _read_record(source, record, format, url), url)
    if not found:
        raise InputError("the crawl has no pages, only requests, redirects, errors, images or scripts")


def _format(record: Any) -> str | None:
    """None for what a crawl holds besides documents."""
    if record.rec_type not in ("response", "resource", "conversion"):
        return None
    http = record.http_headers
    if http and not http.get_statuscode().startswith("2"):
        return None
    media = (http or record.rec_headers).get_header("Content-Type", "text/html")
    return _FORMATS.get(media.partition(";")[0].strip().lower())


def _read_record(source: Source, record: Any, format: str, url: str) -> Items:
    content = _content(record)
    if len(content) > LONGEST_DOCUMENT:
        raise InputError(too_large(LONGEST_DOCUMENT))
    record.raw_stream.read()
    if getattr(record.raw_stream, "limit", 0):
        raise InputError("the file is cut short. Copy or download it again")
    page = replace(source, stream=in_memory(content))
    metadata = {"date": record.rec_headers.get_header("WARC-Date", "")}
    for item in import_module(f"prdual.files.formats.{format}").read(page):
        if isinstance(item, Document):
            yield replace(item, id=url or None, url=url, metadata={**item.metadata, **metadata})
        elif isinstance(item, Unreadable):
            yield source.unreadable(item.reason, url)


def _content(record: Any) -> bytes:
    """Up to just past the limit. warcio takes off gzip and deflate. Some crawlers unpack a page but keep its header."""
    content: bytes = record.content_stream().read(LONGEST_DOCUMENT + 1)
    coding = record.http_headers.get_header("Content-Encoding", "").strip().lower() if record.http_headers else ""
    with suppress(brotli.error, pyzstd.ZstdError):
        if coding == "zstd":
            return pyzstd.ZstdFile(io.BytesIO(content)).read(LONGEST_DOCUMENT + 1)
        if coding == "br":
            return brotli.Decompressor().process(content, output_buffer_limit=LONGEST_DOCUMENT + 1) or content
    return content
