"""An output's features in plain English, with what each adds to its score."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from compressor.evidence import Evidence
from compressor.features.attributes import TOKEN_ATTRIBUTES, describe
from compressor.features.hashing import keys_of, parse_template, slots_of
from compressor.features.pairs import PAIR_ATTRIBUTES
from compressor.features.sentence import LANGUAGE_MODEL_SLOT, SentenceFeatures, output_factors
from compressor.features.templates import Templates
from compressor.features.wording import pair_wording, token_wording

_REAL_VALUED = ("language model", "tf*idf", "uncut trigrams")  # in the order of their slots
_COMMON = 0.7  # a feature of more than this share of the tokens only measures the output's length
_MEMBERS = {
    "token": ("it",),
    "bigram": ("the first", "the second"),
    "trigram": ("the first", "the second", "the third"),
    "arc": ("the head", "the dependent"),
}
_NEIGHBOURS = {
    -2: "the token two before",
    -1: "the token before",
    1: "the token after",
    2: "the token two after",
}

_Factor = tuple[int, int, int]


class Feature(NamedTuple):
    meaning: str
    place: str = ""  # the tokens that have it; empty for a feature of the whole output


class FeatureWeights:
    """A linear model's view of one sentence."""

    def __init__(
        self, evidence: Evidence, templates: Templates, weights: np.ndarray, scales: np.ndarray
    ) -> None:
        self._features, self._templates = SentenceFeatures(evidence), templates
        self._weights, self._scales = weights, scales
        self._pairs = self._features.pairs()
        self._values = describe(evidence.sentence, evidence.salience)
        tokens = evidence.sentence.tokens
        self._texts = ["^", *(token.text for token in tokens), "$"]
        self._described: dict[tuple[str, _Factor], list[tuple[Feature, float]]] = {}
        uncut = self._indicators([True] * len(tokens), [token.head for token in tokens])
        counts = Counter(meaning for meaning, _ in (feature for feature, _ in uncut))
        self._common = {meaning for meaning, count in counts.items() if count > _COMMON * len(tokens)}

    def of(self, keep: Sequence[bool], heads: Sequence[int | None]) -> dict[Feature, float]:
        """The weights add up to the output's score."""
        totals: dict[Feature, float] = defaultdict(float)
        for feature, weight in self._indicators(keep, heads):
            totals[Feature("length") if feature.meaning in self._common else feature] += weight
        slots, values = self._features.counts(self._templates, keep, heads)
        for at in np.flatnonzero(slots >= LANGUAGE_MODEL_SLOT):
            name = _REAL_VALUED[slots[at] - LANGUAGE_MODEL_SLOT]
            totals[Feature(name)] += float(values[at] * self._weights[slots[at]] @ self._scales)
        return dict(totals)

    def _indicators(
        self, keep: Sequence[bool], heads: Sequence[int | None]
    ) -> Iterator[tuple[Feature, float]]:
        for group, factors in output_factors(keep, heads).items():
            for a, b, c in factors.tolist():
                if (group, (a, b, c)) not in self._described:
                    self._described[group, (a, b, c)] = self._describe(group, (a, b, c))
                yield from self._described[group, (a, b, c)]

    def _describe(self, group: str, factor: _Factor) -> list[tuple[Feature, float]]:
        templates = getattr(self._templates, group)
        keys = keys_of(group, templates, self._features.codes)
        weights = self._weights[slots_of(keys, self._pairs, np.array([factor]))[0]] @ self._scales
        texts = [self._texts[position] for position in factor[: len(_MEMBERS[group])]]
        place = f"“{' → '.join(texts) if group == 'arc' else ' '.join(texts)}”"
        return [
            (Feature(self._meaning(group, template, factor), place), weight)
            for template, weight in zip(templates, weights.tolist(), strict=True)
            if weight
        ]

    def _meaning(self, group: str, template: str, factor: _Factor) -> str:
        parts, pair = parse_template(template)
        facts: dict[str, list[str]] = defaultdict(list)
        for part in parts:
            position, subject = factor[part.member] + part.offset, _MEMBERS[group][part.member]
            if part.offset:
                subject = f"{_NEIGHBOURS.get(part.offset, f'the token {part.offset:+} from')} {subject}"
            if 0 < position <= len(self._values):
                value = self._values[position - 1][part.attribute]
                facts[subject].append(token_wording(TOKEN_ATTRIBUTES[part.attribute], value))
            else:
                facts[subject].append("is the end" if position > 0 else "is the start")
        clauses = [f"{subject} {', '.join(dict.fromkeys(found))}" for subject, found in facts.items()]
        if pair:
            a, b, c = factor
            links = [(a, b), (b, c)] if c else [(a, b)]
            said = (pair_wording(PAIR_ATTRIBUTES[pair], int(self._pairs[pair][link])) for link in links)
            clauses.append(", then ".join(dict.fromkeys(said)))
        return "; ".join(clauses) or f"any {group}"
