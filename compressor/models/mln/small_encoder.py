"""A small transformer's chance that an editor keeps each token, in NumPy alone.

`compressor.learning.small_encoder` trains it, and the arrays have that module's names and shapes.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from compressor.models.mln.pieces import Inputs, Vocabulary
from compressor.syntax import Sentence
from compressor.threads import one_blas_thread

SCALE = ".scale"  # after a matrix's name: what a step of each of its rows of integers is worth
_PIECES = "bert.embeddings.word_embeddings.weight"


class SmallEncoder:
    def __init__(self, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        self.header, self.arrays = dict(header), dict(arrays)
        self._vocabulary = Vocabulary(header["pieces"], header["traits"])
        self._layers, self._heads = int(header["layers"]), int(header["heads"])
        self._weights = {
            name: array.astype(np.float32) * arrays.get(name + SCALE, np.float32(1))
            for name, array in arrays.items()
            if name != _PIECES and not name.endswith(SCALE)
        }
        # So that a damaged file is found before any work is done.
        if not np.isfinite(self._chances(Inputs(np.zeros(1, int), np.zeros((1, 1), int), [0]))).all():
            raise ValueError("a weight of the encoder is not a number")

    def chances(self, sentence: Sentence) -> np.ndarray:
        return self._chances(self._vocabulary.inputs(sentence))

    def _chances(self, inputs: Inputs) -> np.ndarray:
        pieces, traits, firsts = inputs
        places = self._weights["bert.embeddings.position_embeddings.weight"]
        states = self.arrays[_PIECES][pieces] * self.arrays[_PIECES + SCALE][pieces]
        states += self._weights["traits.weight"][traits].sum(axis=1)
        states += places.take(range(len(pieces)), axis=0, mode="clip")
        states += self._weights["bert.embeddings.token_type_embeddings.weight"][0]
        states = self._normalized("bert.embeddings", states)
        with one_blas_thread():
            for layer in range(self._layers):
                states = self._layer(f"bert.encoder.layer.{layer}", states)
        return expit(self._linear("keep", states[firsts])[:, 0])

    def _layer(self, name: str, states: np.ndarray) -> np.ndarray:
        queries, keys, values = (
            self._linear(f"{name}.attention.self.{part}", states)
            .reshape(len(states), self._heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(queries @ keys.mT / keys.shape[2] ** 0.5, axis=2)
        seen = (attention @ values).swapaxes(0, 1).reshape(states.shape)
        states = self._added(f"{name}.attention.output", seen, states)
        return self._added(
            f"{name}.output", _gelu(self._linear(f"{name}.intermediate.dense", states)), states
        )

    def _added(self, name: str, rows: np.ndarray, states: np.ndarray) -> np.ndarray:
        return self._normalized(name, states + self._linear(f"{name}.dense", rows))

    def _linear(self, name: str, rows: np.ndarray) -> np.ndarray:
        return rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalized(self, name: str, rows: np.ndarray) -> np.ndarray:
        rows = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
        return rows * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(rows: np.ndarray) -> np.ndarray:
    """By the usual approximation, since tanh is far quicker than erf."""
    return 0.5 * rows * (1 + np.tanh(0.7978846 * rows * (1 + 0.044715 * rows * rows)))
