"""Trains the network of `compressor.parsing.graph`, which has the same layers in NumPy. Needs torch."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, relu

from compressor.learning.muon import Muon
from compressor.parsing.graph.inputs import UNKNOWN
from compressor.parsing.graph.network import LAYERS, REACH

_STATE, _ARC, _LABEL = 160, 160, 128
_BATCH_PIECES = 1500
_DROPOUT, _WORD_DROPOUT = 0.15, 0.03
_RATE, _WEIGHT_DECAY, _WARM_UP = 1.5e-2, 0.03, 30


class Example(NamedTuple):
    """A sentence, or a stack of sentences of one length. The root is its own head."""

    words: np.ndarray
    vectors: np.ndarray
    tags: np.ndarray
    heads: np.ndarray
    labels: np.ndarray


class Learner(nn.Module):
    """Dozat and Manning 2017, smaller, with a score for each distance and a plain layer for labels."""

    def __init__(self, embeddings: np.ndarray, vector_width: int, tags: int, labels: int) -> None:
        super().__init__()
        self.embeddings = nn.Embedding.from_pretrained(torch.tensor(embeddings), freeze=False, sparse=True)
        widths = [embeddings.shape[1] + vector_width] + [2 * _STATE] * (LAYERS - 1)
        self.layers = nn.ModuleList(nn.LSTM(w, _STATE, bidirectional=True, batch_first=True) for w in widths)
        self.tag = nn.Linear(2 * _STATE, tags)
        self.arc_dependent, self.arc_head = nn.Linear(2 * _STATE, _ARC), nn.Linear(2 * _STATE, _ARC)
        self.arc = nn.Linear(_ARC, _ARC)
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.label_dependent, self.label_head = nn.Linear(2 * _STATE, _LABEL), nn.Linear(2 * _STATE, _LABEL)
        self.label = nn.Linear(_LABEL, labels)
        nn.init.zeros_(self.arc.weight)

    def forward(self, words: Tensor, vectors: Tensor, heads: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Scores of tags, of heads, and of labels under the heads given."""
        if self.training:
            words = words.masked_fill(torch.rand(words.shape) < _WORD_DROPOUT, UNKNOWN)
        states = torch.cat([self.embeddings(words), vectors.float()], 2)
        for depth, layer in enumerate(self.layers):
            found = layer(self._thinned(states))[0]
            states = states + found if depth else found
        states, at = self._thinned(states), torch.arange(words.shape[1])
        arcs = self.arc(relu(self.arc_dependent(states))) @ relu(self.arc_head(states)).mT
        arcs = arcs + self.distance[(at - at[:, None]).clamp(-REACH, REACH) + REACH]
        above = self.label_head(states).gather(1, heads[:, :, None].expand(-1, -1, _LABEL))
        return self.tag(states), arcs, self.label(relu(self.label_dependent(states) + above))

    def _thinned(self, states: Tensor) -> Tensor:
        """Dropout with one mask for a whole sentence."""
        if not self.training:
            return states
        return states * (torch.rand(len(states), 1, states.shape[2]) > _DROPOUT) / (1 - _DROPOUT)

    def arrays(self) -> dict[str, np.ndarray]:
        """As they are shipped: the embeddings in 8 bits, the rest in 16."""
        arrays = {name: weights.numpy() for name, weights in self.state_dict().items()}
        embeddings = arrays["embeddings.weight"]
        scale = (np.abs(embeddings).max(0) / 127).astype(np.float32)
        return {name: array.astype(np.float16) for name, array in arrays.items()} | {
            "embeddings.weight": np.rint(embeddings / scale).astype(np.int8),
            "embeddings.scale": scale,
        }

    def loss(self, batch: Example) -> Tensor:
        words, vectors, tags, heads, labels = map(torch.from_numpy, batch)
        pairs = zip(self(words, vectors, heads), (tags, heads, labels), strict=True)
        return torch.stack(
            [cross_entropy(s.flatten(0, 1), y.flatten(), reduction="sum") for s, y in pairs]
        ).sum()


def steps_of(examples: Sequence[Example], chance: random.Random) -> Iterator[list[Example]]:
    """One epoch. A stack has one length, so that nothing is padded; a step has two, to mix lengths."""
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        by_length[len(example.words)].append(example)
    groups = []
    for length, found in by_length.items():
        stacks = -(-length * len(found) // _BATCH_PIECES)
        groups += [found[first::stacks] for first in range(stacks)]
    chance.shuffle(groups)
    for first in range(0, len(groups), 2):
        yield [Example(*map(np.stack, zip(*group, strict=True))) for group in groups[first : first + 2]]


def train(learner: Learner, examples: Sequence[Example], *, epochs: float, seed: int) -> Iterator[float]:
    """Yields the share done after each step. Processes that share a learner's memory may all run this."""
    torch.manual_seed(seed)
    named = dict(learner.named_parameters())
    embeddings = named.pop("embeddings.weight")
    hidden = [named.pop(name) for name in list(named) if _is_hidden_matrix(name)]
    optimizers = [
        Muon(hidden, _RATE, _WEIGHT_DECAY),
        torch.optim.Adam(named.values(), _RATE, betas=(0.9, 0.95)),
        torch.optim.SparseAdam([embeddings], _RATE),
    ]
    chance, seen, total = random.Random(seed), 0, epochs * sum(len(found.words) for found in examples)
    learner.train()
    for step, batches in enumerate(found for _ in count() for found in steps_of(examples, chance)):
        learner.zero_grad()
        for batch in batches:
            (learner.loss(batch) / _BATCH_PIECES).backward()
            seen += batch.words.size
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARM_UP, max(1 - seen / total, 0))
            optimizer.step()
        yield min(seen / total, 1)
        if seen >= total:
            return


def _is_hidden_matrix(name: str) -> bool:
    return "weight" in name and not name.startswith(("tag.", "label."))
