"""More sentences with the same trees: a masked language model puts other words in. This imports torch."""

from dataclasses import replace

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from compressor.learning.cut_batches import READING_TOKENS, Batches
from compressor.learning.cut_table import FORM, TAG, CutTable
from compressor.learning.neural_judge import Speller
from compressor.neural.adapters import seeded
from compressor.neural.encoder import Encoder, find_encoder

_OPEN_TAGS = ("NN", "NNS", "NNP", "JJ", "JJR", "JJS", "RB", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
_SHARE = 0.35  # of the words with such a tag


@torch.no_grad()
def reworded(table: CutTable, copies: int, encoder: str) -> CutTable:
    """A new word is one piece long, and has the old one's tag somewhere in the table."""
    copied, folder = CutTable.joined([table] * copies), find_encoder(encoder)
    batches = Batches(copied)
    model = AutoModelForMaskedLM.from_pretrained(folder, use_safetensors=True).to(batches.device).eval()
    head = next(part for part in model.children() if part is not model.base_model)
    speller = Speller(Encoder(encoder, 1).to(batches.device), copied.names)
    mask = torch.full_like(speller.pieces[0], -1)
    mask[0] = AutoTokenizer.from_pretrained(folder).mask_token_id
    kinds = _kinds(copied)
    choices = _choices(copied, kinds, speller.pieces.cpu().numpy(), model.config.vocab_size)
    all_kinds, forms = (torch.tensor(array, device=batches.device) for array in (kinds, choices))
    has_choice = (forms >= 0).sum(1) > 1

    with seeded(0), batches.roughly():
        for batch in batches.of(batches.plan(READING_TOKENS)):
            pieces, kind = speller.pieces[batch.tokens[:, :, FORM]], all_kinds[batch.token_rows]
            is_hidden = has_choice[kind] & (torch.rand(kind.shape, device=kind.device) < _SHARE)
            inputs, firsts = speller.spelled(torch.where(is_hidden[:, :, None], mask, pieces))
            states = model.base_model(**inputs).last_hidden_state.take_along_dim(firsts[:, 1:-1, None], 1)
            odds = head(states[is_hidden]).float().masked_fill((forms < 0)[kind[is_hidden]], -torch.inf)
            odds.scatter_(1, pieces[is_hidden][:, :1], -torch.inf)  # never the same word
            drawn = (odds - torch.empty_like(odds).exponential_().log()).argmax(1)  # Gumbel's trick
            batches.tokens[batch.token_rows[is_hidden], FORM] = forms[kind[is_hidden], drawn]
    return replace(copied, tokens=batches.tokens.cpu().numpy())


def _kinds(table: CutTable) -> np.ndarray:
    """For each token its open tag, counted from 1, or 0. A word with no space before it is not replaced."""
    of_tags = np.array([_OPEN_TAGS.index(name) + 1 if name in _OPEN_TAGS else 0 for name in table.names])
    is_spaced = np.array([name.startswith(" ") for name in table.names])
    return of_tags[table.tokens[:, TAG]] * is_spaced[table.tokens[:, FORM]]


def _choices(table: CutTable, kinds: np.ndarray, pieces: np.ndarray, size: int) -> np.ndarray:
    """[kind, piece]: the form that the piece spells alone, or -1."""
    choices, forms = np.full((len(_OPEN_TAGS) + 1, size), -1, np.int32), table.tokens[:, FORM]
    is_used = (kinds > 0) & (pieces[forms, 1] < 0)
    choices[kinds[is_used], pieces[forms[is_used], 0]] = forms[is_used]
    return choices
