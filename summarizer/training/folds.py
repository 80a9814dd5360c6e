"""Splits a corpus by document, so that a held-out sentence is new to the model."""

import random
from collections import Counter
from collections.abc import Sequence

from summarizer.training.corpus import Item


def fold_numbers(items: Sequence[Item], folds: int, seed: int = 0) -> list[int]:
    """For each sentence, its fold. The folds are as equal as whole documents allow."""
    sizes, filled, chosen = Counter(item.doc for item in items), [0] * folds, {}
    for doc in sorted(random.Random(seed).sample(list(sizes), len(sizes)), key=lambda doc: -sizes[doc]):
        chosen[doc] = filled.index(min(filled))
        filled[chosen[doc]] += sizes[doc]
    return [chosen[item.doc] for item in items]
