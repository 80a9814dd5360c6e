"""Trains a Markov logic network with MIRA, whose loss is the count of wrongly kept or deleted tokens."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from compressor.compress import MOST_TOKENS, Source
from compressor.errors import InputError
from compressor.inference import approximate
from compressor.models import load_model
from compressor.models.mln import SHIPPED_FORMULAS, Formula, MarkovLogicNetwork
from compressor.models.mln.grounding import Grounding
from compressor.models.mln.small_encoder import SmallEncoder
from compressor.models.mln.strength import DependencyStrength
from compressor.problem import Problem, Terms
from compressor.syntax import Sentence

Example = tuple[Source, Sequence[bool]]
Sample = Sequence[tuple[Grounding, int]]  # sentences, each with its number of tokens

FOLDS, CALIBRATION_SENTENCES = 5, 400
_RUN = 25  # sentences
_CALIBRATION_STEPS, _MOST_BIAS = 8, 1.5
# A search cut short keeps more than the optimum does, which would skew the bias.
_TRAINING_BUDGET, _CALIBRATION_BUDGET = 1e6, 1e7


def train_mln(
    examples: Iterable[Example],
    *,
    formulas: Sequence[Formula] = SHIPPED_FORMULAS,
    parsed_text: Iterable[Sentence] = (),
    epochs: int = 3,
    seed: int = 0,
    keep_share: float | None = None,
    after_epoch: Callable[[MarkovLogicNetwork], bool | None] | None = None,
    encoder: SmallEncoder | None = None,
    unseen_chances: Mapping[Sentence, np.ndarray] | None = None,
) -> MarkovLogicNetwork:
    """An example is a sentence in its document and the tokens that one reference keeps.

        examples = [(item.source, keep) for item in read_corpus(path, parser) for keep in item.references]
        train_mln(examples).to_file().write(Path("mine.npz"))

    Dependency strength is estimated from the examples' sentences and any further `parsed_text`.
    At its own length the network keeps about `keep_share` of the tokens; by default, as the examples do.
    Up to a fifth of the sentences, chosen by `seed`, are held out to set that.
    `after_epoch` gets the network so far, and stops the training by returning True.
    `encoder` gives the predicate `chance`, and is the shipped network's by default. If it learned from the
    examples it is too sure of them, and `unseen_chances` should give those of one that did not.
    """
    usable = [(source, keep) for source, keep in examples if 0 < len(keep) <= MOST_TOKENS]
    if not usable:
        raise InputError(f"there is no example of 1 to {MOST_TOKENS} tokens to train on")
    sources = {id(source): source for source, _ in usable}
    strength = DependencyStrength.estimate([*(source.sentence for source in sources.values()), *parsed_text])
    if encoder is None and any("chance" in formula.predicates for formula in formulas):
        shipped = load_model("mln")
        assert isinstance(shipped, MarkovLogicNetwork)
        encoder = shipped.encoder
    learner, known = Mira(formulas, strength, encoder=encoder), unseen_chances or {}
    grounded = {
        key: learner.network.ground(found.sentence, found.salience, known.get(found.sentence))
        for key, found in sources.items()
    }
    held_out = _held_out(list(sources), seed % FOLDS)
    training = [(source, keep) for source, keep in usable if id(source) not in held_out]
    chance, unseen = random.Random(seed), [key for key in sources if key in held_out or not held_out]
    unseen = chance.sample(unseen, min(len(unseen), CALIBRATION_SENTENCES))
    sample = [(grounded[key], len(sources[key].sentence)) for key in unseen]
    share = fmean(fmean(keep) for _, keep in usable) if keep_share is None else keep_share

    network = None
    for _ in range(epochs):
        chance.shuffle(training)
        for source, keep in training:
            learner.learn(grounded[id(source)], keep)
        if after_epoch and after_epoch(network := calibrated(learner.averaged(), sample, share)):
            break
    return network or calibrated(learner.averaged(), sample, share)


def _held_out(sentences: Sequence[int], fold: int) -> set[int]:
    """Runs of neighbours, since a document's sentences share their words. A tiny corpus spares none."""
    if len(sentences) < FOLDS * _RUN:
        return set()
    chosen = [key for at, key in enumerate(sentences) if at // _RUN % FOLDS == fold]
    return set(chosen[:CALIBRATION_SENTENCES])


def calibrated(network: MarkovLogicNetwork, sample: Sample, share: float) -> MarkovLogicNetwork:
    """Sets the bias at which the network keeps that share of sentences that it was not trained on.

    Most tokens stay in most references, so counting errors alone teaches a network to delete too little.
    """
    low, high = -_MOST_BIAS, _MOST_BIAS
    for _ in range(_CALIBRATION_STEPS):
        middle = (low + high) / 2
        found = kept_share(replace(network, keep_bias=middle), sample)
        if math.isclose(found, share):
            break
        low, high = (middle, high) if found < share else (low, middle)
    return replace(network, keep_bias=(low + high) / 2)


def kept_share(network: MarkovLogicNetwork, sample: Sample) -> float:
    return fmean(
        fmean(_best(network.problem_from(grounding, _any_length(size)), _CALIBRATION_BUDGET))
        for grounding, size in sample
    )


def _any_length(tokens: int) -> Terms:
    return Terms(np.ones(tokens, np.int64), 1, tokens)


def _best(problem: Problem, budget: float) -> tuple[bool, ...]:
    solution = approximate(problem, budget)
    assert solution is not None, "the network leaves out the formulas that would allow no output"
    return solution.keep


class Mira:
    """One-best MIRA with averaging. No step is larger than `most_step`, since references disagree."""

    def __init__(
        self,
        formulas: Sequence[Formula],
        strength: DependencyStrength,
        *,
        most_step: float = 0.02,
        encoder: SmallEncoder | None = None,
    ) -> None:
        self._weights: dict[str, float] = {}
        self._timed_updates: dict[str, float] = defaultdict(float)
        self._most_step, self._steps = most_step, 0
        self.network = MarkovLogicNetwork(
            formulas=formulas, strength=strength, weights=self._weights, encoder=encoder
        )

    def learn(self, grounding: Grounding, keep: Sequence[bool]) -> None:
        problem = self.network.problem_from(grounding, _any_length(len(keep)))
        rival = _best(
            replace(problem, token_scores=problem.token_scores + np.where(keep, -1, 1)), _TRAINING_BUDGET
        )
        difference = _difference(grounding, keep, rival)
        errors = sum(right != wrong for right, wrong in zip(keep, rival, strict=True))
        shortfall = errors - sum(self._weights.get(key, 0.0) * count for key, count in difference.items())
        if shortfall > 0 and (norm := sum(count * count for count in difference.values())):
            step, penalties = min(self._most_step, shortfall / norm), {key for key, _ in grounding.weighted}
            for key, count in difference.items():
                weight = self._weights.get(key, 0.0)
                # A global formula's weight is a penalty for breaking it, so it stays at 0 or above.
                change = max(step * count, -weight) if key in penalties else step * count
                self._weights[key] = weight + change
                self._timed_updates[key] += self._steps * change
        self._steps += 1

    def averaged(self) -> MarkovLogicNetwork:
        steps, timed = max(1, self._steps), self._timed_updates
        weights = {key: float(np.float32(last - timed[key] / steps)) for key, last in self._weights.items()}
        return replace(self.network, weights={key: weight for key, weight in weights.items() if weight})


def _difference(grounding: Grounding, right: Sequence[bool], wrong: Sequence[bool]) -> Counter[str]:
    """For each weight, how many more of its ground formulas hold in the right world than in the wrong one."""
    counts: Counter[str] = Counter()
    for key, token, sign in grounding.local:
        if right[token] != wrong[token]:
            counts[key] += sign if right[token] else -sign
    for key, row in grounding.weighted:
        if change := (row.excess(wrong) > 0) - (row.excess(right) > 0):
            counts[key] += change
    return counts
