"""Splits a sentence that is too long to compress, where each part can stand alone."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from summarizer.segmentation import lexicon
from summarizer.segmentation.lexicon import CLOSERS, OPENERS, bare, is_finite_verb

MAX_TOKENS = 110

_TOKEN = re.compile(r"\w+(?:[.,]\d+)*|[^\w\s]")  # about as parsers count
_CONJUNCTIONS = frozenset(["and", "but", "yet", "so", "however", "meanwhile", "instead", "then"])
_CONDITIONS = frozenset(["if", "unless", "whether", "whereas"])
# What follows these may still be in their scope after a comma, and would read as a fact on its own.
_SCOPES = re.compile(r"that$|sa(?:id|ys?)$|told$|alleg|claim|accus|den(?:y|ie)|believ|accord|report|argu")
_LONGEST_SUBJECT = 8


def split_clauses(sentence: str) -> list[str]:
    parts = [sentence]
    for is_joint in (_is_semicolon, _is_coordination):
        parts = [piece for part in parts for piece in (_split(part, is_joint) if _is_long(part) else [part])]
    return parts


def _is_long(text: str) -> bool:
    return len(text) > MAX_TOKENS and len(_TOKEN.findall(text)) > MAX_TOKENS


def _is_semicolon(word: str, after: list[str], in_scope: bool) -> bool:
    return word.rstrip(CLOSERS).endswith(";")


def _is_coordination(word: str, after: list[str], in_scope: bool) -> bool:
    has_pause = word.endswith(",") or word in ("-", "--", "–", "—")
    is_joined = len(after) > 1 and after[0] in ("and", "but", "yet") and bare(after[1]) in lexicon.PRONOUNS
    return has_pause and is_joined and not in_scope


def _split(sentence: str, is_joint: Callable[[str, list[str], bool], bool]) -> Iterator[str]:
    words = sentence.split()
    start = depth = 0
    has_verb = in_scope = is_bound = False
    for index, word in enumerate(words):
        depth = max(0, depth + sum(map(word.count, "([")) - sum(map(word.count, ")]")))
        has_verb = has_verb or is_finite_verb(word)
        in_scope = in_scope or bool(_SCOPES.match(bare(word)))
        # A condition governs, and a colon introduces, all the clauses that follow.
        is_bound = is_bound or bare(word) in _CONDITIONS or word.endswith(":")
        after = words[index + 1 : index + 2 + _LONGEST_SUBJECT]
        if has_verb and not (depth or is_bound) and is_joint(word, after, in_scope) and _opens_clause(after):
            yield " ".join(words[start : index + 1])
            start, has_verb, in_scope = index + 1, False, False
    yield " ".join(words[start:])


def _opens_clause(words: list[str]) -> bool:
    """Whether the words begin with a subject and its finite verb."""
    if words and bare(words[0]) in _CONJUNCTIONS:
        words = words[1:]
    if len(words) < 2:
        return False
    first = bare(words[0])
    if first in lexicon.PRONOUNS:
        return True
    is_subject = first in lexicon.DETERMINERS or words[0].lstrip(OPENERS)[:1].isupper() or first.endswith("s")
    if not is_subject or first in lexicon.SUBORDINATORS or first in lexicon.FINITE_VERBS:
        return False
    clause = list(takewhile(lambda word: bare(word) not in lexicon.SUBORDINATORS, words))
    for index, word in enumerate(clause[1:], 1):
        if clause[index - 1].endswith((",", ";")):
            break
        # An -ed form may be a participle ("a school damaged by fire"), unless an object follows.
        has_object = index + 1 < len(clause) and bare(clause[index + 1]) in lexicon.DETERMINERS
        if is_finite_verb(word) and (has_object or not bare(word).endswith("ed")):
            return True
    return False
