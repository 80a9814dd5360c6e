"""Fits the neural judge of cuts. This imports torch."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn.functional import cross_entropy, dropout
from tqdm import tqdm

from compressor.constraints.judge.model import OUTCOMES
from compressor.constraints.judge.neural import NeuralJudgeModel
from compressor.learning.judge import check_outcomes, fact_table
from compressor.neural.types import Architecture

_UNITS, _MOST_FACTS = 256, 10_000
_EPOCHS, _STEP, _DECAY = 10, 3e-3, 0.5
_FACT_DROPOUT, _VIEW_DROPOUT, _UNIT_DROPOUT = 0.5, 0.3, 0.2
_VIEW_SPREAD = 0.1  # of each entry, once it is standardized
_LARGEST_WEIGHT = 127


def fit_neural_judge(
    cuts: Sequence[np.ndarray],
    views: np.ndarray,
    outcomes: Sequence[int],
    architecture: Architecture,
    *,
    batch_size: int = 512,
) -> NeuralJudgeModel:
    """Each cut is the keys of its facts, and has a row of `views` from the architecture's encoder."""
    check_outcomes(outcomes)
    keys, table = _table(cuts)
    seen, targets = torch.from_numpy(views), torch.tensor(outcomes)
    steps = _EPOCHS * math.ceil(len(cuts) / batch_size)
    with torch.random.fork_rng():
        torch.manual_seed(0)
        network = _Network(len(keys), seen)
        # A large epsilon holds back the facts that are seldom seen.
        optimizer = torch.optim.AdamW(network.parameters(), eps=1e-4, weight_decay=_DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _STEP, total_steps=steps, pct_start=0.1)
        for _ in tqdm(range(_EPOCHS), unit="epoch", disable=None):
            for batch in torch.randperm(len(cuts)).split(batch_size):
                optimizer.zero_grad()
                cross_entropy(network(table[batch.numpy()], seen[batch]), targets[batch]).backward()
                optimizer.step()
                schedule.step()
    return network.to_model(keys, architecture)


def _table(cuts: Sequence[np.ndarray]) -> tuple[np.ndarray, csr_array]:
    """The commonest keys, and [cut, key]."""
    keys, counts, table = fact_table(cuts, bool)
    kept = np.sort(np.argsort(-counts, kind="stable")[:_MOST_FACTS])
    return keys[kept], table[:, kept]


class _Network(torch.nn.Module):
    def __init__(self, facts: int, views: torch.Tensor) -> None:
        super().__init__()
        self.facts = torch.nn.EmbeddingBag(facts, _UNITS, mode="sum", include_last_offset=True)
        torch.nn.init.normal_(self.facts.weight, std=0.01)
        self.outputs = torch.nn.Linear(_UNITS, len(OUTCOMES))
        self.sight = torch.nn.Linear(views.shape[1], _UNITS)
        sample = views[:: 1 + len(views) // 10_000].float()
        self._mean, self._scale = sample.mean(0), _VIEW_SPREAD / sample.std(0).clamp(min=1e-4)

    def forward(self, table: csr_array, views: torch.Tensor) -> torch.Tensor:
        shares = dropout(torch.ones(table.nnz), _FACT_DROPOUT)
        hidden = self.facts(torch.from_numpy(table.indices), torch.from_numpy(table.indptr), shares)
        hidden = hidden + self.sight(dropout((views - self._mean) * self._scale, _VIEW_DROPOUT))
        return self.outputs(dropout(hidden.relu(), _UNIT_DROPOUT))

    @torch.no_grad()
    def to_model(self, keys: np.ndarray, architecture: Architecture) -> NeuralJudgeModel:
        """Each unit is rescaled so that its facts' weights fit a byte, and its outputs undo that."""
        grain = self.facts.weight.abs().amax(0) / _LARGEST_WEIGHT
        sight = (self.sight.weight.T * self._scale[:, None] / grain).half()
        return NeuralJudgeModel(
            architecture=architecture,
            keys=keys,
            weights=(self.facts.weight / grain).round().to(torch.int8).numpy(),
            sight=sight.numpy(),
            offsets=(self.sight.bias / grain - self._mean @ sight.float()).numpy(),
            outputs=(self.outputs.weight.T * grain[:, None]).numpy(),
            biases=self.outputs.bias.detach().numpy(),
        )
