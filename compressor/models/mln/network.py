"""A Markov logic network: formulas and their weights, as a model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from compressor.errors import SettingError
from compressor.evidence import Evidence
from compressor.inference import is_feasible
from compressor.models.mln.grounding import Grounding, ground
from compressor.models.mln.logic import Formula
from compressor.models.mln.predicates import chance_facts, facts_of
from compressor.models.mln.small_encoder import SmallEncoder
from compressor.models.mln.strength import DependencyStrength
from compressor.models.storage import ModelFile
from compressor.problem import GRID, Constraint, Problem, Terms
from compressor.syntax import Sentence
from compressor.types import Length, Salience

KIND = "mln"
_ENCODER = "encoder."


def own_length(sentence: Sentence) -> Length:
    """Turns the rate formula off: the network chooses how many tokens to keep."""
    return Length(1, len(sentence), "tokens")


@dataclass(frozen=True, kw_only=True, eq=False)
class MarkovLogicNetwork:
    formulas: Sequence[Formula]
    strength: DependencyStrength
    weights: Mapping[str, float]  # by the keys of a `Grounding`; a missing one is 0
    keep_bias: float = 0.0  # added for every kept token, to lengthen or shorten the output
    encoder: SmallEncoder | None = None  # gives the predicate `chance`

    def __post_init__(self) -> None:
        names = [formula.name for formula in self.formulas]
        if repeated := {name for name in names if names.count(name) > 1}:
            raise SettingError(f"two formulas are named {min(repeated)!r}; give each a name of its own")
        needy = (f.name for f in self.formulas if "chance" in f.predicates)
        if self.encoder is None and (name := next(needy, None)):
            raise SettingError(
                f"formula {name!r} uses chance, so it needs an encoder, such as load_model('mln').encoder"
            )

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def ground(self, sentence: Sentence, salience: Salience, chances: np.ndarray | None = None) -> Grounding:
        """`chances` stand in for the encoder's."""
        facts = facts_of(sentence, salience, self.strength)
        if self.encoder:
            facts["chance"] = chance_facts(self.encoder.chances(sentence) if chances is None else chances)
        return ground(self.formulas, facts)

    def problem(self, evidence: Evidence, terms: Terms) -> Problem:
        return self.problem_from(self.ground(evidence.sentence, evidence.salience), terms)

    def problem_from(self, grounding: Grounding, terms: Terms) -> Problem:
        """Its optimum is the most probable world of Huang et al.'s equation 1."""
        weights, scores = self.weights, [self.keep_bias] * len(terms.lengths)
        for key, token, sign in grounding.local:
            scores[token] += sign * weights.get(key, 0.0)
        soft = [
            row._replace(penalty=weights[key])
            for key, row in grounding.weighted
            if weights.get(key, 0) >= GRID
        ]
        problem = terms.problem(np.array(scores), np.zeros((1, 1, 1)), None)
        problem = replace(problem, trigram_scores=np.zeros((len(scores) + 2,) * 3))
        return replace(
            problem, constraints=(*_compatible(grounding.hard, problem), *terms.constraints, *soft)
        )

    def to_file(self) -> ModelFile:
        keys = sorted(self.weights)
        formulas = [{"name": found.name, "text": found.text, "hard": found.hard} for found in self.formulas]
        arrays = {
            "keys": _packed(keys),
            "weights": np.array([self.weights[key] for key in keys], np.float32),
            "strength": _packed(self.strength.counts),
        }
        header: dict[str, object] = {"formulas": formulas, "keep_bias": self.keep_bias}
        if self.encoder:
            header["encoder"] = self.encoder.header
            arrays |= {_ENCODER + name: array for name, array in self.encoder.arrays.items()}
        return ModelFile(KIND, header, arrays)

    @classmethod
    def from_file(cls, file: ModelFile) -> "MarkovLogicNetwork":
        keys, counts = (json.loads(file.arrays[name].tobytes()) for name in ("keys", "strength"))
        inner = {
            name.removeprefix(_ENCODER): a for name, a in file.arrays.items() if name.startswith(_ENCODER)
        }
        return cls(
            formulas=[Formula(**found) for found in file.header["formulas"]],
            strength=DependencyStrength(counts),
            weights=dict(zip(keys, file.arrays["weights"].tolist(), strict=True)),
            keep_bias=file.header["keep_bias"],
            encoder=SmallEncoder(file.header["encoder"], inner) if "encoder" in file.header else None,
        )


def _packed(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value, sort_keys=True).encode(), np.uint8)


def _compatible(hard: Sequence[Constraint], problem: Problem) -> list[Constraint]:
    """The ground formulas that leave some output possible, since the problem's own constraints come first.

    The uncut sentence satisfies those, so only a formula that forbids it can contradict them.
    """
    uncut = [True] * len(problem)
    accepted = [row for row in hard if row.excess(uncut) <= 0]
    any_length = replace(problem, minimum=0, maximum=int(problem.lengths.sum()))
    for row in (row for row in hard if row.excess(uncut) > 0):
        if is_feasible(replace(any_length, constraints=(*accepted, row, *problem.constraints))):
            accepted.append(row)
    return accepted
