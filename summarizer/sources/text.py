"""From bytes and markup to plain text that any database can hold."""

import codecs
import re
from html.parser import HTMLParser

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ufeff]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_BLOCKS = re.compile(r"p|div|br|hr|h[1-6]|[uod]l|li|d[td]|tr|table|blockquote|pre|section|article")
_NOT_PROSE = {"script", "style", "figure", "figcaption", "noscript"}


def encoding_of(start: bytes) -> str:
    """UTF-8, unless a byte order mark says otherwise."""
    return next((name for mark, name in _BYTE_ORDER_MARKS if start.startswith(mark)), "utf-8-sig")


def has_undecoded_bytes(text: str) -> bool:
    """For text read with `errors="surrogateescape"`."""
    return _SURROGATE.search(text) is not None


def storable(text: str) -> str:
    """Without the control characters and lone surrogates that databases refuse."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", text))


def plain_text(text: str) -> str:
    return storable(text).replace("\r\n", "\n").replace("\r", "\n").strip()


def one_line(text: str | None) -> str | None:
    return " ".join(storable(text or "").split()) or None


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[list[str]] = [[]]
        self.skipping: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _NOT_PROSE:
            self.skipping.append(tag)
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self.skipping:
            del self.skipping[self.skipping.index(tag) :]
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self.skipping:
            self.paragraphs[-1].append(data)

    def _separate(self, tag: str) -> None:
        if _BLOCKS.fullmatch(tag):
            self.paragraphs.append([])
        elif tag in ("td", "th"):
            self.paragraphs[-1].append(" ")


def html_to_text(html: str) -> str:
    if "<" not in html:  # plain text in a field that allows HTML: its blank lines are its paragraphs
        html = re.sub(r"\n\s*\n", "<p>", html)
    parser = _Paragraphs()
    parser.feed(html)
    parser.close()
    return "\n\n".join(filter(None, (one_line("".join(parts)) for parts in parser.paragraphs)))
