"""A neural model's score for an output, by feature."""

from collections import defaultdict
from collections.abc import Sequence

from compressor.evidence import Evidence
from compressor.features.explanation import Feature, FeatureWeights
from compressor.models.linear import scales_of
from compressor.models.neural import LINEAR, NeuralModel
from compressor.neural.features import FEATURES
from compressor.problem import Terms


class MixedWeights:
    def __init__(self, model: NeuralModel, evidence: Evidence, terms: Terms) -> None:
        self._linear = FeatureWeights(
            evidence, model.linear.templates, model.linear.weights, scales_of(terms)
        )
        self._features, self._mix = model.features(evidence, terms), model.mix
        self._texts = ["^", *(token.text for token in evidence.sentence.tokens), "$"]

    def of(self, keep: Sequence[bool], heads: Sequence[int | None]) -> dict[Feature, float]:
        """The weights add up to the output's score."""
        totals: dict[Feature, float] = defaultdict(float)
        for feature, weight in self._linear.of(keep, heads).items():
            totals[feature] = self._mix[LINEAR] * weight
        for name, positions, value in self._features.values(keep, heads):
            place = (" → " if name == "arc" else " ").join(self._texts[at] for at in positions)
            totals[Feature(FEATURES[name], "" if name == "word" else f"“{place}”")] += (
                self._mix.get(name, 0.0) * value
            )
        return dict(totals)
