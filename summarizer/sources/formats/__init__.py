"""Telling a format by its content, and reading it."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from summarizer.sources.content import HEAD_BYTES, Content
from summarizer.sources.drafts import Found, Refusal
from summarizer.sources.formats import feeds, json_records, pages, tables
from summarizer.sources.text import storable

Format = Literal["feed", "json", "json lines", "table", "page", "text", "opml"]

READERS: dict[Format, Callable[[Content], Iterator[Found]]] = {
    "feed": feeds.read_feed,
    "json": json_records.read_json,
    "json lines": json_records.read_json_lines,
    "table": tables.read_table,
    "page": pages.read_page,
    "text": pages.read_text,
}

_KNOWN = "give RSS, Atom, JSON, JSON Lines, CSV, TSV, HTML or plain text"
_OTHER_FILES = {
    b"%PDF-": "a PDF file; save its text",
    b"PK\x03\x04": "a ZIP archive or an Office file; unpack it, or save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an Office file; save it as CSV or text",
    b"{\\rtf": "an RTF file; save it as plain text",
    b"\xfd7zXZ": "packed with xz; unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "packed with zstd; unpack it, or use gzip",
    b"BZh9": "packed with bzip2; unpack it, or use gzip",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), f"a picture; {_KNOWN}"),
}
_BY_SUFFIX: dict[str, Format] = {
    **dict.fromkeys((".rss", ".atom", ".rdf", ".xml"), "feed"),
    **dict.fromkeys((".jsonl", ".ndjson"), "json lines"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "page"),
    ".json": "json",
}
_PROLOG = re.compile(r"(?:\s++|<\?.*?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+", re.I | re.DOTALL)
_HTML = re.compile(
    r"html|head|body|meta|title|link|script|style|div|p|h[1-6]|article|section|main|table|span|br|b|a"
)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c\x1d\x1f]")
_OBJECT_LINE = re.compile(r'\{\s*".*\},?')


def format_of(content: Content) -> Format:
    """The suffix counts only where the content leaves a doubt."""
    for magic, what in _OTHER_FILES.items():
        if content.head_bytes.startswith(magic):
            raise Refusal("malformed", f"this is {what}")
    if content.head_bytes[257:262] == b"ustar" and b"\0" in content.head_bytes[:100]:
        raise Refusal("malformed", "this is a tar archive; unpack it")
    head = storable(content.head).strip()
    found = _markup_format(head) or _json_format(head, is_whole=len(content.head_bytes) < HEAD_BYTES)
    if found:
        return found
    controls, zeros = len(_CONTROL.findall(content.head)), content.head.count("\0")
    if controls > 3 + len(content.head) / 20 or zeros > 8 + len(content.head) / 3:
        content.check_size("the file", "max_source_bytes")
        raise Refusal("malformed", f"this is not text; {_KNOWN}, or name its --encoding")
    if head and tables.find_header(content):
        return "table"
    # A server may print a warning above its feed.
    if re.search(r"^<\?xml|<rss version=", head[:5000], re.MULTILINE) and feeds.ROOT.search(head):
        return "feed"
    return _BY_SUFFIX.get(content.suffix, "text")


def _markup_format(head: str) -> Format | None:
    prolog = _PROLOG.match(head)
    start = prolog.end() if prolog else 0
    root = re.match(r"<(?:\w+:)?([A-Za-z][\w.-]*)[\s/>]", head[start : start + 200])
    name = root[1].lower() if root else ""
    if name in ("rss", "feed", "rdf"):
        return "feed"
    if name == "opml":
        return "opml"
    if re.search(r"<!doctype html", head[:start], re.IGNORECASE) or _HTML.fullmatch(name):
        return "feed" if name in ("br", "b") and feeds.ROOT.search(head[:5000]) else "page"
    return "feed" if head.startswith(("<?xml", "<!DOCTYPE")) or f"</{name}>" in head.lower() else None


def _json_format(head: str, *, is_whole: bool) -> Format | None:
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    objects = sum(1 for line in lines if _OBJECT_LINE.fullmatch(line))
    if not re.match(r'\{\s*["}]|\[\s*(?:[\[{\]]|"[^\n]*"\s*[,\]])', head):
        return "json lines" if objects and 2 * objects >= len(lines) else None
    first = lines[0]
    if len(lines) == 1:
        return (
            "json" if first.startswith("[") or (is_whole and not objects and "[" in first) else "json lines"
        )
    is_open = first.endswith(("[", "{")) or (first.startswith("[") and not first.endswith("]"))
    return "json" if is_open or not (objects or lines[1].startswith("{")) else "json lines"
