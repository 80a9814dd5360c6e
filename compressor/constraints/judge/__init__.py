"""A learned judge of the cuts that no rule forbids."""

import numpy as np

from compressor.constraints.draft import Draft
from compressor.constraints.judge.cuts import objections
from compressor.constraints.judge.features import Describer
from compressor.constraints.judge.model import JudgeModel

NAME = "risky-cut"
HARMS = np.array([0, 0.7, 1.5, 1])  # of each outcome; truth comes first
# A cut that saves more is worth more risk.
FIRST_RISK, RISK_A_TOKEN, MOST_RISK = 0.15, 0.08, 0.35


def risks_of(draft: Draft, model: JudgeModel) -> dict[int, float]:
    """The expected harm of each cut that the draft allows, by the top of its phrase."""
    describer, tops = Describer(draft), [top for top, rules in objections(draft).items() if not rules]
    chances = model.chances([describer.facts(top, ()) for top in tops])
    # Rounded, so that the last bits of a power cannot change an output.
    return dict(zip(tops, (chances @ HARMS).round(3).tolist(), strict=True))


def is_risky(draft: Draft, top: int, risk: float) -> bool:
    first, last = draft.spans[top]
    return risk > min(FIRST_RISK + RISK_A_TOKEN * (last - first), MOST_RISK)
