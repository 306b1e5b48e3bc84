"""One module for each format, with a function `read(source)`. This one tells which a file needs."""

import re
from pathlib import PurePosixPath

from prdual.errors import InputError

_BY_SUFFIX = {
    suffix: format
    for format, suffixes in {
        "markdown": ".md .markdown .mdown .mkd",
        "json_lines": ".jsonl .ndjson .jsonlines .jl",
        "json": ".json",
        "delimited": ".csv .tsv .tab",
        "workbook": ".xlsx .xlsm .xls .ods",
        "parquet": ".parquet",
        "pdf": ".pdf",
        "docx": ".docx .docm",
        "html": ".html .htm .xhtml",
        "warc": ".warc .wet",
        "pubmed": ".xml",
        "medline": ".nbib .medline",
        "zip": ".zip",
        "tar": ".tar .tgz",
    }.items()
    for suffix in suffixes.split()
}
_NOT_READ = (".doc", ".rtf", ".odt", ".ppt", ".pptx", ".odp", ".epub", ".pages", ".7z", ".rar", ".svg")
_BOM = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*"
_BY_START = {
    "pdf": rb"%PDF-\d",
    "parquet": rb"PAR1[\x15\x16]",
    "docx": rb"PK\x03\x04.{0,4000}?word/(?:_rels|document)",
    "zip": rb"PK\x03\x04",
    "warc": rb"WARC/\d",
    "medline": _BOM + rb"PMID- ",
    "pubmed": _BOM + rb"<.{0,500}?PubmedArticle",
    "html": _BOM + rb"(?i:<!doctype html|<html)",
    "json": _BOM + rb'(?:\{\s*"[^"\n]*"\s*:|\[\s*\{\s*")',
}


def format_of(name: str, head: bytes) -> str:
    """The name of a format's module, or "zip" or "tar". Where the suffix says little, the first bytes decide."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in _NOT_READ:
        raise InputError(f"{suffix} files are not read. Save it as DOCX, PDF, HTML or text, or pack it as zip")
    if format := _BY_SUFFIX.get(suffix):
        return "json" if format == "json_lines" and re.match(_BOM + rb"\[\s*\{", head) else format
    if head[257:263] in (b"ustar\0", b"ustar "):
        return "tar"
    start = head[:8000].replace(b"\0", b"")  # So that UTF-16 reads like ASCII.
    return next((format for format, magic in _BY_START.items() if re.match(magic, start, re.DOTALL)), "text")
