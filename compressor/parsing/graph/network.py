"""The trained network, in NumPy alone. `compressor.learning.parser` has the same layers in torch."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from numba import njit

from compressor.parsing.graph.inputs import Inputs

LAYERS = 3
REACH = 24  # longer arcs share one score for their distance
_HALF, _ONE = np.float32(0.5), np.float32(1)


class Network:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        """The arrays have torch's names and shapes."""
        self._embeddings, self._scale = arrays["embeddings.weight"], arrays["embeddings.scale"]
        self._weights = weights = {
            name: np.ascontiguousarray(array.T, np.float32)
            for name, array in arrays.items()
            if not name.startswith("embeddings.")
        }
        self._layers = [
            [_Recurrence(weights, f"layers.{depth}.", suffix) for suffix in ("", "_reverse")]
            for depth in range(LAYERS)
        ]

    def states(self, inputs: Inputs) -> np.ndarray:
        """A row for each piece, in the light of its whole sentence."""
        states = np.hstack([self._embeddings[inputs.words] * self._scale, inputs.vectors])
        *orders, bounds = _by_step(inputs.lengths)
        for depth, layer in enumerate(self._layers):
            found = np.hstack(
                [way.run(states, order, bounds) for way, order in zip(layer, orders, strict=True)]
            )
            states = states + found if depth else found
        return states

    def tag_scores(self, states: np.ndarray) -> np.ndarray:
        return self._linear("tag", states)

    def arc_scores(self, states: np.ndarray, lengths: np.ndarray) -> list[np.ndarray]:
        """For each sentence, [dependent, head]. The root is its own head."""
        dependents = self._linear("arc", _rectified(self._linear("arc_dependent", states)))
        heads, at = _rectified(self._linear("arc_head", states)), np.arange(lengths.max())
        distances = self._weights["distance"][(at - at[:, None]).clip(-REACH, REACH) + REACH]
        return [
            dependents[start:end] @ heads[start:end].T + distances[: end - start, : end - start]
            for start, end in pairwise([0, *lengths.cumsum().tolist()])
        ]

    def label_scores(self, dependents: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Each argument has a row of states for each arc."""
        both = self._linear("label_dependent", dependents) + self._linear("label_head", heads)
        return self._linear("label", _rectified(both))

    def _linear(self, name: str, rows: np.ndarray) -> np.ndarray:
        return rows @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


class _Recurrence:
    """One direction of an LSTM layer. A sigmoid is (1 + tanh(x / 2)) / 2, so one tanh serves all gates."""

    def __init__(self, weights: Mapping[str, np.ndarray], prefix: str, suffix: str) -> None:
        of_input, of_state, bias, state_bias = (
            weights[f"{prefix}{name}_l0{suffix}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), len(of_state))
        self._of_input, self._of_state = of_input * halves, of_state * halves
        self._bias = (bias + state_bias) * halves

    def run(self, rows: np.ndarray, order: np.ndarray, bounds: list[int]) -> np.ndarray:
        width = len(self._of_state)
        given, found = rows[order] @ self._of_input, np.empty((len(rows), width), np.float32)
        state, cell = np.zeros((2, bounds[1], width), np.float32)
        for start, end in pairwise(bounds):
            gates = state[: end - start] @ self._of_state
            gates += given[start:end]
            gates += self._bias
            cell = cell[: end - start]
            _update_cells(np.tanh(gates, out=gates), cell)
            state = np.tanh(cell)
            _show(gates, state, order[start:end], found)
        return found


@njit(cache=True)
def _update_cells(gates: np.ndarray, cells: np.ndarray) -> None:
    width = cells.shape[1]
    for row in range(len(cells)):
        enter, retain, news = gates[row, :width], gates[row, width:], gates[row, 2 * width :]
        cell = cells[row]
        for at in range(width):
            cell[at] = _HALF * ((_ONE + retain[at]) * cell[at] + (_ONE + enter[at]) * news[at])


@njit(cache=True)
def _show(gates: np.ndarray, states: np.ndarray, places: np.ndarray, found: np.ndarray) -> None:
    width = states.shape[1]
    for row in range(len(states)):
        show, state, out = gates[row, 3 * width :], states[row], found[places[row]]
        for at in range(width):
            out[at] = state[at] = _HALF * (_ONE + show[at]) * state[at]


def _by_step(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """The rows as they are read forwards and backwards, and where each step begins.

    A step reads one piece of every sentence that has one left, longest first, so nothing is padded.
    """
    longest_first = np.argsort(-lengths, kind="stable")
    ends, sizes = lengths.cumsum()[longest_first], lengths[longest_first]
    step, sentence = np.nonzero(np.arange(sizes[0])[:, None] < sizes)
    bounds = [0, *np.bincount(step).cumsum().tolist()]
    return (ends - sizes)[sentence] + step, ends[sentence] - 1 - step, bounds


def _rectified(rows: np.ndarray) -> np.ndarray:
    return np.maximum(rows, 0, out=rows)
