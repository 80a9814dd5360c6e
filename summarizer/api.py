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
    _check_text(text, "compress")
    summarizer = summarizer_for(settings or Settings())
    (document,) = summarizer.read_all([text], background_idf())
    return summarizer.summary_of(document)


def summarize(text: str, *, title: str | None = None, settings: Settings | None = None) -> Summary:
    """An article's summary, with its brief. The brief favours what the title mentions."""
    _check_text(text, "summarize")
    if title and not isinstance(title, str):
        raise InputError(f"title is {title!r}; give a string or None")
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
    for position, token in enumerate(tokens, 1):
        if not isinstance(token, str):
            raise InputError(f"token {position} is {token!r}; give a string")
    summarizer = summarizer_for(settings or Settings())
    (source,) = sources_of(summarizer.parser.parse_tokens([tokens]), [0], background_idf())
    return summarizer.compress(source, None if length is None else exact_length(length, len(tokens)))


def _check_text(text: str, action: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"the text to {action} is of type {type(text).__name__}; give a string")
    if not text.strip():
        raise InputError(f"there is no text to {action}")


def exact_length(length: int, tokens: int) -> Length:
    if length not in range(1, tokens + 1):
        raise InputError(f"length is {length!r}; give from 1 to {tokens}, the number of tokens")
    return Length(int(length), int(length), "tokens")


@lru_cache(maxsize=8)
def summarizer_for(settings: Settings) -> Summarizer:
    return Summarizer(settings)


@cache
def background_idf() -> Idf:
    return fit_idf([])
