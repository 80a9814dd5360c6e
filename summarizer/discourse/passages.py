"""Where a paragraph sets a scene in one sentence, and goes on in it without saying so again."""

import re
from collections.abc import Sequence

from compressor.parsing.conversion.words import TIMES, word_set
from compressor.syntax import Sentence
from summarizer.discourse.pronouns import Place, subject_of
from summarizer.discourse.scenes import earlier_date, has_own_time, is_narration, is_report

_LONGEST_PASSAGE = 3  # sentences after the one that sets the scene
# What follows one of these is told as it has it, which need not be how it was.
_TELLINGS = word_set("scenario account caption plot storyline script tale rumour rumor myth legend")
_SUPPOSING = word_set("imagine suppose envisage envision picture")
_MOVES = word_set("rise fall jump drop climb slump grow shrink surge plunge soar slip decline increase reach")
_CASE = re.compile(r"\b(?:case against (?:him|her|them)|prosecution(?:['’]s)? case)\b")
_SUPPOSED_CASE = re.compile(r"(?:And |But |So )?[Ww]hat (?:happens )?(?:if|about)\b.*\?$")


def passage_of(sentences: Sequence[Sentence], paragraphs: Sequence[int], number: int) -> Place | None:
    """The word that sets the scene of a sentence. `paragraphs` has the paragraph of each."""
    sentence = sentences[number]
    if number > 1 and _SUPPOSED_CASE.match(sentences[number - 1].text) and not _has_name(sentence):
        return number - 1, sentences[number - 1].root
    # The first paragraph is the news, and all that there is of a text without paragraphs.
    if paragraphs[number] == paragraphs[0] or is_report(sentence):
        return None
    for at in range(number - 1, max(0, number - 1 - _LONGEST_PASSAGE), -1):
        before = sentences[at]
        if paragraphs[at] != paragraphs[number]:
            break
        if (frame := _frame(before)) is not None:
            return at, frame
        if has_own_time(sentence):
            continue
        if at == number - 1 and _is_bare_figure(sentence) and not _has_figure(before):
            return at, before.root
        if _has_name(sentence):  # it has most often returned to the news
            continue
        if is_narration(sentence) and (date := earlier_date(before, sentences[0])) is not None:
            return at, date
        if paragraphs[at - 1] != paragraphs[at] and _is_other_news(before, sentences[:at]):
            return at, before.root
    return None


def _frame(sentence: Sentence) -> int | None:
    """The word by which a sentence announces a story, as in "The scenario was grim"."""
    tokens, root = sentence.tokens, sentence.root
    if tokens[root].lemma.lower() in _SUPPOSING or _CASE.search(sentence.text):
        return root
    parts = (at for at in sentence.children[root] if tokens[at].relation in ("nsubj", "obj"))
    return next((at for at in parts if tokens[at].lemma in _TELLINGS), None)


def _is_bare_figure(sentence: Sentence) -> bool:
    """As "Sales fell 8%" is, which does not say whose or where."""
    subject = subject_of(sentence)
    is_bare = subject == 0 and sentence.tokens[0].upos == "NOUN" and not sentence.children[0]
    return is_bare and sentence.tokens[sentence.root].lemma in _MOVES and _has_figure(sentence)


def _is_other_news(sentence: Sentence, earlier: Sequence[Sentence]) -> bool:
    """As an item of a round-up is: it names something, and none of its nouns has come before."""
    subject = subject_of(sentence)
    if subject is None or sentence.tokens[subject].upos == "PRON" or is_report(sentence):
        return False
    return _has_name(sentence) and all(_nouns(sentence).isdisjoint(_nouns(other)) for other in earlier)


def _nouns(sentence: Sentence) -> set[str]:
    return {token.lemma.lower() for token in sentence.tokens if token.upos in ("NOUN", "PROPN")} - TIMES


def _has_name(sentence: Sentence) -> bool:
    return any(token.upos == "PROPN" and token.lemma.lower() not in TIMES for token in sentence.tokens)


def _has_figure(sentence: Sentence) -> bool:
    return any(map(str.isdigit, sentence.text))
