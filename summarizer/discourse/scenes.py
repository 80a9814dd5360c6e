"""Where a story turns to another time or matter, so that what follows is no longer about its news."""

import re
from collections.abc import Sequence

from compressor.parsing.conversion.words import REPORTING, TIMES
from compressor.syntax import Sentence
from summarizer.discourse.pronouns import Place, subject_of
from summarizer.segmentation.lexicon import MONTHS

ANY_MONTH = "|".join(sorted(map(str.title, MONTHS)))
_EARLIER_TIME = re.compile(
    rf"\b(?:(?:1[5-9]|20)\d\ds?|{ANY_MONTH}|(?i:ago|earlier|previously"
    r"|last (?:week|month|year|season|spring|summer|autumn|fall|winter)))\b"
)
_TURN = re.compile(
    r"(?:Elsewhere|Meanwhile|Separately|In (?:an? |the )?(?:(?:an)?other|separate|(?:un)?related))\b"
)
_COMPARING = frozenset({"from", "since", "than", "compared", "against"})  # "up from 3% in May"
_WHEN = frozenset({"when", "after", "before", "while"})


def scene_of(sentences: Sequence[Sentence], number: int) -> Place | None:
    """The word of the sentence before that sets the scene in which this one goes on, if the scene is new."""
    if number < 2:
        return None
    before, sentence = sentences[number - 1], sentences[number]
    if _is_next_step(sentence):
        return number - 1, before.root
    if _TURN.match(sentence.text) or has_own_time(sentence):
        return None
    is_turn = _TURN.match(before.text) is not None
    setting = before.root if is_turn else earlier_date(before, sentences[0])
    if setting is None:
        return None
    is_other_matter = is_turn or _has_determiner(before, subject_of(before), "a", "an", "another")
    goes_on = is_narration(sentence) or (is_other_matter and _takes_up(sentence, sentences[: number - 1]))
    return (number - 1, setting) if goes_on else None


def sets_earlier_time(sentence: Sentence, index: int) -> bool:
    """Whether a phrase dates a past event, as "at the 1998 games" or "when she left in May" does."""
    token = sentence.tokens[index]
    if token.relation not in ("obl", "advmod", "advcl") or not _is_past(sentence, token.head):
        return False
    phrase = _phrase(sentence, index)
    words = phrase.lower().split()
    if token.relation == "advcl" and _WHEN.isdisjoint(words):
        return False
    return _COMPARING.isdisjoint(words) and _EARLIER_TIME.search(phrase) is not None


def verb_tags(sentence: Sentence, head: int) -> set[str]:
    """Those of a predicate, its auxiliaries and its copula."""
    helpers = (at for at in sentence.children[head] if sentence.tokens[at].relation in ("aux", "cop"))
    return {sentence.tokens[at].xpos for at in (head, *helpers)}


def earlier_date(sentence: Sentence, opening: Sentence) -> int | None:
    """A time that the opening gives too, as in "profits fell in 2019", is that of the news."""
    of_the_news = set(_EARLIER_TIME.findall(opening.text))
    dates = (at for at in sentence.children[sentence.root] if sets_earlier_time(sentence, at))
    return next((at for at in dates if set(_EARLIER_TIME.findall(_phrase(sentence, at))) - of_the_news), None)


def _is_next_step(sentence: Sentence) -> bool:
    """As "she then left" is, even with its "then" cut; "if it rains, then" follows its own clause."""
    for token in sentence.tokens[: sentence.root]:
        if token.upos in ("VERB", "SCONJ"):
            return False
        if token.text.lower() == "then" and token.head == sentence.root:
            return True
    return False


def has_own_time(sentence: Sentence) -> bool:
    """The day on which something was said does not date it."""
    return not is_report(sentence) and any(
        sets_earlier_time(sentence, at)
        or (sentence.tokens[at].relation == "obl" and sentence.tokens[at].lemma.lower() in TIMES)
        for at in sentence.children[sentence.root]
    )


def is_narration(sentence: Sentence) -> bool:
    """What someone "said" was most likely said today, whatever came before."""
    return _is_past(sentence, sentence.root) and not is_report(sentence)


def _takes_up(sentence: Sentence, earlier: Sequence[Sentence]) -> bool:
    """Whether a sentence, or what it reports, has a definite subject that the earlier ones lack."""
    tokens, subject = sentence.tokens, subject_of(sentence)
    if is_report(sentence):
        clauses = (at for at in sentence.children[sentence.root] if tokens[at].relation == "ccomp")
        parts = (at for clause in clauses for at in sentence.children[clause])
        subject = next((at for at in parts if tokens[at].relation == "nsubj"), None)
    if subject is None or tokens[subject].upos != "NOUN":
        return False
    words = [at for at in sentence.children[subject] if tokens[at].relation in ("compound", "nummod")]
    known = {token.lemma.lower() for found in earlier for token in found.tokens}
    is_new = any(tokens[at].lemma.lower() not in known for at in (subject, *words))
    return is_new and _has_determiner(sentence, subject, "the", "all")


def is_report(sentence: Sentence) -> bool:
    return sentence.tokens[sentence.root].lemma in REPORTING


def _is_past(sentence: Sentence, head: int) -> bool:
    return "VBD" in verb_tags(sentence, head)


def _has_determiner(sentence: Sentence, noun: int | None, *words: str) -> bool:
    return noun is not None and any(
        sentence.tokens[at].text.lower() in words for at in sentence.children[noun]
    )


def _phrase(sentence: Sentence, top: int) -> str:
    return " ".join(sentence.tokens[at].text for at in sentence.subtrees[top])
