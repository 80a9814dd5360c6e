"""The encoder with low-rank adapters, and heads that score tokens, gaps and arcs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from compressor.neural.adapters import Adapted
from compressor.neural.encoder import Pieces
from compressor.neural.types import Prediction

_PAIR_WIDTH = 64
_IMPOSSIBLE = -1e4
_PIECES_A_BATCH, _PIECES_A_GPU_BATCH, _MOST_PADDING = 512, 8192, 0.15


class Outputs(NamedTuple):
    """A batch of predictions, all by position."""

    keep: torch.Tensor
    following: torch.Tensor
    governing: torch.Tensor


class Network(Adapted):
    def _add_heads(self, width: int) -> None:
        self.token_head = torch.nn.Linear(width, 3)
        self.pair_head = torch.nn.Linear(width, 4 * _PAIR_WIDTH)

    def forward(self, batch: Sequence[Pieces]) -> Outputs:
        states = self.encoder(batch)
        keep, skip, adjacent = self.token_head(states).unbind(-1)
        before, after, head, dependent = self.pair_head(states).chunk(4, -1)
        at = torch.arange(states.shape[1], device=states.device)
        a, b = at[:, None], at[None, :]
        ends = torch.tensor([len(pieces.firsts) - 1 for pieces in batch], device=at.device)[:, None, None]

        # A gap scores its two ends, and each token that it skips.
        skipped = skip.cumsum(1)
        gaps = before @ after.mT / _PAIR_WIDTH**0.5 + adjacent[:, :, None] * (b == a + 1)
        gaps = gaps + (skipped - skip + keep)[:, None, :] - skipped[:, :, None]
        arcs = head @ dependent.mT / _PAIR_WIDTH**0.5
        return Outputs(
            keep,
            gaps.masked_fill((b <= a) | (b > ends), _IMPOSSIBLE).log_softmax(2),
            arcs.masked_fill((a == b) | (a >= ends), _IMPOSSIBLE).log_softmax(1),
        )

    @torch.inference_mode()
    def predict(self, sentences: Sequence[Sequence[str]]) -> list[Prediction]:
        cut = [self.encoder.pieces(tokens) for tokens in sentences]
        most = _PIECES_A_GPU_BATCH if self.token_head.weight.is_cuda else _PIECES_A_BATCH
        found = {}
        for batch in batches_by_length([len(pieces.ids) for pieces in cut], most):
            keep, following, governing = (part.cpu().numpy() for part in self([cut[at] for at in batch]))
            for row, at in enumerate(batch):
                end = len(sentences[at]) + 1
                parts = keep[row, 1:end], following[row, : end + 1, : end + 1], governing[row, :end, :end]
                found[at] = Prediction(*map(np.array, parts))
        return [found[at] for at in range(len(cut))]


def batches_by_length(sizes: Sequence[int], most: int) -> Iterator[list[int]]:
    """Indices of sentences of like size, with at most `most` pieces in all and little padding."""
    batch: list[int] = []
    for at in sorted(range(len(sizes)), key=sizes.__getitem__):
        padded = sizes[at] * (len(batch) + 1)
        padding = padded - sizes[at] - sum(sizes[member] for member in batch)
        if batch and (padded > most or padding > _MOST_PADDING * padded):
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch
