"""Finds who is named where, and which mentions give only a part of the name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from compressor.parsing.conversion.words import (
    GIVEN_NAMES,
    NAME_HEADS,
    PLACE_OPENERS,
    REPORTING,
    SURNAMES,
    TIMES,
    TITLES,
)
from compressor.syntax import Sentence, has_child

_PARTICLES = frozenset({"al", "el", "bin", "van", "von", "de", "der", "da", "di", "la", "le"})
_CAPITAL = re.compile(r"(?:[a-z]{1,3}[-'’])?[A-ZÀ-ÞĀ-Ž]")  # also in "al-Masri"
_ARTICLE = re.compile(r"^[ae]l-", re.IGNORECASE)  # "al-Masri" is also "Masri"
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii"})
_HONOURS = frozenset(
    {"QC", "KC", "SC", "SAN", "MP", "MEP", "MSP", "MLA", "TD", "OBE", "CBE", "MBE", "MD", "PhD"}
)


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
    speakers = {name for sentence in sentences for name in _lone_speakers(sentence)}
    for number, sentence in enumerate(sentences):
        for span in _names(sentence, known, speakers):
            tokens = [sentence.tokens[index] for index in span]
            words = tuple(sentence.text[tokens[0].start : tokens[-1].end].split())
            is_flat = any(token.relation == "flat" for token in tokens)
            person = known.get(words[-1]) or known.get(tokens[-1].text)
            is_speaker = words[-1] in speakers
            is_speaker |= words[0] in speakers and "-" in words[-1]  # "Park Ji-hoon"
            if person and _is_long_surname(words, person):
                mentions.append(Mention(number, span, person, False))
            elif len(words) > 1 and _is_personal(words, is_flat or is_speaker) and (is_flat or not person):
                person = person if person and words[0] in person else words
                mentions.append(Mention(number, span, person, True))
                surname = _ARTICLE.sub("", words[-1])
                for part in {words[-1], surname, tokens[-1].text, *words[: is_flat or is_speaker]} - alone:
                    known.setdefault(part, person)
            elif person:
                mentions.append(Mention(number, span, person, len(words) > 1 and words[-2] in person))
            elif len(words) == 1:
                alone.add(words[0])
    return mentions


def _lone_speakers(sentence: Sentence) -> Iterator[str]:
    """The "King" of "King said" is a name, though the word is a title too."""
    for index, token in enumerate(sentence.tokens):
        is_bare = (token.upos, token.relation) == ("PROPN", "nsubj") and not sentence.children[index]
        if is_bare and token.text.istitle() and sentence.tokens[token.head].lemma in REPORTING:
            yield token.text


def _is_long_surname(words: tuple[str, ...], person: tuple[str, ...]) -> bool:
    """As "Di Maria" and "García Márquez" are."""
    ending = " ".join(person[-len(words) :]).lower()
    is_ending = 1 < len(words) < len(person) and " ".join(words).lower() == ending
    return is_ending and words[0].lower() not in GIVEN_NAMES and _is_personal(words, False)


def has_flat_part(sentence: Sentence, name: int) -> bool:
    """That is how the parser marks a person's full name."""
    return has_child(sentence, name, "flat")


def _names(sentence: Sentence, known: dict[str, tuple[str, ...]], speakers: set[str]) -> Iterator[range]:
    """Runs of capitalized words, less the titles before them."""
    tokens, start, stop = sentence.tokens, None, 0
    for index, token in enumerate(tokens):
        word = token.text.lower().rstrip(".")
        is_name = _CAPITAL.match(token.text) is not None and (
            token.upos == "PROPN" or token.relation in ("compound", "flat") or token.text in known
        )
        is_name &= not (word in TIMES and word.endswith("day") and word != "day")  # "in Leeds Tuesday"
        is_name &= not _is_honour(sentence, index)
        if start is not None and (word in _PARTICLES or _is_inner_hyphen(sentence, index)) and not is_name:
            continue
        is_surname = token.text in speakers and token.relation not in ("compound", "nmod")
        is_title = word in TITLES and token.relation != "flat" and not is_surname
        if is_name and word not in _SUFFIXES and not is_title:
            start, stop = index if start is None else start, index + 1
        elif start is not None:
            if not (is_name and word in TITLES):  # "Oslo Police Chief" names no one
                yield range(start, stop)
            start = None
    if start is not None:
        yield range(start, stop)


def _is_honour(sentence: Sentence, index: int) -> bool:
    """As in "Ann Lee MP", but not in "Leeds North MP Ann Lee"."""
    if sentence.tokens[index].text not in _HONOURS or index < 2:
        return False
    first, last, _, *after = (token.text for token in sentence.tokens[index - 2 : index + 2])
    is_place = last.lower() in NAME_HEADS or last.lower() in PLACE_OPENERS
    return first.istitle() and last.istitle() and not is_place and not any(map(str.istitle, after))


def _is_inner_hyphen(sentence: Sentence, index: int) -> bool:
    return (
        sentence.tokens[index].text == "-" and sentence.tokens[index - 1].end == sentence.tokens[index].start
    )


def _is_personal(words: Sequence[str], is_likely: bool) -> bool:
    last = words[-1].lower().rstrip(".")
    if words[-1].isupper() or words[0].lower() in PLACE_OPENERS:
        return False
    return is_likely or last in SURNAMES or {last, last.removesuffix("s")}.isdisjoint(NAME_HEADS)
