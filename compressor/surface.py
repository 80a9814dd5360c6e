"""Cuts the output's text from the source's own characters."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from compressor.enclosures import Enclosure
from compressor.syntax import Sentence

ELLIPSIS = "…"
PAUSES = frozenset({",", ";", ":", "-", "--", "---", "–", "—"})
_STOP = re.compile(r"[.!?…]+")
_HAS_ELLIPSIS = re.compile(r"\.\.\.|…")
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|oui|u[bcfkrstv][aeiou]|uni(?![dmn])|unanim|ukr|uganda)[aeiou]|hour|heir|hono|honest"
    r"|8|1[18](?:\d\d)?(?:,\d{3})*(?!,?\d)",
    re.IGNORECASE,
)
_INITIALS = re.compile(r"[A-Z](?![a-z])(?![A-Z]*[AEIOU][A-Z]{2})(?![AEIOU][A-Z]{2})")
_SPELLED_OUT = re.compile(r"[A-Z]\b|[^\WAEIOUY]+\b|(?:FBI|US|UN|EU|UK)\b")  # where all words are in capitals


def is_word(text: str) -> bool:
    return text.isalnum() or any(map(str.isalnum, text))


def final_stop(sentence: Sentence) -> int | None:
    """The token that ends the sentence, closing marks aside."""
    for index in reversed(range(len(sentence))):
        if _STOP.fullmatch(sentence.tokens[index].text):
            return index
        if is_word(sentence.tokens[index].text):
            break
    return None


def render(sentence: Sentence, keep: Sequence[bool], enclosures: Sequence[Enclosure] = ()) -> str:
    if all(keep):
        return sentence.text
    tokens = sentence.tokens
    openers = {found.opener for found in enclosures if found.opener != found.closer}
    closers = {found.closer for found in enclosures}
    stop = final_stop(sentence)
    shown = _without_stray_pauses(sentence, keep, openers, stop)
    words = [index for index in shown if is_word(tokens[index].text)]
    if not words:
        return "".join(tokens[index].text for index in shown)

    texts = {index: tokens[index].text for index in shown}
    for article, following in pairwise(words):
        is_article = texts[article].lower() in ("a", "an") and tokens[article].upos == "DET"
        if is_article and not all(keep[article:following]):
            rest = sentence.text[tokens[following].start :]
            texts[article] = _article(texts[article], rest, in_capitals=sentence.text.isupper())
    for index in _new_first_words(sentence, words, enclosures):
        if texts[index].split("-")[0].islower():
            texts[index] = texts[index][0].upper() + texts[index][1:]
    if stop is not None and any(stop in found.inside and _is_dropped(found, keep) for found in enclosures):
        texts[stop] = "."  # the question or cry was the quotation's
    before, after = _ellipses(sentence, words, shown, enclosures)

    text, previous = "", None
    for index in shown:
        if previous is not None and _spaced(sentence, previous, index, openers, closers):
            text += " "
        if index == stop and texts[index] == "." and previous != index - 1 and _ends_itself(text):
            continue
        text += (ELLIPSIS + " ") * (index in before) + texts[index] + (" " + ELLIPSIS) * (index in after)
        previous = index
    # A last word such as "U.S." held the full stop.
    lost_stop = stop is None and sentence.text.rstrip("\"'”’)").endswith(".") and not _ends_itself(text)
    return text.rstrip() + "." * lost_stop


def _new_first_words(
    sentence: Sentence, words: Sequence[int], enclosures: Sequence[Enclosure]
) -> Iterator[int]:
    """Those that a cut has put at the start of the sentence, of a quoted one, or of one after a colon."""
    tokens = sentence.tokens
    if any(is_word(token.text) for token in tokens[: words[0]]):
        yield words[0]
    ends = {found.opener: found.inside.stop for found in enclosures if found.is_quotation}
    for before, word in pairwise(words):
        for mark in range(before + 1, word - 1):
            first, is_quoted = tokens[mark + 1], word < ends.get(mark, 0)
            is_speech = is_quoted and tokens[mark - 1].text in (",", ":")
            is_name = first.upos in ("PROPN", "ADJ") or first.text == "I"
            is_announced = is_quoted or (mark == before + 1 and tokens[mark].text == ":")
            if first.text[0].isupper() and (is_speech or (is_announced and not is_name)):
                yield word


def _is_dropped(enclosure: Enclosure, keep: Sequence[bool]) -> bool:
    return enclosure.closer is not None and not keep[enclosure.closer]


def _ends_itself(text: str) -> bool:
    return text.rstrip("\"'”’").endswith((".", "!", "?"))


def _without_stray_pauses(
    sentence: Sentence, keep: Sequence[bool], openers: set[int | None], stop: int | None
) -> list[int]:
    """The tokens to print. A cut can leave a comma or dash at an edge, or next to another."""
    shown: list[int] = []
    pause = None  # the one printed since the last word
    has_word = False
    for index, token in enumerate(sentence.tokens):
        if not keep[index] and index != stop:
            continue
        if token.text in PAUSES or index == stop:
            if pause is not None and not all(keep[pause : index + 1]):
                if token.text == ",":
                    continue
                shown.remove(pause)
                pause = None
            if index != stop:
                if (not has_word or shown[-1] in openers) and index > 0 and not keep[index - 1]:
                    continue
                pause = index
        elif is_word(token.text):
            pause, has_word = None, True
        shown.append(index)
    if pause is not None and not all(keep[pause:]):
        shown.remove(pause)
    return shown


def _spaced(
    sentence: Sentence, left: int, right: int, openers: set[int | None], closers: set[int | None]
) -> bool:
    tokens = sentence.tokens
    space_before, space_after = (
        tokens[right - 1].end < tokens[right].start,
        tokens[left].end < tokens[left + 1].start,
    )
    if right == left + 1:
        return space_before
    text = tokens[right].text
    if not is_word(text) and (right in closers or text[0] in ",;:.!?…"):
        return space_before and " ." in sentence.text[-4:]  # only text that came as tokens is spaced so
    if left in openers and not is_word(tokens[left].text):
        return space_after
    return space_before or space_after or is_word(text)


def _article(article: str, following: str, *, in_capitals: bool) -> str:
    by_letter = (_SPELLED_OUT if in_capitals else _INITIALS).match(following)
    takes_an = following[0] in "AEFHILMNORSX" if by_letter else bool(_VOWEL_SOUND.match(following))
    return article[0] + ("N" if in_capitals or article == "AN" else "n") * takes_an


def _before_its_speaker(sentence: Sentence, quotation: Enclosure, enclosures: Sequence[Enclosure]) -> range:
    """The first part of one that goes on in mid-sentence, as in '"It is," she said, "too late."'."""
    tokens, opener = sentence.tokens, quotation.opener
    if opener and quotation.inside and tokens[opener - 1].text == "," and tokens[opener + 1].text.islower():
        for found in reversed(enclosures):
            if found.kind == quotation.kind and found.closer and found.closer < opener:
                is_parted = any(token.upos == "VERB" for token in tokens[found.closer : opener])
                return found.inside if is_parted else range(0)
    return range(0)


def _ellipses(
    sentence: Sentence, words: Sequence[int], shown: Sequence[int], enclosures: Sequence[Enclosure]
) -> tuple[set[int], set[int]]:
    """The tokens that an ellipsis precedes, and those that one follows."""
    before: set[int] = set()
    after: set[int] = set()
    tokens, printed, closers = sentence.tokens, set(words), {found.closer for found in enclosures}
    for quotation in (found for found in enclosures if found.is_quotation):
        previous, cut, began_earlier = None, None, quotation.opener is None or quotation.is_reopened
        spoken = (*_before_its_speaker(sentence, quotation, enclosures), *quotation.inside)
        for index in (index for index in spoken if is_word(tokens[index].text)):
            if index not in printed:
                cut = index
                continue
            if cut is not None and (previous is not None or began_earlier):
                # It goes where the cut was, which is outside any "$" or inner quotation mark.
                place = next(at for at in shown if at > cut and tokens[at].text not in PAUSES)
                between = (tokens[at].text for at in shown if (previous or 0) < at < index)
                is_marked = _HAS_ELLIPSIS.search("".join(between))
                if not is_marked and place in closers and previous is not None:
                    after.add(previous)  # an inner quotation lost its end
                elif not is_marked:
                    before.add(place)
            previous, cut = index, None
        if cut is not None and previous is not None and quotation.closer is None:
            after.add(max(at for at in shown if at < cut and tokens[at].text not in PAUSES))
    return before, after
