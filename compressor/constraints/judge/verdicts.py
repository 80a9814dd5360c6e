"""What the judge's chances change in the constraints that the rules have stated."""

from collections.abc import Mapping, Sequence

import numpy as np

from compressor.constraints import complements, doubts, noun_complements, reference, restriction
from compressor.constraints.draft import Draft, Need, Rule
from compressor.constraints.judge.cuts import cuts_against, objections
from compressor.constraints.judge.features import Describer
from compressor.constraints.judge.model import JudgeModel
from compressor.constraints.word_lists import OWN

NAME = "risky-cut"
# These rules guess from position alone, and most of the cuts that they forbid are fine.
GUESSES = frozenset({
    *(rule for rule in doubts.RULES if rule is not doubts.rivals), complements.predicates, complements.prepositions, noun_complements.nouns,
    reference.compounds, restriction.kinds,
})  # fmt: skip
HARMS = np.array([0, 0.7, 1.5, 1])  # of each outcome; truth comes first
MOST_RISK = lambda n: min(.4,.08+.07*n)  # of a cut that no rule forbids
MOST_RISK_AGAINST_A_GUESS = lambda n: .08


class Verdicts:
    """The risk of each cut that only guesses object to, if any rule does."""

    def __init__(self, draft: Draft, model: JudgeModel) -> None:
        cuts = {top: rules for top, rules in objections(draft).items() if GUESSES.issuperset(rules)}
        describer = Describer(draft)
        chances = model.chances([describer.facts(top, rules) for top, rules in cuts.items()])
        # Rounded, so that the last bits of a power cannot change an output.
        self.risks: dict[int, float] = dict(zip(cuts, (chances @ HARMS).round(3).tolist(), strict=True))
        self._draft = draft
        size = lambda top: draft.spans[top][1] - draft.spans[top][0] + 1
        self._forbidden = [top for top, rules in cuts.items() if not rules and self.risks[top] > MOST_RISK(size(top))]
        self._cleared = {
            top: rules
            for top, rules in cuts.items()
            if rules and self.risks[top] <= MOST_RISK_AGAINST_A_GUESS(size(top)) and not _has_own_word(draft, top)
        }

    def needs(self) -> dict[Need, str]:
        """All that the draft states, less what is overruled, and then what the judge forbids."""
        found: dict[Need, str] = {}
        overruled = {rule for rules in self._cleared.values() for rule in rules}
        for rule, needs in self._draft.needs.items():
            found |= self._eased(needs) if rule in overruled else needs
        return found | {((self._draft.heads[top],), (top,)): NAME for top in self._forbidden}

    def _eased(self, needs: Mapping[Need, str]) -> dict[Need, str]:
        """A need still holds while the cleared phrase stays."""
        found = {}
        for (kept, any_of), name in needs.items():
            top = next((at for at in cuts_against(self._draft, (kept, any_of)) if at in self._cleared), None)
            if top not in any_of:
                found[kept if top is None else (*kept, top), any_of] = name
        return found


def _has_own_word(draft: Draft, top: int) -> bool:
    """What a user has listed is no guess."""
    (first, last), head = draft.spans[top], draft.heads[top]
    return any(head in phrase or (phrase.start <= last and first < phrase.stop) for phrase in draft.phrases(OWN))
