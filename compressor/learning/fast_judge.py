"""Trains the network of `compressor.constraints.judge.fast` to copy the neural judge. This imports torch."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad, rms_norm

from compressor.constraints.judge.fast import KIND, LONGEST, TRAITS, UNKNOWN
from compressor.constraints.judge.kernels import EPSILON, HEADS, KINSHIPS, REACH
from compressor.constraints.judge.neural import VIEWS, views_of
from compressor.constraints.judge.outcomes import OUTCOMES
from compressor.constraints.judge.traits import EDGES, form_traits, label_trait
from compressor.learning.cut_batches import Batch, Batches
from compressor.learning.cut_table import FORBIDDEN, FORM, HEAD, RELATION, STANDING, TAG, CutTable
from compressor.learning.muon import Muon
from compressor.models.storage import ModelFile
from compressor.neural.adapters import best_device, seeded
from compressor.neural.encoder import Encoder

_MOST_TRAITS, _FEWEST_USES = 40_000, 3
_UNITS, _SPREAD = 128, 0.3
_WEIGHT_DECAY = 0.2
_FORBIDDEN_WEIGHT = 0.3  # of a cut that the rules forbid, which still tells about its words
_MOST_STEPS = 63  # of a stored embedding from zero


def traits_of(table: CutTable) -> list[str]:
    """The commonest, after the unknown one and the edges."""
    uses: Counter[str] = Counter()
    forms, labels = (np.bincount(table.tokens[:, c].ravel()).tolist() for c in ([FORM], [TAG, RELATION]))
    for name, times in zip(table.names, forms, strict=False):
        uses.update(dict.fromkeys(form_traits(name), times))
    uses.update({label_trait(name): times for name, times in zip(table.names, labels, strict=False) if times})
    return ["", *EDGES, *(trait for trait, times in uses.most_common(_MOST_TRAITS) if times >= _FEWEST_USES)]


class _Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.ask, self.hear = _linear(width, 3 * width), _linear(width, width)
        self.widen, self.narrow = _linear(width, 2 * width), _linear(2 * width, width)

    def forward(self, states: Tensor, leanings: Tensor) -> Tensor:
        asked = self.ask(_normalized(states)).unflatten(2, (3, HEADS, -1))
        queries, keys, values = asked.permute(2, 0, 3, 1, 4)
        shares = (queries @ keys.mT * keys.shape[3] ** -0.5 + leanings).softmax(3)
        states = states + self.hear((shares @ values).transpose(1, 2).flatten(2))
        return states + self.narrow(self.widen(_normalized(states)).relu())


def _linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)


def _normalized(states: Tensor) -> Tensor:
    return rms_norm(states.float(), states.shape[-1:], eps=EPSILON)


class Learner(nn.Module):
    def __init__(self, traits: Sequence[str], *, width: int = 96, layers: int = 3) -> None:
        super().__init__()
        self._places = {trait: at for at, trait in enumerate(traits)}
        with seeded(0):
            self.traits, self.entry = nn.Embedding(len(traits), width), _linear(4 * width, width)
            nn.init.normal_(self.traits.weight, std=_SPREAD / 3)
            self.kinships = nn.Parameter(torch.randn(KINSHIPS, layers * HEADS))
            self.distances = nn.Parameter(torch.zeros(2 * REACH + 1, layers * HEADS))
            self.layers = nn.ModuleList(_Layer(width) for _ in range(layers))
            self.view, self.verdict = _linear(VIEWS * width, _UNITS), nn.Linear(_UNITS, len(OUTCOMES))
            self.lengths = nn.Parameter(torch.zeros(2, LONGEST + 1, _UNITS))
        self.to(best_device())

    @torch.no_grad()
    def start_from(self, encoder: Encoder) -> None:
        """Words start as the principal components of the encoder's own, so that rare ones mean something."""
        words = {
            at: trait.removeprefix("word") for trait, at in self._places.items() if trait.startswith("word ")
        }
        known = encoder.model.get_input_embeddings().weight.cpu()
        vectors = torch.stack([known[encoder.pieces_of_forms([w]).ids[1:-1]].mean(0) for w in words.values()])
        vectors -= vectors.mean(0)
        reduced = vectors @ torch.linalg.eigh(vectors.T @ vectors)[1][:, -self.traits.embedding_dim :]
        self.traits.weight[list(words)] = (_SPREAD * reduced / reduced.std()).to(self.traits.weight.device)

    def places_of(self, names: Sequence[str]) -> Tensor:
        """[name, trait]: its three as a form, and its one as a label."""
        rows = [[self._places.get(t, UNKNOWN) for t in (*form_traits(n), label_trait(n))] for n in names]
        return torch.tensor(rows, device=self.traits.weight.device)

    def forward(self, batch: Batch, places: Tensor) -> Tensor:
        tokens, cuts = batch.tokens, batch.cuts
        traits = torch.cat([places[tokens[:, :, FORM], :3], places[tokens[:, :, TAG:HEAD], 3]], 2)
        start, end = TRAITS * self.traits.weight[1:3, None, None].expand(-1, len(tokens), 1, -1)
        rows = torch.cat([start, self.traits(traits).sum(2), end], 1)
        heads = pad(tokens[:, :, HEAD] + 1, (1, 1))
        around = rows, rows.roll(1, 1), rows.roll(-1, 1), rows.gather(1, heads[:, :, None].expand_as(rows))
        states = self.entry(torch.cat(around, 2))
        for layer, found in zip(self.layers, self._leanings(heads).split(HEADS, 1), strict=True):
            states = layer(states, found)
        *_, first, last = cuts.T
        hidden, size = self.view(views_of(_normalized(states), cuts)), last - first + 1
        for lengths, found in zip(self.lengths, (size, tokens.shape[1] - size), strict=True):
            hidden = hidden + nn.functional.embedding(found.clamp(max=LONGEST), lengths)
        return self.verdict(hidden.relu()).float()

    def _leanings(self, heads: Tensor) -> Tensor:
        """[sentence, layer × head, a, b]"""
        at = torch.arange(heads.shape[1], device=heads.device)
        above, far_above = heads[:, :, None] == at, heads.gather(1, heads)[:, :, None] == at
        kin = torch.stack([above, above.mT, heads[:, :, None] == heads[:, None], far_above, far_above.mT], 3)
        distances = self.distances[(at - at[:, None]).clamp(-REACH, REACH) + REACH]
        return (kin.float() @ self.kinships + distances).permute(0, 3, 1, 2)

    def odds_of(self, table: CutTable) -> Tensor:
        places = self.places_of(table.names)
        return Batches(table).gathered(lambda batch: self(batch, places))

    def to_file(self) -> ModelFile:
        """The embeddings in 7 bits, and the rest in 16."""
        arrays = {name: weights.cpu().numpy() for name, weights in self.state_dict().items()}
        traits = arrays["traits.weight"]
        scale = np.abs(traits).max(0) / _MOST_STEPS
        stored = {name: array.astype(np.float16) for name, array in arrays.items()}
        stored |= {"traits.weight": np.rint(traits / scale).astype(np.int8), "scale": scale}
        return ModelFile(KIND, {"traits": list(self._places), "layers": len(self.layers)}, stored)


def distil(
    learner: Learner,
    table: CutTable,
    odds: Tensor,
    *,
    epochs: int = 10,
    step: float = 8e-3,
    tokens: int = 32_000,
    closeness: float = 0.1,
) -> None:
    """`odds` are the teacher's. `closeness` weighs their squared error, which tells apart the safest cuts."""
    batches, places = Batches(table), learner.places_of(table.names)

    def loss(batch: Batch) -> Tensor:
        found, wanted = learner(batch, places), odds[batch.cut_rows]
        errors = cross_entropy(found, wanted.softmax(1), reduction="none")
        errors = errors + closeness * (found - wanted).var(1)
        is_forbidden = batches.cuts[batch.cut_rows, STANDING] == FORBIDDEN
        return (errors * torch.where(is_forbidden, _FORBIDDEN_WEIGHT, 1)).sum() * 5 / tokens  # about a mean

    named = dict(learner.named_parameters())
    hidden = [
        named.pop(n) for n in list(named) if n.endswith("weight") and not n.startswith(("traits", "verdict"))
    ]
    optimizers = [Muon(hidden, step, _WEIGHT_DECAY), torch.optim.Adam(named.values(), step, fused=True)]
    batches.descend(batches.plan(tokens, epochs), loss, optimizers)
