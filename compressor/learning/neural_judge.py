"""Fine-tunes the neural judge of cuts, and has it read whole tables. This imports torch."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from compressor.constraints.judge.neural import JudgeNetwork, views_of
from compressor.learning.cut_batches import Batch, Batches
from compressor.learning.cut_table import FORM, OUTCOME, CutTable
from compressor.neural.adapters import seeded
from compressor.neural.encoder import Encoder

_MOST_PIECES = 8  # of a token. Longer ones are rare, and are cut short in training only


class Speller:
    """Reads a batch with an encoder, with no loop over its sentences."""

    def __init__(self, encoder: Encoder, names: Sequence[str]) -> None:
        self._model, (self._start, self._end) = encoder.model, encoder.pieces([]).ids
        rows = [encoder.pieces_of_forms([name]).ids[1:-1][:_MOST_PIECES] for name in names]
        padded = [row + [-1] * (_MOST_PIECES - len(row)) for row in rows]
        self.pieces = torch.tensor(padded, device=encoder.model.device)  # [name, piece], and then -1

    def spelled(self, pieces: Tensor) -> tuple[dict[str, Tensor], Tensor]:
        """The encoder's inputs for [sentence, token, piece], and the first piece of each position."""
        marks = pieces.new_full((2, len(pieces), 1, _MOST_PIECES), -1)
        marks[0, :, :, 0], marks[1, :, :, 0] = self._start, self._end
        pieces = torch.cat([marks[0], pieces, marks[1]], 1)
        ends = (pieces >= 0).sum(2).cumsum(1)
        order = (pieces.flatten(1) < 0).byte().argsort(dim=1, stable=True)[:, : int(ends.max())]
        ids = pieces.flatten(1).gather(1, order)
        inputs = {"input_ids": ids.masked_fill(ids < 0, self._model.config.pad_token_id)}
        return inputs | {"attention_mask": ids >= 0}, pad(ends[:, :-1], (1, 0))

    def states(self, batch: Batch) -> Tensor:
        inputs, firsts = self.spelled(self.pieces[batch.tokens[:, :, FORM]])
        return self._model(**inputs).last_hidden_state.take_along_dim(firsts[:, :, None], 1)


def tune(
    network: JudgeNetwork, table: CutTable, *, epochs: int = 3, step: float = 1e-3, tokens: int = 4000
) -> None:
    """`tokens` is the size of a batch."""
    batches, speller = Batches(table), Speller(network.encoder, table.names)

    def loss(batch: Batch) -> Tensor:
        odds = network.verdict(views_of(speller.states(batch), batch.cuts))
        outcomes = batches.cuts[batch.cut_rows, OUTCOME].long()
        return cross_entropy(odds, outcomes, reduction="sum") * 10 / tokens  # about the mean of a full batch

    optimizer = torch.optim.AdamW(network.trained().values(), step, betas=(0.9, 0.98), fused=True)
    with seeded(0):
        network.train()
        batches.descend(batches.plan(tokens, epochs), loss, [optimizer])
    network.eval()


def odds_under(network: JudgeNetwork, table: CutTable) -> Tensor:
    """[cut, outcome]"""
    speller = Speller(network.encoder, table.names)
    return Batches(table).gathered(lambda batch: network.verdict(views_of(speller.states(batch), batch.cuts)))
