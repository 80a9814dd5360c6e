"""The joint model with an encoder's predictions as further features."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from compressor.evidence import Evidence
from compressor.models.linear import LinearModel
from compressor.models.storage import NEURAL, ModelFile
from compressor.neural import require_libraries
from compressor.neural.features import FEATURES, EncoderFeatures
from compressor.neural.types import Architecture, Prediction, Weights
from compressor.problem import Problem, Terms, on_grid
from compressor.syntax import Sentence

if TYPE_CHECKING:
    from compressor.neural.network import Network

KIND = NEURAL
LINEAR = "linear"  # in a mix, the weight of the linear model's whole score
_NETWORK = "network."


@dataclass(frozen=True, kw_only=True, eq=False)
class NeuralModel:
    linear: LinearModel
    architecture: Architecture
    weights: Weights
    mix: Mapping[str, float]
    own_length: bool = False  # whether it was trained to choose the output's length
    encoder: str | None = None  # another place for the architecture's encoder
    stored_digest: str | None = None

    @cached_property
    def signature(self) -> str:
        return self.stored_digest or self.to_file().digest

    @cached_property
    def network(self) -> "Network":
        require_libraries()
        from compressor.neural.network import Network

        network = Network(self.architecture, self.encoder)
        network.load(self.weights)
        return network

    def predict(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return self.network.predict([[token.text for token in sentence.tokens] for sentence in sentences])

    def features(self, evidence: Evidence, terms: Terms) -> EncoderFeatures:
        return EncoderFeatures(evidence.prediction or self.predict([evidence.sentence])[0], terms)

    def problem(self, evidence: Evidence, terms: Terms) -> Problem:
        return mixed(self.linear.problem(evidence, terms), self.features(evidence, terms), self.mix)

    def to_file(self) -> ModelFile:
        inner = self.linear.to_file()
        header = {
            "architecture": asdict(self.architecture),
            "mix": dict(self.mix),
            "own_length": self.own_length,
        }
        arrays = {_NETWORK + name: array for name, array in self.weights.items()}
        return ModelFile(KIND, inner.header | header, inner.arrays | arrays)

    @classmethod
    def from_file(cls, file: ModelFile, encoder: str | None = None) -> "NeuralModel":
        header, arrays = file.header, file.arrays
        mix = {name: float(weight) for name, weight in dict(header["mix"]).items()}
        if LINEAR not in mix or mix.keys() - {LINEAR, *FEATURES}:
            raise ValueError(f"it mixes {', '.join(mix)}, and this release knows {', '.join(FEATURES)}")
        if not all(np.isfinite(array).all() for array in (np.array([*mix.values()]), *arrays.values())):
            raise ValueError("a weight is not a number")
        return cls(
            linear=LinearModel.from_file(file),
            architecture=Architecture(**header["architecture"]),
            weights={
                name.removeprefix(_NETWORK): arrays[name] for name in arrays if name.startswith(_NETWORK)
            },
            mix=mix,
            own_length=header["own_length"],
            encoder=encoder,
            stored_digest=file.digest,
        )


def mixed(problem: Problem, features: EncoderFeatures, mix: Mapping[str, float]) -> Problem:
    """A linear model's problem, with the encoder's features added."""
    tokens, trigrams, arcs = features.scores(mix)
    if (linear_arcs := problem.arc_scores) is not None:
        allowed = np.isfinite(linear_arcs)
        arcs = on_grid(np.where(allowed, mix[LINEAR] * np.where(allowed, linear_arcs, 0) + arcs, -np.inf))
    return replace(
        problem,
        token_scores=on_grid(mix[LINEAR] * problem.token_scores + tokens),
        trigram_scores=on_grid(mix[LINEAR] * problem.trigram_scores + trigrams),
        arc_scores=None if linear_arcs is None else arcs,
    )
