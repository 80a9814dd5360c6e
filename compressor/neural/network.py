"""The encoder with low-rank adapters, and heads that score tokens, gaps and arcs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model

from compressor.errors import ModelError
from compressor.neural.encoder import Pieces, checked_encoder
from compressor.neural.types import Architecture, Prediction, Weights

_PAIR_WIDTH = 64
_IMPOSSIBLE = -1e4
_PIECES_A_BATCH, _PIECES_A_GPU_BATCH, _MOST_PADDING = 512, 8192, 0.15


class Outputs(NamedTuple):
    """A batch of predictions, all by position."""

    keep: torch.Tensor
    following: torch.Tensor
    governing: torch.Tensor


class Network(torch.nn.Module):
    def __init__(self, architecture: Architecture, encoder: str | None = None, *, seed: int = 0) -> None:
        """`encoder` names another place for the architecture's encoder."""
        super().__init__()
        self.encoder, self.architecture = checked_encoder(architecture, encoder)
        adapted = {str(layer) for layer in range(architecture.frozen, architecture.layers)}
        targets = [
            name
            for name, module in self.encoder.model.named_modules()
            if isinstance(module, torch.nn.Linear) and adapted & set(name.split("."))
        ]
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            adapters = LoraConfig(
                r=architecture.rank, lora_alpha=2 * architecture.rank, target_modules=targets
            )
            inject_adapter_in_model(adapters, self.encoder.model)
            self.token_head = torch.nn.Linear(self.encoder.width, 3)
            self.pair_head = torch.nn.Linear(self.encoder.width, 4 * _PAIR_WIDTH)
        self.to("cuda" if torch.cuda.device_count() and torch.cuda.is_available() else "cpu").eval()

    def trained(self) -> dict[str, torch.nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def weights(self) -> Weights:
        """In half precision, as they are stored."""
        return {name: weight.detach().half().cpu().numpy() for name, weight in self.trained().items()}

    def load(self, weights: Weights) -> None:
        shapes = {name: tuple(weight.shape) for name, weight in self.trained().items()}
        if shapes != {name: array.shape for name, array in weights.items()}:
            raise ModelError(f"the model's adapters do not fit the encoder {self.architecture.encoder}")
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()}, strict=False)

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
