"""How a pretrained encoder sees a cut. This imports torch, so import it late."""

from collections.abc import Sequence

import numpy as np
import torch

from compressor.constraints.judge.cuts import Cut
from compressor.neural.encoder import checked_encoder
from compressor.neural.network import batches_by_length
from compressor.neural.types import Architecture
from compressor.syntax import Sentence

_PIECES_A_BATCH = 1536


class Reader:
    def __init__(
        self, architecture: Architecture, encoder: str | None = None, *, rough: bool = False
    ) -> None:
        """`rough` is for training: 16-bit arithmetic, on a processor where that is faster."""
        self._encoder, self.architecture = checked_encoder(architecture, encoder)
        able = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
        self._encoder.eval().to(torch.bfloat16 if rough and able.get("avx512_bf16") else torch.float32)

    @torch.inference_mode()
    def views(self, asked: Sequence[tuple[Sentence, Sequence[Cut]]]) -> list[np.ndarray]:
        """For each sentence, a row for each of its cuts. It must have one."""
        pieces = [self._encoder.pieces([token.text for token in sentence.tokens]) for sentence, _ in asked]
        found = {}
        for batch in batches_by_length([len(row.ids) for row in pieces], _PIECES_A_BATCH):
            read = self._encoder([pieces[at] for at in batch])[:, 1:].float().numpy()
            for at, states in zip(batch, read, strict=True):
                sentence, cuts = asked[at]
                found[at] = np.stack([_view(states, cut, sentence.tokens[cut.top].head) for cut in cuts])
        return [found[at] for at in range(len(asked))]


def _view(states: np.ndarray, cut: Cut, head: int) -> np.ndarray:
    """The phrase's top, its head, its first token, its mean, and the token or the end that follows it."""
    top, first, last = cut
    whole = states[first : last + 1].mean(0)
    return np.concatenate([states[top], states[head], states[first], whole, states[last + 1]])
