"""Fits the judge of cuts."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from compressor.constraints.judge.model import OUTCOMES, UNIT, JudgeModel

_FEWEST_CUTS = 3  # that show a fact
_LOOSENESS = 0.05  # scikit-learn's C


def check_outcomes(outcomes: Sequence[int]) -> None:
    if set(outcomes) != set(range(len(OUTCOMES))):
        raise ValueError(f"the judge needs cuts of each outcome: {', '.join(OUTCOMES)}")


def fact_table(cuts: Sequence[np.ndarray], dtype: type) -> tuple[np.ndarray, np.ndarray, csr_array]:
    """The sorted keys, how often each is seen, and [cut, key]."""
    keys, columns, counts = np.unique(np.concatenate(cuts), return_inverse=True, return_counts=True)
    return keys, counts, csr_array((np.ones(len(columns), dtype), columns, np.cumsum([0, *map(len, cuts)])))


def fit_judge(cuts: Sequence[np.ndarray], outcomes: Sequence[int]) -> JudgeModel:
    """Each cut is the keys of its facts. One fact must hold of every cut, and serves as the intercept."""
    check_outcomes(outcomes)
    keys, counts, table = fact_table(cuts, float)
    is_common = counts >= _FEWEST_CUTS
    regression = LogisticRegression(C=_LOOSENESS, fit_intercept=False, max_iter=1000)
    regression.fit(table[:, is_common], outcomes)
    return JudgeModel(keys[is_common].astype(np.uint32), np.rint(regression.coef_.T / UNIT).astype(np.int16))
