"""Trains a Markov logic network with MIRA, whose loss is the count of wrongly kept or deleted tokens."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from compressor.compress import MOST_TOKENS, Source
from compressor.errors import InputError
from compressor.inference import approximate
from compressor.models.mln import SHIPPED_FORMULAS, Formula, MarkovLogicNetwork
from compressor.models.mln.grounding import Grounding
from compressor.models.mln.strength import DependencyStrength
from compressor.problem import Problem, Terms
from compressor.syntax import Sentence

Example = tuple[Source, Sequence[bool]]

_CALIBRATION_SENTENCES, _CALIBRATION_STEPS, _MOST_BIAS = 500, 8, 2.0


def train_mln(
    examples: Iterable[Example],
    *,
    formulas: Sequence[Formula] = SHIPPED_FORMULAS,
    parsed_text: Iterable[Sentence] = (),
    epochs: int = 5,
    seed: int = 0,
    keep_share: float | None = None,
    after_epoch: Callable[[MarkovLogicNetwork], bool | None] | None = None,
) -> MarkovLogicNetwork:
    """An example is a sentence in its document and the tokens that one reference keeps.

        examples = [(item.source, keep) for item in read_corpus(path, parser) for keep in item.references]
        train_mln(examples).to_file().write(Path("mine.npz"))

    Dependency strength is estimated from the examples' sentences and any further `parsed_text`.
    At its own length the network keeps about `keep_share` of the tokens; by default, as the examples do.
    `after_epoch` gets the network so far, and stops the training by returning True.
    """
    usable = [(source, keep) for source, keep in examples if 0 < len(keep) <= MOST_TOKENS]
    if not usable:
        raise InputError(f"there is no example of 1 to {MOST_TOKENS} tokens to train on")
    sources = {id(source): source for source, _ in usable}
    strength = DependencyStrength.estimate([*(source.sentence for source in sources.values()), *parsed_text])
    learner = Mira(formulas, strength)
    grounded = {key: learner.network.ground(found.sentence, found.salience) for key, found in sources.items()}
    chance = random.Random(seed)
    sample = chance.sample(usable, min(len(usable), _CALIBRATION_SENTENCES))
    share = fmean(fmean(keep) for _, keep in sample) if keep_share is None else keep_share

    def finished() -> MarkovLogicNetwork:
        return calibrated(
            learner.averaged(), [(grounded[id(source)], len(keep)) for source, keep in sample], share
        )

    for _ in range(epochs):
        chance.shuffle(usable)
        for source, keep in usable:
            learner.learn(grounded[id(source)], keep)
        if after_epoch and after_epoch(network := finished()):
            return network
    return finished()


def calibrated(
    network: MarkovLogicNetwork, sentences: Sequence[tuple[Grounding, int]], share: float
) -> MarkovLogicNetwork:
    """Sets the bias at which these sentences, each with its number of tokens, keep that share.

    Most tokens stay in most references, so counting errors alone teaches a network to delete too little.
    """
    problems = [network.problem_from(grounding, _any_length(size)) for grounding, size in sentences]
    low, high = -_MOST_BIAS, _MOST_BIAS
    for _ in range(_CALIBRATION_STEPS):
        middle = (low + high) / 2
        outputs = (_best(replace(found, token_scores=found.token_scores + middle)) for found in problems)
        low, high = (middle, high) if fmean(map(fmean, outputs)) < share else (low, middle)
    return replace(network, keep_bias=network.keep_bias + (low + high) / 2)


def _any_length(tokens: int) -> Terms:
    return Terms(np.ones(tokens, np.int64), 1, tokens)


def _best(problem: Problem) -> tuple[bool, ...]:
    solution = approximate(problem)
    assert solution is not None, "the network leaves out the formulas that would allow no output"
    return solution.keep


class Mira:
    """One-best MIRA with averaging. No step is larger than `most_step`, since references disagree."""

    def __init__(
        self, formulas: Sequence[Formula], strength: DependencyStrength, *, most_step: float = 0.01
    ) -> None:
        self._weights: dict[str, float] = {}
        self._timed_updates: dict[str, float] = defaultdict(float)
        self._most_step, self._steps = most_step, 0
        self.network = MarkovLogicNetwork(formulas=formulas, strength=strength, weights=self._weights)

    def learn(self, grounding: Grounding, keep: Sequence[bool]) -> None:
        problem = self.network.problem_from(grounding, _any_length(len(keep)))
        rival = _best(replace(problem, token_scores=problem.token_scores + np.where(keep, -1, 1)))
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
