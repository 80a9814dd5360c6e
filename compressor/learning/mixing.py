"""Learns how much the linear model and each of an encoder's features count, by minimum risk."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from compressor import metrics
from compressor.inference import approximate, evaluate
from compressor.models.neural import LINEAR, mixed
from compressor.neural.features import EncoderFeatures
from compressor.problem import Problem
from compressor.syntax import Sentence

FIRST_MIX = {
    LINEAR: 0.6,
    "odds": 1.0,
    "chance": 1.5,
    "chance_at_length": 2.0,
    "gap": 0.6,
    "gap_at_length": 1.5,
    "arc": 0.3,
}
_ORDER_WEIGHTS = (0.7, 0.1, 0.1, 0.1)  # of n-gram F1
_ROUNDS, _PROBES, _PROBE_SPREAD = 3, 3, 0.7
_PULL = 5e-4  # towards the starting weights, since the features say much the same
_BUDGET = 1e6


@dataclass(frozen=True)
class Trial:
    """A sentence as scored by a linear model and a network, neither of which was trained on it."""

    sentence: Sentence
    references: Sequence[Sequence[bool]]
    linear: Problem
    features: EncoderFeatures

    def gain(self, keep: Sequence[bool]) -> float:
        output, *references = (metrics.kept_tokens(self.sentence, k) for k in (keep, *self.references))
        scores = (metrics.ngram_f1(output, references, n) or 0.0 for n in metrics.ORDERS)
        return float(np.dot(_ORDER_WEIGHTS, list(scores)))


def learn_mix(trials: Sequence[Trial], start: Mapping[str, float], *, seed: int = 0) -> dict[str, float]:
    """Each round solves under weights near the current ones, and fits them to all the outputs seen so far."""
    names, weights, chance = list(start), np.array(list(start.values())), np.random.default_rng(seed)
    first = weights
    pools: list[dict[tuple[bool, ...], list[float]]] = [{} for _ in trials]
    for _ in range(_ROUNDS):
        for trial, pool in zip(trials, pools, strict=True):
            for probe in range(_PROBES):
                near = weights * np.exp(chance.normal(0, _PROBE_SPREAD * bool(probe), len(weights)))
                mix = dict(zip(names, near, strict=True))
                mix["word"] = mix.get("word", 0.0) + chance.normal(0, _PROBE_SPREAD * bool(probe))
                _add_output(pool, trial, mix, names)
        weights = _least_risk([np.array(list(pool.values())) for pool in pools], first)
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def _add_output(
    pool: dict[tuple[bool, ...], list[float]], trial: Trial, mix: Mapping[str, float], names: Sequence[str]
) -> None:
    found = approximate(mixed(trial.linear, trial.features, mix), _BUDGET)
    assert found is not None, "there are no constraints"
    if found.keep not in pool:
        alone = evaluate(trial.linear, found.keep, "mix")
        assert alone is not None
        values = defaultdict(float, {LINEAR: alone.score})
        for name, _, value in trial.features.values(found.keep, found.heads):
            values[name] += value
        pool[found.keep] = [trial.gain(found.keep), *(values[name] for name in names)]


def _least_risk(pools: Sequence[np.ndarray], start: np.ndarray) -> np.ndarray:
    """A pool has a row for each output: its gain, then its features."""
    table = np.zeros((len(pools), max(map(len, pools)), 1 + len(start)))
    absent = np.full(table.shape[:2], -np.inf)
    for at, pool in enumerate(pools):
        table[at, : len(pool)], absent[at, : len(pool)] = pool, 0
    gains, values = table[..., 0], table[..., 1:]

    def risk(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = softmax(values @ weights + absent, axis=1)
        expected = (chances * gains).sum(axis=1, keepdims=True)
        slope = np.einsum("so,sof->f", chances * (gains - expected), values) / len(pools)
        drift = weights - start
        return _PULL * drift @ drift / 2 - expected.mean(), _PULL * drift - slope

    return minimize(risk, start, jac=True, method="L-BFGS-B", options={"gtol": 1e-7, "ftol": 1e-12}).x
