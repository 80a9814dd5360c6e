"""Plain text that any database can hold."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufeff\ufffe\uffff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_MOJIBAKE = re.compile("â€|â\x80|[ÂÃ][\x80-\xbf]")  # UTF-8 that an earlier program took for Windows-1252
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def storable(text: str) -> str:
    """Without the control characters and lone surrogates that databases refuse."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", _COLOUR_CODE.sub("", text)))


def plain_text(text: str) -> str:
    if _MOJIBAKE.search(text):
        import ftfy

        text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
    return storable(text).replace("\r\n", "\n").replace("\r", "\n").strip()


def one_line(text: str | None) -> str | None:
    return " ".join(storable(text or "").split()) or None


def has_words(text: str) -> bool:
    return _LETTER_OR_DIGIT.search(text) is not None


def is_larger(text: str, limit: int) -> bool:
    """Whether the text takes more than `limit` bytes in UTF-8."""
    return len(text) > limit or (4 * len(text) > limit and len(text.encode(errors="replace")) > limit)
