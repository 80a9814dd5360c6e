"""Reads the text that a command is piped."""

import codecs
import sys


def read_standard_input() -> str:
    """UTF-8, or UTF-16 with its mark. Other bytes become lone surrogates, for the caller to report."""
    data = sys.stdin.buffer.read()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16", "replace") if is_utf16 else data.decode("utf-8-sig", "surrogateescape")
