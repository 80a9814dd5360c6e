"""The baseline of Thadani and McKeown: the significance model of Clarke and Lapata (2008)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from compressor.enclosures import find_enclosures
from compressor.evidence import Evidence
from compressor.models.relations import clause_depths, is_verb, label
from compressor.models.storage import ModelFile
from compressor.problem import Constraint, Problem, Terms, requires
from compressor.surface import is_word
from compressor.syntax import ROOT, Sentence

KIND = "cl08"

_TOPIC_WORDS = frozenset({"NOUN", "PROPN", "VERB"})
_MODIFIERS = frozenset(
    {"amod", "advmod", "nummod", "compound", "flat", "nmod", "obl", "appos", "det", "aux", "fixed"}
)
_TIED = {
    "neg": "negation",
    "nmod:poss": "possessive",
    **dict.fromkeys(("nsubj", "csubj", "expl", "obj", "iobj", "cop"), "argument"),
    **dict.fromkeys(("case", "mark"), "preposition"),
}


@dataclass(frozen=True)
class SignificanceModel:
    """`weight` sets the significance score against the language model's log10 probability."""

    weight: float

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def problem(self, evidence: Evidence, terms: Terms) -> Problem:
        terms = replace(terms, constraints=constraints_with(evidence.sentence, terms.constraints))
        return terms.problem(self.weight * significance(evidence), evidence.log_probs, None)

    def to_file(self) -> ModelFile:
        return ModelFile(KIND, {"weight": self.weight}, {})

    @classmethod
    def from_file(cls, file: ModelFile) -> "SignificanceModel":
        return cls(float(file.header["weight"]))


def significance(evidence: Evidence) -> np.ndarray:
    """For nouns and verbs, clause depth over the sentence's greatest depth, times tf*idf."""
    depths = np.array(clause_depths(evidence.sentence))
    is_topic_word = [token.upos in _TOPIC_WORDS for token in evidence.sentence.tokens]
    return depths / depths.max() * evidence.salience.tf_idf * is_topic_word


def constraints_with(sentence: Sentence, given: Sequence[Constraint]) -> tuple[Constraint, ...]:
    """The model's constraints and the given ones. Some output always satisfies them all.

    Only the rule on parentheses forbids the uncut sentence, so it is the one that gives way.
    """
    rows = [*_syntactic(sentence), *given]
    dropped = _droppable_parentheses(sentence, rows)
    rows += [requires("cl08-parenthesis", (index,), ()) for index in sorted(dropped)]
    pronouns = (i for i, token in enumerate(sentence.tokens) if token.xpos == "PRP" and i not in dropped)
    return (*rows, *(requires("cl08-pronoun", (), (index,)) for index in pronouns))


def _syntactic(sentence: Sentence) -> Iterator[Constraint]:
    for index, token in enumerate(sentence.tokens):
        if token.head == ROOT:
            continue
        if name := _TIED.get(label(sentence, index)) or _TIED.get(token.relation):
            yield requires(f"cl08-{name}", (index,), (token.head,))
            yield requires(f"cl08-{name}", (token.head,), (index,))
        elif token.relation in _MODIFIERS:
            yield requires("cl08-modifier", (index,), (token.head,))
        elif token.deprel == "cc":
            yield from _coordination(sentence, index)
        if token.relation in ("case", "mark") or token.xpos in ("WDT", "WP"):
            yield from _introduced_phrase(sentence, index)
    if verbs := [index for index in range(len(sentence)) if is_verb(sentence, index)]:
        yield requires("cl08-verb", (), verbs)


def _introduced_phrase(sentence: Sentence, introducer: int) -> Iterator[Constraint]:
    """No word of a prepositional phrase or subordinate clause stays without the word that introduces it."""
    head = sentence.tokens[introducer].head
    for index in sentence.subtrees[head]:
        if index > introducer and index != head and is_word(sentence.tokens[index].text):
            yield requires("cl08-preposition", (index,), (introducer,))


def _coordination(sentence: Sentence, conjunction: int) -> Iterator[Constraint]:
    """A conjunction stays exactly when both of its conjuncts do."""
    second = sentence.tokens[conjunction].head
    yield requires("cl08-coordination", (conjunction,), (second,))
    if sentence.tokens[second].relation == "conj":
        first = sentence.tokens[second].head
        yield requires("cl08-coordination", (conjunction,), (first,))
        yield requires("cl08-coordination", (first, second), (conjunction,))


def _droppable_parentheses(sentence: Sentence, rows: Sequence[Constraint]) -> set[int]:
    """The tokens of each parenthesis that can go without taking a word from outside it."""
    dropped: set[int] = set()
    keep = [True] * len(sentence)
    for found in find_enclosures(sentence):
        if found.kind == "(" and found.opener is not None and found.closer is not None:
            span = range(found.opener, found.closer + 1)
            trial = [kept and index not in span for index, kept in enumerate(keep)]
            if _mend_punctuation(sentence, rows, trial):
                keep = trial
                dropped.update(span)
    return dropped


def _mend_punctuation(sentence: Sentence, rows: Sequence[Constraint], keep: list[bool]) -> bool:
    """Drops from `keep` the marks that break a hard constraint. False if that is not enough."""
    words = [is_word(token.text) for token in sentence.tokens]
    while broken := next((row for row in rows if row.penalty is None and row.excess(keep) > 0), None):
        pairs = zip(broken.tokens, broken.coefficients, strict=True)
        mark = next((index for index, sign in pairs if sign > 0 and keep[index] and not words[index]), None)
        if mark is None:
            return False
        keep[mark] = False
    return any(kept and word for kept, word in zip(keep, words, strict=True))
