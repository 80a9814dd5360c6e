"""One document: reading sources, cleaning, tf*idf, rate rules and summaries.

The names in `__all__` are Bluepencil's public Python interface. They load on first use, so that importing
this package stays quick.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "compress": "summarizer.api",
    "compress_tokens": "summarizer.api",
    "summarize": "summarizer.api",
    "Settings": "summarizer.settings",
    "Summary": "summarizer.types",
    "Brief": "summarizer.types",
    "Compression": "compressor.types",
    "BluepencilError": "compressor.errors",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
