"""A table of cuts on a torch device, in batches of sentences of one length, so that nothing is padded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from tqdm import tqdm

from compressor.constraints.judge.outcomes import OUTCOMES
from compressor.learning.cut_table import FIRST, HEAD, LAST, SENTENCE, TOP, CutTable
from compressor.neural.adapters import best_device
from compressor.neural.descent import Descent

READING_TOKENS = 16_000  # of a batch that is only read
_WARM_UP = 0.05  # of the steps
# Not cuDNN's, which plans anew for each shape of a batch.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Batch(NamedTuple):
    tokens: Tensor  # [sentence, token, column of the table]
    cuts: Tensor  # as `views_of` takes them
    token_rows: Tensor  # [sentence, token], in the table
    cut_rows: Tensor


class Batches:
    def __init__(self, table: CutTable) -> None:
        self.device, self._lengths = best_device(), table.lengths
        self.tokens, self.cuts = (torch.tensor(a, device=self.device) for a in (table.tokens, table.cuts))
        self._starts = table.lengths.cumsum() - table.lengths
        self._counts = np.bincount(table.cuts[:, SENTENCE], minlength=len(table.lengths))
        self._first_cuts = self._counts.cumsum() - self._counts

    def plan(self, most_tokens: int, epochs: int = 1, seed: int = 0) -> list[np.ndarray]:
        """The sentences of each batch."""
        chance, steps = np.random.default_rng(seed), []
        for _ in range(epochs):
            order = np.lexsort((chance.random(len(self._lengths)), self._lengths))
            bounds = [0, *np.flatnonzero(np.diff(self._lengths[order])) + 1, len(order)]
            found = []
            for start, end in pairwise(bounds):
                parts = -(-(end - start) * int(self._lengths[order[start]]) // most_tokens)
                found += np.array_split(order[start:end], min(parts, end - start))
            steps += [found[at] for at in chance.permutation(len(found))]
        return steps

    def of(self, plan: Iterable[np.ndarray]) -> Iterator[Batch]:
        for sentences in tqdm(plan, unit=" batches", leave=False, disable=None):
            counts = self._counts[sentences]
            owners = np.repeat(np.arange(len(sentences)), counts)
            rows = np.arange(len(owners)) + (self._first_cuts[sentences] - counts.cumsum() + counts)[owners]
            starts, cut_rows, row = (self._sent(a) for a in (self._starts[sentences], rows, owners))
            token_rows = starts[:, None] + torch.arange(self._lengths[sentences[0]], device=self.device)
            tokens, cuts = self.tokens[token_rows].long(), self.cuts[cut_rows].long()
            places = row, cuts[:, TOP], tokens[row, cuts[:, TOP], HEAD], cuts[:, FIRST], cuts[:, LAST]
            yield Batch(tokens, torch.stack(places, 1), token_rows, cut_rows)

    def _sent(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=True)

    @contextmanager
    def roughly(self) -> Iterator[None]:
        """16-bit arithmetic on a GPU. Many CPUs only emulate it."""
        rough = torch.autocast(self.device.type, torch.bfloat16, enabled=self.device.type == "cuda")
        with rough, sdpa_kernel(_KERNELS):
            yield

    @torch.no_grad()
    def gathered(self, of_batch: Callable[[Batch], Tensor]) -> Tensor:
        """The log odds of the outcomes, for each cut of the table."""
        odds = torch.zeros(len(self.cuts), len(OUTCOMES), device=self.device)
        with self.roughly():
            for batch in self.of(self.plan(READING_TOKENS)):
                odds[batch.cut_rows] = of_batch(batch).float()
        return odds

    def descend(
        self,
        plan: Sequence[np.ndarray],
        loss: Callable[[Batch], Tensor],
        optimizers: Sequence[torch.optim.Optimizer],
    ) -> None:
        descent = Descent(optimizers, len(plan), _WARM_UP)
        for batch in self.of(plan):
            with self.roughly():
                found = loss(batch)
            descent.step(found)
