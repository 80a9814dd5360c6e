"""Which encoding a file is in. The bytes outrank what the file declares, which is often wrong."""

import codecs
import re

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_DECLARATION = re.compile(rb"""<(?:\?xml|meta)[^<>]{0,200}?(?:encoding|charset)\s*=\s*["']?([\w-]+)""", re.I)
_UNDECODED = re.compile(r"[\udc80-\udcff]")
_DECODED = re.compile(r"[^\x00-\x7f\udc80-\udcff]")
# Read as Windows-1252: an undefined byte, a run of accents, or a capital or sign in the midst of a word.
_NOT_WESTERN = re.compile(
    rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{4}|[a-z][\x82-\x84\x87-\x8e\xc0-\xd6\xd8-\xde]"
)
_GUESSES = ["cp1252", "mac-roman", "cp850", "cp1251", "koi8-r", "cp932", "gb18030", "big5", "euc-kr"]


def unicode_form(head: bytes, chosen: str | None) -> str:
    """UTF-8, unless a byte order mark, the user or the pattern of zero bytes says otherwise."""
    for mark, name in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return name
    if chosen and (name := codecs.lookup(chosen).name).startswith(("utf-16-", "utf-32-")):
        return name
    even, odd, pairs = head[0:2000:2].count(0), head[1:2000:2].count(0), len(head[:2000]) // 2
    if max(even, odd) > pairs / 2 and min(even, odd) < pairs / 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


class LegacyDecoder:
    """Decodes again the lines that were not UTF-8. Line by line, since files get joined and appended to."""

    def __init__(self, head: bytes, *, chosen: str | None, served_as: str | None) -> None:
        self._head = head
        found = _DECLARATION.search(head[:4096])
        declared = [_legacy(name) for name in (served_as, found and found[1].decode())]
        # Servers claim Latin-1 by default, so any other claim is the better one.
        declared.sort(key=lambda name: name == "cp1252")
        self._encoding = _legacy(chosen) or next(filter(None, declared), None)

    def mend(self, line: str) -> str:
        """`line` was read as UTF-8 with `errors="surrogateescape"`."""
        if line.isascii() or not (undecoded := _UNDECODED.subn("", line)[1]):
            return line
        if _DECODED.subn("", line)[1] > undecoded and self._encoding in (None, "cp1252"):  # stray bytes
            return _UNDECODED.sub(lambda byte: _bytes(byte[0]).decode("cp1252", "replace"), line)
        raw = _bytes(line)
        self._encoding = self._encoding or _guess(self._head, raw)
        return raw.decode(self._encoding, "replace")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _legacy(name: str | None) -> str | None:
    try:
        name = codecs.lookup(name or "utf-8").name
        if name.startswith("utf") or b"<a> \\n\xe9".decode(name, "replace")[:6] != "<a> \\n":
            return None
    except (LookupError, ValueError):
        return None
    return "cp1252" if name in ("ascii", "iso8859-1") else name  # as browsers do


def _guess(head: bytes, line: bytes) -> str:
    lines = [*head.splitlines()[:-1], line[:65536]]
    sample = b"\n".join(raw for raw in lines if _UNDECODED.search(raw.decode(errors="surrogateescape")))
    if not _NOT_WESTERN.search(sample):  # a detector has too little to go on in English with a few accents
        return "cp1252"
    import chardet

    return _legacy(chardet.detect(sample, include_encodings=_GUESSES)["encoding"]) or "cp1252"
