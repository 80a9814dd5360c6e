"""Cuts that a summary can afford and a brief cannot, since its reader has no other sentences to go by."""

import re
from collections.abc import Iterator
from itertools import pairwise

from compressor.compress import Source
from compressor.constraints.draft import FINITE
from compressor.parsing.conversion.words import REPORTING, TIMES
from compressor.problem import Constraint, requires
from compressor.surface import PAUSES, is_word
from compressor.syntax import ROOT, Sentence

_LONGEST_QUOTED_TERM = 4  # words
_CORE_DEPTH = 1  # a verb's phrases, and theirs
_CLAUSES = ("root", "ccomp", "xcomp")
_NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_OTHER_TIME = re.compile(rf"(?:1\d|20)\d\ds?|{_MONTHS}|(?i:ago|last|next|earlier|later)")


def cautions(source: Source, *, is_opening: bool) -> Iterator[Constraint]:
    sentence = source.sentence
    if not is_clause(sentence):  # the parse is probably wrong, so no constraint can be trusted
        yield from (requires("doubtful-parse", (), (index,)) for index in range(len(sentence)))
    for index, token in enumerate(sentence.tokens):
        if token.head == ROOT or token.upos == "PUNCT":
            continue
        depth = sum(sentence.tokens[at].relation not in _CLAUSES for at in sentence.ancestors[index])
        is_all_it_has = token.relation == "obl" and not _has(sentence, token.head, "obj")
        is_core = (is_opening or is_all_it_has) and depth <= _CORE_DEPTH
        if name := _bond(sentence, index) or (is_core and _bond_of_the_news(sentence, index)):
            yield requires(name, (token.head,), (index,))
    for found in source.enclosures:
        if found.is_quotation and found.opener is not None:
            words = [index for index in found.inside if is_word(sentence.tokens[index].text)]
            for left, right in pairwise([found.opener, *words, found.opener] if words else []):
                if left != right:
                    yield requires("whole-quotation", (left,), (right,))
            if len(words) > _LONGEST_QUOTED_TERM and sentence.tokens[sentence.root].lemma in REPORTING:
                yield requires("what-was-said", (), words[:1])


def _bond(sentence: Sentence, index: int) -> str | None:
    """Why a word must stay as long as its head does, if it must."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    phrase = [tokens[at] for at in sentence.subtrees[index]]
    may_date = token.lemma.lower() in TIMES or token.upos in ("NUM", "ADV")
    if may_date and any(_OTHER_TIME.fullmatch(word.text) for word in phrase):
        return "other-time"  # or an old event would read as today's news
    if token.relation == "conj":
        if any(tokens[at].text == "but" for at in sentence.children[index]):
            return "contrast"  # the first half alone gives the wrong idea
        return "conjunct" if head.upos != "VERB" and not _has(sentence, index, "nsubj", "cop") else None
    if (token.upos, token.relation, head.upos, head.relation) == ("PROPN", "compound", "NOUN", "nsubj"):
        return "modifier"  # it may be all that names "the agency"
    return None


def _bond_of_the_news(sentence: Sentence, index: int) -> str | None:
    """An opening sentence tells the news, and the first phrase after a word is most often part of that."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    if is_set_off(sentence, index):
        return None
    if head.upos in _NOUNS and token.relation == "acl":
        return "relative-clause"
    if index < token.head or token.lemma.lower() in TIMES or token.upos == "NUM":
        return None
    between = [tokens[at] for at in sentence.children[token.head] if token.head < at < index]
    if head.upos in _NOUNS and token.relation == "nmod":
        return None if any(other.relation == "nmod" for other in between) else "noun-phrase"
    if token.relation == "obl":
        is_first = not any(other.relation == "obl" and other.lemma.lower() not in TIMES for other in between)
        if is_first and not _has(sentence, token.head, "ccomp", "xcomp"):
            return "verb-phrase"
    return None


def _has(sentence: Sentence, index: int, *relations: str) -> bool:
    return any(sentence.tokens[child].relation in relations for child in sentence.children[index])


def is_set_off(sentence: Sentence, index: int) -> bool:
    """Whether a comma, dash or bracket comes before a phrase that follows its head."""
    first = next(at for at in sentence.subtrees[index] if sentence.tokens[at].upos != "PUNCT")
    return index > sentence.tokens[index].head and sentence.tokens[first - 1].text in (*PAUSES, "(")


def is_clause(sentence: Sentence) -> bool:
    root = sentence.root
    verbs = [root, *(c for c in sentence.children[root] if sentence.tokens[c].relation in ("aux", "cop"))]
    is_finite = any(sentence.tokens[verb].xpos in FINITE for verb in verbs)
    return is_finite and _has(sentence, root, "nsubj", "csubj", "expl")
