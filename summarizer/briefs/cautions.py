"""Cuts that a summary can afford and a brief cannot, since its reader has no other sentences to go by."""

import re
from collections.abc import Iterator
from itertools import pairwise

from compressor.compress import Source
from compressor.constraints.draft import FINITE
from compressor.parsing.conversion.words import REPORTING, TIMES
from compressor.problem import Constraint, Risks, requires
from compressor.surface import PAUSES, is_word
from compressor.syntax import ROOT, Sentence, has_child
from summarizer.discourse.scenes import ANY_MONTH, sets_earlier_time, verb_tags

_LONGEST_QUOTED_TERM = 4  # words
# These bonds are guesses from position, and give way where the judge sees little risk.
_GUESSES = frozenset({"conjunct", "relative-clause", "noun-phrase", "modifier", "verb-phrase"})
LITTLE_RISK = 0.12
_NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
_OTHER_TIME = re.compile(rf"(?:1\d|20)\d\ds?|{ANY_MONTH}|(?i:ago|last|next|earlier|later)")
_BEFORE_NOW = frozenset({"recently", "previously", "originally", "initially", "formerly"})


def cautions(source: Source, risks: Risks, most_risk: float = LITTLE_RISK) -> Iterator[Constraint]:
    sentence = source.sentence
    if not is_clause(sentence):  # the parse is probably wrong, so no constraint can be trusted
        yield from (requires("doubtful-parse", (), (index,)) for index in range(len(sentence)))
    for index, token in enumerate(sentence.tokens):
        name = _bond(sentence, index) if token.head != ROOT and token.upos != "PUNCT" else None
        if name and (name not in _GUESSES or risks.get(index, 1) > most_risk):
            yield requires(name, (token.head,), (index,))
    sayings = []
    for found in source.enclosures:
        mark = found.closer if found.opener is None else found.opener
        if found.is_quotation and mark is not None:
            words = [index for index in found.inside if is_word(sentence.tokens[index].text)]
            for left, right in pairwise([mark, *words, mark] if words else []):
                if left != right:
                    yield requires("whole-quotation", (left,), (right,))
            if len(words) > _LONGEST_QUOTED_TERM and sentence.tokens[sentence.root].lemma in REPORTING:
                sayings.append(words[0])
    if sayings:
        yield requires("what-was-said", (), sayings)


def _bond(sentence: Sentence, index: int) -> str | None:
    """Why a word must stay as long as its head does, if it must."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    phrase = [tokens[at] for at in sentence.subtrees[index]]
    low, high = sorted((index, token.head))
    between = [tokens[at] for at in sentence.children[token.head] if low < at < high]
    is_time = token.lemma.lower() in TIMES or (token.upos == "NUM" and token.relation != "nummod")
    if (is_time or token.upos in ("NUM", "ADV")) and any(_OTHER_TIME.fullmatch(word.text) for word in phrase):
        return "other-time"  # or an old event would read as today's news
    is_dated = sets_earlier_time(sentence, index) and not is_set_off(sentence, index)
    if is_dated or token.text.lower() in _BEFORE_NOW:
        return "other-time"
    if token.relation == "conj":
        if any(tokens[at].text == "but" for at in sentence.children[index]):
            return "contrast"  # the first half alone gives the wrong idea
        return "conjunct" if head.upos != "VERB" and not has_child(sentence, index, "nsubj", "cop") else None
    if is_set_off(sentence, index):
        return None
    if head.upos in _NOUNS and token.relation == "acl":
        return "relative-clause"
    if head.upos in _NOUNS and token.relation == "nmod" and not is_time:
        return None if any(other.relation == "nmod" for other in between) else "noun-phrase"
    if head.upos == "NOUN" and token.relation in ("amod", "compound"):
        if token.upos == "PROPN" and head.relation == "nsubj":
            return "modifier"  # it may be all that names "the agency"
        is_defining = has_child(sentence, token.head, "cop")  # "it is the national rail firm"
        return None if between and not is_defining else "modifier"
    if token.relation == "obl" and index > token.head and not is_time:
        is_first = not any(other.relation == "obl" and other.lemma.lower() not in TIMES for other in between)
        if is_first and not has_child(sentence, token.head, "ccomp", "xcomp"):
            return "verb-phrase"
    return None


def is_set_off(sentence: Sentence, index: int) -> bool:
    """Whether a comma, dash or bracket comes before a phrase that follows its head."""
    first = next(at for at in sentence.subtrees[index] if sentence.tokens[at].upos != "PUNCT")
    return index > sentence.tokens[index].head and sentence.tokens[first - 1].text in (*PAUSES, "(")


def is_clause(sentence: Sentence) -> bool:
    root = sentence.root
    is_finite = not FINITE.isdisjoint(verb_tags(sentence, root))
    return is_finite and has_child(sentence, root, "nsubj", "csubj", "expl")
