"""A learned judge of the cuts that no rule forbids."""

from compressor.constraints.draft import Draft
from compressor.constraints.judge.cuts import Cut, objections, possible
from compressor.constraints.judge.features import Describer
from compressor.constraints.judge.model import JudgeModel

NAME = "risky-cut"
# A cut that saves more is worth more risk.
FIRST_RISK, RISK_A_TOKEN, MOST_RISK = 0.15, 0.08, 0.35


def rule_on(draft: Draft, model: JudgeModel) -> dict[int, float]:
    """Forbids the risky cuts. Gives the expected harm of each that the rules allow alone, by its top."""
    describer, objecting = Describer(draft), objections(draft)
    cuts = possible(draft, objecting)
    risks = dict(zip(cuts, model.risks([describer.facts(cut, ()) for cut in cuts]).tolist(), strict=True))
    for cut, risk in risks.items():
        if is_risky(cut, risk):
            draft.attach(NAME, cut.top)
    return {cut.top: risk for cut, risk in risks.items() if not objecting[cut]}


def is_risky(cut: Cut, risk: float) -> bool:
    return risk > min(FIRST_RISK + RISK_A_TOKEN * (cut.last - cut.first), MOST_RISK)
