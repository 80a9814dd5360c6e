"""The Python interface: what `bluepencil compress` and `bluepencil summarize` do, as functions."""

from collections.abc import Sequence
from functools import cache, lru_cache

from compressor.errors import InputError
from compressor.types import Compression, Length
from summarizer.pipeline import Summarizer, sources_of
from summarizer.salience import Idf, fit_idf
from summarizer.settings import Settings
from summarizer.types import Summary


def compress(text: str, *, settings: Settings | None = None) -> Summary:
    """Shorten every sentence of a text."""
    if not text.strip():
        raise InputError("there is no text to compress")
    summarizer = summarizer_for(settings or Settings())
    (document,) = summarizer.read_all([text], background_idf())
    return summarizer.summary_of(document)


def summarize(text: str, *, title: str | None = None, settings: Settings | None = None) -> Summary:
    """An article's summary, with its brief. The brief favours what the title mentions."""
    if not text.strip():
        raise InputError("there is no text to summarize")
    (summary,) = summarizer_for(settings or Settings()).summarize_all(
        [text], background_idf(), titles=[title]
    )
    return summary


def compress_tokens(
    tokens: Sequence[str], *, length: int | None = None, settings: Settings | None = None
) -> Compression:
    """Shorten one sentence that is already split. `length` asks for exactly that many tokens."""
    if isinstance(tokens, str):
        raise InputError("tokens is one string; give a list of tokens, or call compress() on the text")
    summarizer = summarizer_for(settings or Settings())
    (source,) = sources_of(summarizer.parser.parse_tokens([tokens]), [0], background_idf())
    return summarizer.compress(source, None if length is None else exact_length(length, len(tokens)))


def exact_length(length: int, tokens: int) -> Length:
    if not 1 <= length <= tokens:
        raise InputError(f"length is {length}; give from 1 to {tokens}, the number of tokens")
    return Length(length, length, "tokens")


@lru_cache(maxsize=8)
def summarizer_for(settings: Settings) -> Summarizer:
    return Summarizer(settings)


@cache
def background_idf() -> Idf:
    return fit_idf([])
