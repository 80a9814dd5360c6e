"""Compresses a short sentence and lets its words change places.

The constraints say which words stay, not where they stand, so nothing keeps a reordered output true. The
nightly job therefore never reorders.
"""

from dataclasses import dataclass, replace

import numpy as np

from compressor.compress import Compressor, Source
from compressor.errors import InputError, SettingError
from compressor.evidence import Evidence
from compressor.features.hashing import keys_of, score_factors
from compressor.features.pairs import PAIR_ATTRIBUTES
from compressor.features.sentence import LANGUAGE_MODEL_SLOT, SentenceFeatures
from compressor.inference import Solver
from compressor.inference.reordering import trigrams_in_any_order
from compressor.models import Model
from compressor.models.cl08 import SignificanceModel
from compressor.models.linear import LinearModel, scales_of
from compressor.problem import Problem, Solution, Terms, on_grid
from compressor.surface import is_word, render
from compressor.types import Length

MOST_REORDERED_TOKENS = 14

# No reference reorders, so a step backwards is described as the most damaging kind of cut.
_BACKWARDS = {"adjacent": 0, "cut": 16, "cut_top": 1}


@dataclass(frozen=True)
class Reordered:
    text: str
    solution: Solution  # its `order` lists the kept tokens as they stand in the text


def reorder(compressor: Compressor, source: Source, length: Length) -> Reordered:
    """The best output in any order, at the feasible length nearest to the one asked for."""
    sentence = source.sentence
    if not 0 < len(sentence) <= MOST_REORDERED_TOKENS:
        raise InputError(
            f"reordering takes 1 to {MOST_REORDERED_TOKENS} tokens, and {sentence.text!r} has {len(sentence)}"
        )
    found = Solver(any_order_problem(compressor, source, length), "mip", reorder=True).nearest()
    if found is None:
        raise InputError(f"the constraints on {sentence.text!r} contradict each other")
    return Reordered(_text(source, found[0]), found[0])


def any_order_problem(compressor: Compressor, source: Source, length: Length) -> Problem:
    problem = compressor.problem(source, length)
    evidence = Evidence(source.sentence, source.salience, compressor.language_model)
    terms = Terms(problem.lengths, problem.minimum, problem.maximum)
    trigrams = np.array(trigrams_in_any_order(len(problem)))
    scores = np.zeros_like(problem.trigram_scores)
    scores[tuple(trigrams.T)] = _scores(compressor.model, evidence, terms, trigrams)
    return replace(problem, trigram_scores=on_grid(scores))


def _scores(model: Model, evidence: Evidence, terms: Terms, trigrams: np.ndarray) -> np.ndarray:
    if isinstance(model, SignificanceModel):
        return _log_probs(evidence, trigrams)
    if not isinstance(model, LinearModel):
        raise SettingError("this model does not score word order; reorder with joint, seq or cl08")
    features, scales = SentenceFeatures(evidence), scales_of(terms)
    pairs = features.pairs()
    for name, value in _BACKWARDS.items():
        pairs[PAIR_ATTRIBUTES.index(name)][np.tril_indices(pairs.shape[1], -1)] = value

    def scored(group: str, *members: np.ndarray) -> np.ndarray:
        keys = keys_of(group, getattr(model.templates, group), features.codes)
        return score_factors(keys, pairs, np.column_stack(members), model.weights, scales)

    i, j, k = trigrams.T
    fluency, _, fidelity = (model.weights[LANGUAGE_MODEL_SLOT:] * scales).sum(axis=1)
    bigrams = (i == 0) * scored("bigram", i, j, 0 * k) + scored("bigram", j, k, 0 * k)
    is_uncut = (j == i + 1) & (k == j + 1)
    return (
        scored("trigram", i, j, k) + bigrams + fluency * _log_probs(evidence, trigrams) + fidelity * is_uncut
    )


def _log_probs(evidence: Evidence, trigrams: np.ndarray) -> np.ndarray:
    """In three copies of the sentence, any three of its words stand in source order."""
    words, (i, j, k) = [token.text for token in evidence.sentence.tokens], trigrams.T
    log_probs = evidence.language_model.trigram_log_probs(words * 3).astype(np.float32)
    return log_probs[i, j + len(words), k + 2 * len(words)]


def _text(source: Source, solution: Solution) -> str:
    sentence, tokens = source.sentence, source.sentence.tokens
    if list(solution.order) == sorted(solution.order):
        return render(sentence, solution.keep, source.enclosures)
    text, previous = "", None
    for index in solution.order:
        word = tokens[index].text
        if index == 0 and text and tokens[0].upos != "PROPN" and word != "I" and word.istitle():
            word = word.lower()
        is_attached = index > 0 and tokens[index - 1].end == tokens[index].start
        is_joined = is_attached and (previous == index - 1 or not is_word(word))
        text += word if is_joined or not text else " " + word
        previous = index
    return text[0].upper() + text[1:]
