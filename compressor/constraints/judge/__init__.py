"""A learned judge of the cuts that no rule forbids."""

from compressor.constraints.draft import Draft
from compressor.constraints.judge.cuts import objections
from compressor.constraints.judge.features import Describer
from compressor.constraints.judge.model import JudgeModel

NAME = "risky-cut"
# A cut that saves more is worth more risk.
FIRST_RISK, RISK_A_TOKEN, MOST_RISK = 0.15, 0.08, 0.35


def risks_of(draft: Draft, model: JudgeModel) -> dict[int, float]:
    """The expected harm of each cut that the draft allows, by the top of its phrase."""
    describer, tops = Describer(draft), [top for top, rules in objections(draft).items() if not rules]
    risks = model.risks([describer.facts(top, ()) for top in tops])
    return dict(zip(tops, risks.tolist(), strict=True))


def is_risky(draft: Draft, top: int, risk: float) -> bool:
    first, last = draft.spans[top]
    return risk > min(FIRST_RISK + RISK_A_TOKEN * (last - first), MOST_RISK)
