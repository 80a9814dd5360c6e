"""Learned judges of the cuts that no rule forbids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Protocol

import numpy as np

from compressor.constraints.draft import Draft
from compressor.constraints.judge.cuts import Cut, objections, possible
from compressor.constraints.judge.features import Describer
from compressor.constraints.judge.model import load_judge_model, risks_of
from compressor.neural import require_libraries
from compressor.syntax import Sentence

if TYPE_CHECKING:
    from compressor.constraints.judge.neural import NeuralJudgeModel
    from compressor.constraints.judge.reader import Reader

NAME = "risky-cut"
JUDGES = ("fast", "neural")
LEAST_RISK, MOST_RISK = 0.06, 0.35
_SHORT_SENTENCE = 20  # tokens


class Judge(Protocol):
    @property
    def signature(self) -> str: ...

    def risks(
        self, sentence: Sentence, cuts: Sequence[Cut], facts: Sequence[Sequence[str]]
    ) -> np.ndarray: ...


class FastJudge:
    @property
    def signature(self) -> str:
        return load_judge_model().signature

    def risks(self, sentence: Sentence, cuts: Sequence[Cut], facts: Sequence[Sequence[str]]) -> np.ndarray:
        return load_judge_model().risks(facts)


@dataclass(frozen=True)
class NeuralJudge:
    encoder: str | None = None  # another place for the model's encoder

    @property
    def signature(self) -> str:
        """This loads the encoder, so that a run finds it missing before any work is done."""
        return _load_neural(self.encoder)[0].signature

    def risks(self, sentence: Sentence, cuts: Sequence[Cut], facts: Sequence[Sequence[str]]) -> np.ndarray:
        model, reader = _load_neural(self.encoder)
        # One sentence at a time: a batch would decide the last digits of a risk.
        return risks_of(model.chances(facts, *reader.views([(sentence, cuts)])))


@cache
def _load_neural(encoder: str | None) -> tuple["NeuralJudgeModel", "Reader"]:
    require_libraries("the neural judge", "--judge fast")
    from compressor.constraints.judge.neural import load_neural_judge_model
    from compressor.constraints.judge.reader import Reader

    model = load_neural_judge_model()
    return model, Reader(model.architecture, encoder)


def rule_on(draft: Draft, judge: Judge, *, is_opening: bool = False) -> dict[int, float]:
    """Forbids the risky cuts. Gives the expected harm of each that the rules allow alone, by its top."""
    describer, objecting = Describer(draft), objections(draft)
    if not (cuts := possible(draft, objecting)):
        return {}
    found = judge.risks(draft.sentence, cuts, [describer.facts(cut, ()) for cut in cuts])
    risks = dict(zip(cuts, found.tolist(), strict=True))
    # An opening counts as short: a brief that cannot fit it has to start in mid-story.
    tokens = min(draft.size, _SHORT_SENTENCE) if is_opening else draft.size
    for cut, risk in risks.items():
        if is_risky(cut, risk, tokens):
            draft.attach(NAME, cut.top)
    return {cut.top: risk for cut, risk in risks.items() if not objecting[cut]}


def is_risky(cut: Cut, risk: float, tokens: int) -> bool:
    """A cut may risk about the share that it saves, and less in a long sentence, whose many risks add up."""
    share = (cut.last - cut.first + 1) / tokens
    return risk > min((LEAST_RISK + share) * min(1, _SHORT_SENTENCE / tokens), MOST_RISK)
