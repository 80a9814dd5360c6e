"""Linear models over facts, which are short strings, stored by their hashes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from zlib import crc32

import numpy as np

UNIT = 2.0**-10  # weights are whole numbers of it, so that their sum is the same in any order


def keys_of(facts: Sequence[str]) -> np.ndarray:
    # Not `hashing.code`: many facts come once, and going through its cache is slower.
    return np.array([crc32(fact.encode(errors="replace")) for fact in facts], np.uint32)


@dataclass(frozen=True, eq=False)
class FactTable:
    keys: np.ndarray  # sorted
    weights: np.ndarray  # a row for each key

    def rows(self, keys: np.ndarray) -> np.ndarray:
        """An unknown fact weighs nothing."""
        nearest = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return self.weights[nearest] * (self.keys[nearest] == keys)[:, None]

    def sums(self, groups: Sequence[Sequence[str]]) -> np.ndarray:
        """A row for each group, which has at least one fact."""
        if not groups:
            return np.zeros((0, self.weights.shape[1]))
        rows = self.rows(keys_of([fact for facts in groups for fact in facts]))
        return UNIT * np.add.reduceat(rows, [0, *accumulate(map(len, groups[:-1]))], dtype=np.int64)
