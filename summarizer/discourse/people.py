"""Finds who is named where, and which mentions give only a part of the name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from compressor.parsing.conversion.words import NAME_HEADS, PLACE_OPENERS, SURNAMES, TIMES, TITLES
from compressor.syntax import Sentence

_PARTICLES = frozenset({"al", "el", "bin", "van", "von", "de", "der", "da", "di", "la", "le"})
_CAPITAL = re.compile(r"(?:[a-z]{1,3}[-'’])?[A-ZÀ-ÞĀ-Ž]")  # also in "al-Masri"
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii"})


class Mention(NamedTuple):
    sentence: int
    tokens: range
    person: tuple[str, ...]  # the words of the full name
    is_full: bool


def find_mentions(sentences: Sequence[Sentence]) -> list[Mention]:
    """A word is part of a name if that is how the document first uses it. Each person's first is full."""
    mentions = []
    known: dict[str, tuple[str, ...]] = {}
    alone: set[str] = set()
    for number, sentence in enumerate(sentences):
        for span in _names(sentence, known):
            tokens = [sentence.tokens[index] for index in span]
            words = tuple(sentence.text[tokens[0].start : tokens[-1].end].split())
            is_flat = any(token.relation == "flat" for token in tokens)
            person = known.get(words[-1]) or known.get(tokens[-1].text)
            if person and words[0].lower() in _PARTICLES and words == person[1:]:  # "Di Maria"
                mentions.append(Mention(number, span, person, False))
            elif len(words) > 1 and _is_personal(words, is_flat) and (is_flat or not person):
                person = person if person and words[0] in person else words
                mentions.append(Mention(number, span, person, True))
                for part in {words[-1], tokens[-1].text, *words[:is_flat]} - alone:
                    known.setdefault(part, person)
            elif person:
                mentions.append(Mention(number, span, person, len(words) > 1 and words[-2] in person))
            elif len(words) == 1:
                alone.add(words[0])
    return mentions


def has_flat_part(sentence: Sentence, name: int) -> bool:
    """That is how the parser marks a person's full name."""
    return any(sentence.tokens[child].relation == "flat" for child in sentence.children[name])


def _names(sentence: Sentence, known: dict[str, tuple[str, ...]]) -> Iterator[range]:
    """Runs of capitalized words, less the titles before them."""
    tokens, start, stop = sentence.tokens, None, 0
    for index, token in enumerate(tokens):
        word = token.text.lower().rstrip(".")
        is_name = _CAPITAL.match(token.text) is not None and (
            token.upos == "PROPN" or token.relation in ("compound", "flat") or token.text in known
        )
        is_name &= not (word in TIMES and word.endswith("day") and word != "day")  # "in Leeds Tuesday"
        if start is not None and (word in _PARTICLES or _is_inner_hyphen(sentence, index)) and not is_name:
            continue
        if is_name and word not in _SUFFIXES and (word not in TITLES or token.relation == "flat"):
            start, stop = index if start is None else start, index + 1
        elif start is not None:
            if not (is_name and word in TITLES):  # "Oslo Police Chief" names no one
                yield range(start, stop)
            start = None
    if start is not None:
        yield range(start, stop)


def _is_inner_hyphen(sentence: Sentence, index: int) -> bool:
    return (
        sentence.tokens[index].text == "-" and sentence.tokens[index - 1].end == sentence.tokens[index].start
    )


def _is_personal(words: Sequence[str], is_flat: bool) -> bool:
    last = words[-1].lower().rstrip(".")
    if words[-1].isupper() or words[0].lower() in PLACE_OPENERS:
        return False
    return is_flat or last in SURNAMES or {last, last.removesuffix("s")}.isdisjoint(NAME_HEADS)
