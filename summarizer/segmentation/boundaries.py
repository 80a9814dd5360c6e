"""Finds the sentences of one paragraph. Each decision looks at a few words only."""

import re
from collections.abc import Iterator
from itertools import takewhile

from summarizer.segmentation import lexicon
from summarizer.segmentation.lexicon import (
    CLOSERS,
    OPENERS,
    bare,
    has_stop,
    is_abbreviation,
    is_finite_verb,
    is_starter,
    quote_state,
    stem_of,
)
from summarizer.segmentation.spaces import restore_spaces

_LOCAL_TIME = re.compile(r"(?:[A-Z][a-z]+ ){1,3}[Tt]ime\b")  # "New Zealand time"
_TAG = re.compile(rf"{lexicon.WEB_ADDRESS}|{lexicon.FOOTNOTE}")  # after a stop, it is part of no sentence
_BRACKET = re.compile(r"[()\[\]]")
_NICKNAME = re.compile(r"""["“][A-Z]\w+(?: [A-Z]\w+){0,2}["”] [A-Z][a-z]""")
_GLOSS_IN_MID_SENTENCE = re.compile(r"\([^().!?]+\),? [a-z]{2,} ")  # after "Zandor Kft.", on no list
# "$7. 2 million": a sentence that ended at the stop would report another sum.
_SPACED_DECIMAL = re.compile(
    r"\W*[$£€¥]\d{1,3}\. \d{1,2}(?:m|bn| (?:m|b|tr)illion)\b|\d{1,2}\. \d(?:%| per ?cent)"
)
_LONGEST_ASIDE = 40


def split_sentences(paragraph: str, *, is_cased: bool = True) -> Iterator[str]:
    """`is_cased` is False for a text without capitals, where a small letter can begin a sentence."""
    words = list(restore_spaces(paragraph.split()))
    asides = _inside_asides(words)
    start, is_quoted, stop = 0, False, None
    for index, word in enumerate(words):
        is_quoted = quote_state(word, is_quoted)
        if has_stop(word):
            stop = index
        elif word.strip(CLOSERS):
            stop = None
        if start == index > 0 and _is_tag(words[index : index + 2]):
            yield word
            start, stop = index + 1, None
        if stop is None or index + 1 == len(words) or index in asides:
            continue
        following = words[index + 1]
        if _is_loose_closer(following, is_quoted):
            continue
        # A sentence's last word, with any closing marks that stand apart from it.
        last = "".join(words[stop : min(index, stop + 3) + 1])
        before = words[max(start, stop - 12) : stop]
        after = words[index + 1 : index + 7]
        if (_is_tag(after) and not is_abbreviation(last)) or _ends_sentence(before, last, after, is_cased):
            yield " ".join(words[start : index + 1])
            start = index + 1
        stop = None
    if words[start:]:
        yield " ".join(words[start:])


def _is_tag(words: list[str]) -> bool:
    """Whether the first is an address or a footnote's mark that no sentence goes on from."""
    goes_on = any(word.isalpha() and word.islower() for word in words[1:2])
    return bool(_TAG.fullmatch(words[0])) and not goes_on


def _ends_sentence(before: list[str], last: str, after: list[str], is_cased: bool) -> bool:
    core = last.rstrip(CLOSERS)
    following = after[0].lstrip(OPENERS + "-–—") or (after[1].lstrip(OPENERS) if len(after) > 1 else "")
    if following.startswith(("...", "…")) and after[0][0] in OPENERS:
        # An omission belongs to the quotation that it opens, or to the sentence after it.
        return len(after) == 1 or after[0][0] not in "([" or after[1][0].isupper()
    if not following or following[0] in ".,;:!?…":
        return False
    is_lower = following[0].islower() and following[:4].islower()  # "eBay" and "al-Shabab" can begin one
    if is_lower and (is_cased or core != last):
        return False
    if core.endswith(("..", "…")) or (core == "." and before[-1:] == ["."]):
        if not before or (last != core and last[len(core)] in ")]"):
            return False
        return last != core or (is_starter(following) and bare(following) != "i")
    if not core.endswith("."):
        if core.lstrip(OPENERS).lower() in lexicon.NAMES_WITH_MARKS and before:
            return is_starter(following)
        return last == core or not _is_attribution(before, after)
    if last != core:
        if last[-1] in '"”' and _is_bare_attribution(after):
            return False
        return not is_abbreviation(core) or last[-1] not in ")]" or is_starter(following)
    return _stop_ends_sentence(before, core, after, following)


def _stop_ends_sentence(before: list[str], word: str, after: list[str], following: str) -> bool:
    next_word = after[0]
    stem = stem_of(word)
    lower = stem.lower()
    if word[0].isupper() and _GLOSS_IN_MID_SENTENCE.match(" ".join(after)):
        return False
    if lower in lexicon.BEFORE_NUMBERS and following[0].isdigit():
        return False
    if _SPACED_DECIMAL.match(" ".join([word, *after[:2]])):
        return False
    if lower in lexicon.BEFORE_RANKS and bare(following) in lexicon.TITLES:
        return False
    if lower in lexicon.OFTEN_FINAL:
        name = bare(following)
        is_time = name in lexicon.WEEKDAYS | lexicon.MONTHS | lexicon.TIME_ZONES or is_abbreviation(following)
        is_time |= bool(_LOCAL_TIME.match(" ".join(after)))
        is_name = following[0].isupper() and not following.isupper() and next_word[0] != "(" and not is_time
        opens_with_time = (
            len(before) < 5 and bool(before) and bare(before[0]) in ("at", "by", "around", "about")
        )
        return (is_starter(following) or is_name) and not opens_with_time
    if stem.istitle() and _is_named_speaker(after):
        return False  # the word is a title that no list has
    if not is_abbreviation(word):
        return not (len(stem) == 1 and stem.isalpha() and following[0].islower())
    previous = bare(before[-1]) if before else ""
    if stem == "I" and before and before[-1].islower() and following[1:2] != ".":
        return True
    if len(stem) == 1 and previous in lexicon.BEFORE_LETTERS:
        return True
    if not before or (lower in lexicon.NEVER_FINAL and stem != "V"):
        return False
    if lower in lexicon.TITLES or len(stem) == 1:
        # "An", "He" and "So" are names too, and a title after a small word is waiting for its name.
        return is_starter(following) and (
            before[-1][0].isupper() or len(stem) == 1 or len(bare(following)) > 2
        )
    if _is_nickname(after):
        return False
    if is_starter(following) or (next_word[0] in '"“' and following[0].isupper()):
        return True
    # "U.S." mostly begins a name, but "Inc.", "Jr." and a state after its city mostly end one.
    ends_name = lower in lexicon.ABBREVIATIONS or before[-1].endswith(",")
    return ends_name and "u." not in lower and _stands_between_clauses(before, after)


def _is_nickname(after: list[str]) -> bool:
    """As after the initials in `J.P. "Skip" Ortiz`."""
    return bool(_NICKNAME.match(" ".join(after[:4]))) and not is_starter(after[1])


def _stands_between_clauses(before: list[str], after: list[str]) -> bool:
    verbs = [bare(word) for word in before if is_finite_verb(word)]
    is_complete = bool(verbs) and verbs[-1] not in lexicon.REPORTING_VERBS
    is_name = after[0].isalpha() and after[0].istitle()
    return is_complete and is_name and len(after) > 1 and is_finite_verb(after[1])


def _is_attribution(before: list[str], after: list[str]) -> bool:
    """Whether a quoted question or cry runs on into who said it, as in `"Why?" Lee asked.`"""
    if after[0][0] in OPENERS:
        return False
    if bare(after[0]) in lexicon.WEEKDAYS:
        return True
    if any(bare(word) in lexicon.REPORTING_VERBS for word in before):
        return False
    for index, word in enumerate(after):
        if bare(word) in lexicon.REPORTING_VERBS:
            return not is_starter(after[0]) or after[0].isupper() or (index < 3 and has_stop(word))
        if has_stop(word) and not is_abbreviation(word):
            break
    return False


def _is_bare_attribution(after: list[str]) -> bool:
    """Whether all that follows is "Lee said.", the quotation having a full stop in place of its comma."""
    end = next((index for index, word in enumerate(after[:4]) if has_stop(word)), 0)
    return end > 0 and after[0][0] not in OPENERS and after[end].lower() in ("said.", "says.", "added.")


def _is_named_speaker(after: list[str]) -> bool:
    """Whether all that follows is "Ada Voss said.", or that "on Monday", which is no sentence."""
    name = list(takewhile(lambda word: word[0].isupper() and word.isalpha(), after[:3]))
    verb, *rest = after[len(name) :] or [""]
    days = [word for word in rest[:2] if word != "on"][:1]
    ends = has_stop(verb) or any(bare(day) in lexicon.WEEKDAYS and has_stop(day) for day in days)
    return bool(name) and not is_starter(name[0]) and bare(verb) in lexicon.VERBS_OF_CLAIMING and ends


def _is_loose_closer(word: str, is_quoted: bool) -> bool:
    return not word.strip(CLOSERS) and (is_quoted or word != '"')


def _inside_asides(words: list[str]) -> set[int]:
    """The words after which a short bracketed aside goes on. Splitting there would unpair its brackets."""
    inside: set[int] = set()
    opened: list[int] = []
    for index, word in enumerate(words):
        for mark in _BRACKET.findall(word):
            if mark in "([":
                opened.append(index)
            elif opened and index - (start := opened.pop()) <= _LONGEST_ASIDE:
                inside.update(range(start, index))
    return inside
