"""What differs between a stored result and the same one computed again."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from compressor.types import Compression
from summarizer.types import Summary

_STORED_PRECISION = 1e-4  # of a token's salience and score
_NEURAL_PRECISION = 1e-2  # an encoder's last digits vary with the processor and the number of threads


class Difference(NamedTuple):
    subject: str
    stored: object
    now: object


def signature_changes(stored: str, now: str) -> list[Difference]:
    before, after = (dict(part.partition("=")[::2] for part in text.split("|")) for text in (stored, now))
    changed = (name for name in before | after if before.get(name) != after.get(name))
    return [Difference(name, before.get(name), after.get(name)) for name in changed]


def differences(stored: Summary, now: Summary, *, neural: bool = False) -> Iterator[Difference]:
    """Compares as much as is stored. Timings aside, each sentence gives its first difference."""
    found = False
    for position, (old, new) in enumerate(zip_longest(stored.sentences, now.sentences)):
        if not old or not new or old.source_text != new.source_text:
            yield Difference(f"sentence {position}, source", old and old.source_text, new and new.source_text)
            found = True
            break  # the later ones no longer line up
        if difference := sentence_difference(old, new, neural=neural):
            yield difference._replace(subject=f"sentence {position}, {difference.subject}")
            found = True
    if not found and stored.text != now.text:
        yield Difference("summary", stored.text, now.text)
    old_brief, new_brief = (result.brief.text if result.brief else None for result in (stored, now))
    if old_brief != new_brief:
        yield Difference("brief", old_brief, new_brief)
    elif stored.brief and now.brief and stored.brief.sentences != now.brief.sentences:
        yield Difference("brief's sources", stored.brief.sentences, now.brief.sentences)


def sentence_difference(stored: Compression, now: Compression, *, neural: bool = False) -> Difference | None:
    def differs(pair: Difference) -> bool:
        is_rough = neural and pair.subject.endswith(("score", "gap"))
        return not _agree(pair.stored, pair.now, _NEURAL_PRECISION if is_rough else _STORED_PRECISION)

    return next(filter(differs, _comparisons(stored, now)), None)


def _comparisons(stored: Compression, now: Compression) -> Iterator[Difference]:
    yield Difference("output", stored.text, now.text)
    yield Difference(
        "limits", *(s.length and f"{s.length.minimum} to {s.length.maximum} words" for s in (stored, now))
    )
    for name in ("status", "reason", "score", "gap"):
        yield Difference(name, getattr(stored, name), getattr(now, name))
    if not stored.tokens:
        return
    yield Difference("tokens", *([token.text for token in sentence.tokens] for sentence in (stored, now)))
    for position, (old, new) in enumerate(zip(stored.tokens, now.tokens, strict=True)):
        for name in ("kept", "reason", "salience", "score"):
            yield Difference(f"token {position} “{old.text}”, {name}", getattr(old, name), getattr(new, name))
    yield Difference("tree", list(stored.heads), list(now.heads))


def _agree(stored: object, now: object, precision: float) -> bool:
    if isinstance(stored, float) and isinstance(now, float):
        return math.isclose(stored, now, abs_tol=precision)
    return stored == now
