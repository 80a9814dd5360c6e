"""The neural judge: an adapted encoder, and a layer over its view of each cut. This imports torch."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import torch
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn

from compressor.constraints.judge.cuts import Cut
from compressor.constraints.judge.outcomes import OUTCOMES, risks_of
from compressor.errors import ModelError
from compressor.models.storage import ModelFile
from compressor.neural.adapters import Adapted
from compressor.neural.types import Architecture
from compressor.syntax import Sentence

KIND = "tuned-cut-judge"
VIEWS = 7
_UNITS, _DROPOUT = 128, 0.1


def views_of(states: Tensor, cuts: Tensor) -> Tensor:
    """[cut, view × width]: its top, head and ends, the tokens beside it, and its mean.

    `states` is [sentence, position, width], with a mark before and after the tokens.
    A cut is its sentence, top, head, first token and last token.
    """
    row, places = cuts[:, :1], cuts[:, 1:] + 1
    first, last = places[:, 2:3], places[:, 3:]
    sums = states.float().cumsum(1)
    means = (sums[row, last] - sums[row, first - 1]) / (last - first + 1)[:, :, None]
    return torch.cat([states[row, torch.cat([places, first - 1, last + 1], 1)], means], 1).flatten(1)


class JudgeNetwork(Adapted):
    def _add_heads(self, width: int) -> None:
        self.verdict = nn.Sequential(
            nn.Dropout(_DROPOUT),
            nn.Linear(VIEWS * width, _UNITS),
            nn.GELU(),
            nn.Linear(_UNITS, len(OUTCOMES)),
        )

    @torch.inference_mode()
    def risks(self, sentence: Sentence, cuts: Sequence[Cut]) -> np.ndarray:
        states = self.encoder([self.encoder.pieces([token.text for token in sentence.tokens])])
        places = [(0, top, sentence.tokens[top].head, first, last) for top, first, last in cuts]
        odds = self.verdict(views_of(states, torch.tensor(places, device=states.device)))
        return risks_of(odds.cpu().numpy())

    def to_file(self) -> ModelFile:
        return ModelFile(KIND, {"architecture": asdict(self.architecture)}, self.weights())

    @classmethod
    def from_file(cls, file: ModelFile, encoder: str | None = None) -> "JudgeNetwork":
        """With the adapters added into the encoder's own weights, which is faster but ends their training."""
        if file.kind != KIND:
            raise ModelError(f"the file holds a {file.kind} model, not the neural judge of cuts")
        network = cls(Architecture(**file.header["architecture"]), encoder)
        network.load(file.arrays)
        for layer in network.modules():
            if isinstance(layer, LoraLayer):
                layer.merge()
        return network
