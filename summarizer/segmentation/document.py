"""Gives each piece of a document its kind, from its wording and its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from compressor.syntax import count_words
from summarizer.segmentation import kinds, lexicon
from summarizer.segmentation.boundaries import split_sentences
from summarizer.segmentation.clauses import split_clauses
from summarizer.segmentation.lexicon import OPENERS, bare, has_stop, is_finite_verb
from summarizer.segmentation.paragraphs import split_paragraphs
from summarizer.types import Segment

_LONGEST_HEADING = 14
_LONGEST_HEADING_WITH_VERB = 9
_LONGEST_HEADLINE = 30
_LONGEST_FRAGMENT = 6
_LONGEST_SOURCE = 40
_BREAKS_OFF = ("...", "…", "[...]", "[…]")
_ITEM_NUMBER = re.compile(r"\d{1,2}\.")


def segment(text: str) -> list[Segment]:
    """Split plain text into sentences and other pieces, in order. Every visible character is kept."""
    paragraphs = split_paragraphs(text)
    spaced_stops = sum(paragraph.count(" .") for paragraph in paragraphs)
    reader = _Reader(
        is_cased=not text.islower(),
        is_tokenized=spaced_stops * 2 > text.count("."),
        is_one_paragraph=len(paragraphs) == 1,
        has_stops=any(map(has_stop, paragraphs)),
    )
    segments = [Segment(paragraphs[0], 0, "heading")] if _has_headline(paragraphs) else []
    first = len(segments)
    segments += [
        Segment(piece, number, kind)
        for number, paragraph in enumerate(paragraphs[first:], first)
        for piece, kind in reader.read(paragraph)
    ]
    # A feed's teaser breaks off in mid-sentence, and the rest might have changed its meaning.
    if segments and segments[-1].kind == "sentence" and segments[-1].text.endswith(_BREAKS_OFF):
        segments[-1] = replace(segments[-1], kind="fragment")
    return segments


def _has_headline(paragraphs: list[str]) -> bool:
    """A first line with no stop is one whatever its wording, if a byline or a date follows."""
    if len(paragraphs) < 2 or has_stop(paragraphs[0]) or kinds.standalone_kind(paragraphs[0]):
        return False
    is_short = count_words(paragraphs[0]) <= _LONGEST_HEADLINE
    return is_short and kinds.standalone_kind(paragraphs[1]) in ("byline", "date")


@dataclass
class _Reader:
    is_cased: bool
    is_tokenized: bool
    is_one_paragraph: bool
    has_stops: bool
    is_lead: bool = True  # until the first sentence
    in_sources: bool = False

    def read(self, paragraph: str) -> Iterator[tuple[str, str]]:
        if kind := self._whole_kind(paragraph):
            yield paragraph, kind
            return
        marker = kinds.list_marker(paragraph)
        for prefix, kind in (
            (marker, "list marker"),
            (kinds.speaker_label(paragraph), "speaker"),
            (kinds.dateline(paragraph, is_lead=self.is_lead), "dateline"),
        ):
            if prefix:
                yield prefix, kind
                paragraph = paragraph[len(prefix) :].lstrip()
                break
        sentences = list(split_sentences(paragraph, is_cased=self.is_cased))
        for sentence in sentences:
            kind = self._sentence_kind(sentence, is_alone=len(sentences) == 1)
            if kind == "sentence":
                self.is_lead = False
                if bullet := kinds.bullet(sentence):  # a list that lost its line breaks
                    yield bullet, "list marker"
                    sentence = sentence[len(bullet) :].lstrip()
                yield from ((clause, kind) for clause in split_clauses(sentence))
            else:
                yield sentence, kind

    def _whole_kind(self, paragraph: str) -> str | None:
        """The kind of a paragraph that is not to be split."""
        if kinds.opens_sources(paragraph):
            self.in_sources = True
            return "heading"
        marker = kinds.list_marker(paragraph)
        if (
            self.in_sources
            and count_words(paragraph) <= _LONGEST_SOURCE
            and (marker or _is_citation(paragraph))
        ):
            return "source"
        self.in_sources = False
        if marker and count_words(paragraph):
            item = paragraph[len(marker) :].lstrip()
            # An item in small letters completes the sentence that introduced the list.
            is_part = self.is_cased and item.lstrip(OPENERS)[:1].islower()
            has_sentence = has_stop(item) or ". " in item or self.is_one_paragraph
            has_sentence |= self._is_unstopped_prose(item.split()) and _has_main_verb(item)
            return None if has_sentence and not is_part else "list item"
        if not self.is_one_paragraph and kinds.is_captioned(paragraph):
            return "caption"
        kind = kinds.standalone_kind(paragraph)
        return kind if kind in ("date", "heading", "table row", "symbols") else None

    def _sentence_kind(self, sentence: str, *, is_alone: bool) -> str:
        if kind := kinds.standalone_kind(sentence):
            return kind
        if _ITEM_NUMBER.fullmatch(sentence):
            return "list marker"
        if kinds.is_foreign(sentence):
            return "other script"
        if is_alone and self.is_one_paragraph:
            return "sentence"  # someone who gives one line wants it shortened, with or without a stop
        if kinds.is_roster(sentence):
            return "list item"
        if self.is_cased and not self.is_lead and _lacks_its_start(sentence):
            return "fragment"
        words = count_words(sentence)
        # Some scrapers end every heading and link with a spaced full stop.
        has_false_stop = sentence.endswith(" .") and not sentence.endswith(". .") and not self.is_tokenized
        if has_stop(sentence) and not has_false_stop:
            return "sentence"
        body = sentence.rstrip(" .")
        if bare(body.rpartition(" ")[2]) in lexicon.REPORTING_VERBS and not body.endswith(":"):
            return "sentence"
        if not (has_false_stop or body.endswith(":")) and self._is_unstopped_prose(sentence.split()):
            return "sentence"
        if (is_alone or has_false_stop) and not body.endswith((":", ",", ";")):
            return "heading" if words <= _LONGEST_HEADING else "sentence"
        return "fragment" if words <= _LONGEST_FRAGMENT else "sentence"

    def _is_unstopped_prose(self, words: list[str]) -> bool:
        if not self.has_stops:
            return sum(map(str.islower, words)) * 2 > len(words) > 2
        return len(words) > _LONGEST_HEADING_WITH_VERB and any(map(is_finite_verb, words))


def _lacks_its_start(sentence: str) -> bool:
    """Whether it opens with a verb or conjunction in small letters, its subject lost with some markup."""
    first = sentence.partition(" ")[0]
    return (
        first.isalpha()
        and first.islower()
        and (is_finite_verb(first) or first in lexicon.DANGLING - lexicon.DETERMINERS)
    )


def _has_main_verb(item: str) -> bool:
    """A list often credits things "designed by" someone, with no verb but that participle."""
    pairs = pairwise([*item.split(), ""])
    return any(is_finite_verb(word) and "-" not in word and after != "by" for word, after in pairs)


def _is_citation(paragraph: str) -> bool:
    return not has_stop(paragraph) or any(mark in paragraph for mark in ('" —', "” —", '" -', "://"))
