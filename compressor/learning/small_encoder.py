"""The small encoder of a Markov logic network in torch, to be trained and then packed for NumPy."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from compressor.models.mln.pieces import Inputs, Vocabulary
from compressor.models.mln.small_encoder import SCALE, SmallEncoder
from compressor.neural.encoder import Encoder, find_encoder
from compressor.neural.tuning import descend
from compressor.syntax import Sentence

_MOST_STEPS = 31  # of a stored weight from zero; six bits zip to a sixth of the size of floats


class Student(torch.nn.Module):
    """Starts from a pretrained BERT that reads lower case. Its word pieces are not trained."""

    def __init__(self, name: str, layers: int, traits: Sequence[str]) -> None:
        super().__init__()
        pieces = (find_encoder(name) / "vocab.txt").read_text(encoding="utf-8").removesuffix("\n")
        self.vocabulary, self.bert = Vocabulary(pieces.split("\n"), traits), Encoder(name, layers).model
        self.bert.embeddings.requires_grad_(False)
        width = self.bert.config.hidden_size
        self.traits = torch.nn.Embedding(len(traits) + 1, width, padding_idx=0)
        self.keep = torch.nn.Linear(width, 1)
        torch.nn.init.zeros_(self.traits.weight)
        torch.nn.init.zeros_(self.keep.bias)
        torch.nn.init.normal_(self.keep.weight, std=width**-0.5, generator=torch.Generator().manual_seed(0))
        self.eval()

    def forward(self, batch: Sequence[Inputs]) -> torch.Tensor:
        """The log odds that each token stays, sentence after sentence."""
        pieces, traits = (
            pad_sequence([torch.from_numpy(rows) for rows in column], batch_first=True)
            for column in ([found.pieces for found in batch], [found.traits for found in batch])
        )
        rows = self.bert.embeddings.word_embeddings(pieces) + self.traits(traits).sum(2)
        states = self.bert(inputs_embeds=rows, attention_mask=pieces > 0).last_hidden_state
        return torch.cat(
            [odds[found.firsts, 0] for odds, found in zip(self.keep(states), batch, strict=True)]
        )

    def learn(self, lessons: Sequence[tuple[Sentence, np.ndarray]], *, epochs: int, step: float) -> None:
        """A lesson is a sentence and the chance that each of its tokens stays."""
        inputs = [self.vocabulary.inputs(sentence) for sentence, _ in lessons]

        def loss(batch: Sequence[int]) -> torch.Tensor:
            wanted = torch.from_numpy(np.concatenate([lessons[at][1] for at in batch], dtype=np.float32))
            return binary_cross_entropy_with_logits(self([inputs[at] for at in batch]), wanted)

        descend(self, loss, [len(found.pieces) for found in inputs], epochs=epochs, step=step, progress=True)

    def packed(self) -> SmallEncoder:
        arrays = {}
        for name, weight in self.state_dict().items():
            arrays[name] = array = weight.numpy().copy()
            if array.ndim == 2 and ("word_embeddings" in name or ".layer." in name):
                arrays[name + SCALE] = scale = np.abs(array).max(axis=1, keepdims=True) / _MOST_STEPS
                arrays[name] = np.rint(array / np.where(scale, scale, 1)).astype(np.int8)
        header = {
            "pieces": self.vocabulary.pieces,
            "traits": self.vocabulary.traits,
            "layers": self.bert.config.num_hidden_layers,
            "heads": self.bert.config.num_attention_heads,
        }
        return SmallEncoder(header, arrays)
