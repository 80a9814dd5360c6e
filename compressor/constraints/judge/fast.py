"""The fast judge: a small transformer over words and their tree, with no torch.

`compressor.learning.fast_judge` has the same layers, and trains them.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from compressor.constraints.judge import kernels
from compressor.constraints.judge.cuts import Cut
from compressor.constraints.judge.outcomes import risks_of
from compressor.constraints.judge.traits import EDGES, form_traits, label_trait
from compressor.errors import ModelError
from compressor.models.storage import ModelFile
from compressor.parsing.spelling import spaced_tokens
from compressor.syntax import Sentence
from compressor.threads import one_blas_thread

KIND = "small-cut-judge"
UNKNOWN, TRAITS = 0, 5  # a token has that many
LONGEST = 40  # longer cuts, and longer remainders, count as this long


class SmallNetwork:
    def __init__(self, file: ModelFile) -> None:
        if file.kind != KIND:
            raise ModelError(f"the file holds a {file.kind} model, not the judge of cuts")
        self._places = {trait: at for at, trait in enumerate(file.header["traits"])}
        self._traits = file.arrays["traits.weight"]
        self._weights = weights = {
            name.removesuffix(".weight"): np.ascontiguousarray(
                a.T if name.endswith(".weight") else a, np.float32
            )
            for name, a in file.arrays.items()
            if name != "traits.weight"
        }
        self._layers = [
            [weights[f"layers.{depth}.{part}"] for part in ("ask", "hear", "widen", "narrow")]
            for depth in range(file.header["layers"])
        ]
        width = self._traits.shape[1]
        for ask, *_ in self._layers:
            ask[:, :width] *= (width / kernels.HEADS) ** -0.5
        self._edges = [[self._places[edge]] * TRAITS for edge in EDGES]
        self._places_of = lru_cache(maxsize=50_000)(self._look_up)

    def risks(self, sentence: Sentence, cuts: Sequence[Cut]) -> np.ndarray:
        with one_blas_thread():
            return risks_of(self.odds(sentence, cuts))

    def odds(self, sentence: Sentence, cuts: Sequence[Cut]) -> np.ndarray:
        """[cut, outcome]"""
        heads, weights = np.array([0, *[token.head + 1 for token in sentence.tokens], 0]), self._weights
        views = kernels.views(self._states(sentence, heads), heads, np.array(cuts) + 1)
        sizes = [last - first + 1 for _, first, last in cuts]
        lengths = [[min(size, LONGEST), min(len(sentence) - size, LONGEST)] for size in sizes]
        hidden = views @ weights["view"] + weights["lengths"][[0, 1], lengths].sum(1)
        return np.maximum(hidden, 0) @ weights["verdict"] + weights["verdict.bias"]

    def _look_up(self, form: str, tag: str, relation: str) -> list[int]:
        traits = *form_traits(form), label_trait(tag), label_trait(relation)
        return [self._places.get(trait, UNKNOWN) for trait in traits]

    def _states(self, sentence: Sentence, heads: np.ndarray) -> np.ndarray:
        size, weights, (start, end) = len(heads), self._weights, self._edges
        pairs = zip(spaced_tokens([token.text for token in sentence.tokens]), sentence.tokens, strict=True)
        traits = np.array([start, *[self._places_of(form, t.xpos, t.deprel) for form, t in pairs], end])
        states = kernels.surroundings(self._traits, weights["scale"], traits, heads) @ weights["entry"]
        leanings = kernels.leanings(heads, weights["kinships"], weights["distances"])
        for depth, (ask, hear, widen, narrow) in enumerate(self._layers):
            asked = (kernels.normalized(states) @ ask).reshape(size, 3, kernels.HEADS, -1)
            queries, keys, values = asked.transpose(1, 2, 0, 3)
            shares = np.exp(kernels.lean(queries @ keys.mT, leanings, depth))
            heard = shares @ values / shares.sum(2, keepdims=True)
            states += heard.transpose(1, 0, 2).reshape(size, -1) @ hear
            states += np.maximum(kernels.normalized(states) @ widen, 0) @ narrow
        return kernels.normalized(states)
