"""Model-written highlights. A word of one is stored as the place of its stem among the article's terms."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from compressor.errors import InputError
from summarizer.briefs.stems import stems
from summarizer.training.labels import checked_lines, digest

_OTHER = "-"  # a word that the article lacks
_LINE = re.compile(r"[0-9a-f]{12}(?:\t(?:\d+|-)(?: (?:\d+|-))*)+\s*")

Highlights = Mapping[str, Sequence[str]]  # as they are stored, by the digest of their article


def line_of(article: str, highlights: Sequence[str]) -> str:
    places = {stem: str(at) for at, stem in reversed(list(enumerate(stems(article).split())))}
    stored = (" ".join(places.get(stem, _OTHER) for stem in stems(text).split()) for text in highlights)
    return "\t".join([digest(article), *stored])


def read_highlights(path: Path) -> Highlights:
    lines = checked_lines(path, _LINE, "a digest, and then highlights such as 0 1 - 17, each after a tab")
    return {key: stored for key, *stored in (line.rstrip().split("\t") for line in lines)}


def highlights_of(article: str, highlights: Highlights) -> list[str]:
    """Each as its stems."""
    known = {str(at): stem for at, stem in enumerate(stems(article).split())} | {_OTHER: _OTHER}
    try:
        return [" ".join(known[at] for at in text.split()) for text in highlights.get(digest(article), ())]
    except KeyError as error:
        raise InputError(f"the highlights of {digest(article)} name term {error}, which it lacks") from error
