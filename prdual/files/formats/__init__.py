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
_NOT_READ: tuple[str, ...] = (".doc", ".rtf", ".odt", ".ppt", ".pptx", ".odp", ".epub", ".pages", ".7z", ".rar", ".svg")
_NOT_READ += (".sgm", ".sgml", ".mht", ".mhtml", ".tex")
_BOM = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*"
_BY_START = {
    "pdf": rb"%PDF-\d",
    "parquet": rb"PAR1[\x15\x16]",
    "docx": rb"PK\x03\x04.{0,4000}?word/(?:_rels|document)",
    "zip": rb"PK\x03\x04",
    "warc": rb"WARC/\d",
    "medline": _BOM + rb"PMID-",
    "pubmed": _BOM + rb"<.{0,500}?PubmedArticle",
    "html": _BOM + rb"(?i:(?:<\?xml[^>]*>\s*|<!--.{0,2000}?-->\s*){0,9}<(?:!doctype html|html|head[\s>]|meta ))",
    "json": _BOM + rb'(?:\{\s*"[^"\n]*"\s*:|\[\s*\{\s*")',
}
_TAG = re.compile(rb"</([A-Za-z][\w:.-]*)>")
_HTML_TAGS = re.compile(
    rb"a|b|i|u|s|p|em|strong|span|div|font|h[1-6]|[uod]l|li|d[dt]|table|t[rdh]|tbody|thead|su[bp]|pre|code|blockquote"
    rb"|small|center|del|ins|strike|body|title|article|section|main|header|footer|nav|figure|figcaption|script|style",
    re.IGNORECASE,
)
_OTHER_MARKUP = {"RTF": rb"\{\\rtf", "LaTeX": rb"(?:%[^\n]*\n\s*)*\\documentclass", "PostScript": rb"%!PS"}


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
    known = (format for format, magic in _BY_START.items() if re.match(magic, start, re.DOTALL))
    return next(known, None) or _text_or_markup(head.replace(b"\0", b""))


def _text_or_markup(head: bytes) -> str:
    """Read as text, markup would put its tags into sentences and run its records together."""
    for kind, magic in _OTHER_MARKUP.items():
        if re.match(_BOM + magic, head[:8000]):
            raise InputError(f"it is {kind}, which is not read. Save it as DOCX, PDF, HTML or text")
    lines = head[:8000].lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").splitlines()
    tagged = [bool(re.match(rb"\s*<[A-Za-z!?/]", line)) for line in lines if line.strip()]
    closed = dict.fromkeys(_TAG.findall(head))
    if not closed or not (any(tagged[:1]) or 2 * sum(tagged) > len(tagged)):
        return "text"
    if other := next((tag for tag in closed if not _HTML_TAGS.fullmatch(tag)), None):
        raise InputError(
            f"it is SGML or XML (with tags such as <{other[:40].decode()}>), of which only PubMed's is read. "
            "Convert it to JSON Lines, or name it .html if it is a web page"
        )
    return "html"
