"""Paired tests of the difference between two systems. All are two-sided, and sentences are the units."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

RESAMPLES = 9999
_BATCH_CELLS = 2**22


@dataclass(frozen=True)
class Comparison:
    difference: float  # of the means, in points
    relative: float | None  # as a percentage of the second system's mean
    low: float  # the bootstrap's 95% interval of the difference
    high: float
    t_p: float
    wilcoxon_p: float
    bootstrap_p: float
    sentences: int


def compare(first: np.ndarray, second: np.ndarray, *, seed: int = 0) -> Comparison | None:
    """On the sentences that have a score under both, or None if they are fewer than two."""
    both = ~(np.isnan(first) | np.isnan(second))
    if both.sum() < 2:
        return None
    gaps = (first - second)[both].round(9)  # or rounding errors would break Wilcoxon's ties
    difference, base = float(gaps.mean()), float(second[both].mean())
    relative = 100 * difference / base if base else None
    if not gaps.any():
        return Comparison(0.0, relative, 0.0, 0.0, 1.0, 1.0, 1.0, len(gaps))
    resampled = stats.bootstrap(
        (gaps,),
        np.mean,
        n_resamples=RESAMPLES,
        batch=max(1, _BATCH_CELLS // len(gaps)),
        method="percentile",
        random_state=np.random.default_rng(seed),
    )
    # Centred on the observed difference, the resamples stand for a world in which the systems are equal.
    as_extreme = int((np.abs(resampled.bootstrap_distribution - difference) >= abs(difference)).sum())
    return Comparison(
        difference=difference,
        relative=relative,
        low=float(resampled.confidence_interval.low),
        high=float(resampled.confidence_interval.high),
        t_p=float(stats.ttest_1samp(gaps, 0).pvalue) if np.ptp(gaps) else 0.0,
        wilcoxon_p=float(stats.wilcoxon(gaps).pvalue),
        bootstrap_p=(as_extreme + 1) / (RESAMPLES + 1),
        sentences=len(gaps),
    )
