"""An alarming event keeps what shows it to be harmless."""

from compressor.constraints.draft import Draft
from compressor.constraints.meaning.statements import event_before
from compressor.syntax import ROOT

_NAME = "contrast"
_OCCASIONS = frozenset({"at", "during", "for", "in", "on"})


def all_clears(draft: Draft) -> None:
    """A quake keeps ", causing no damage", and a trip to hospital "with minor cuts"."""
    for phrase in draft.phrases("all_clears"):
        event = _event_told(draft, draft.clause_of(draft.top(phrase)))
        if ROOT < event <= phrase[0]:
            draft.need_all(_NAME, event, (at for at in phrase if not draft.is_mark[at]))


def _event_told(draft: Draft, clause: int) -> int:
    """The one that a clause goes on from, or else its own."""
    if draft.marker(clause) == "without":
        return draft.heads[clause]
    earlier = event_before(draft, clause)
    return clause if earlier is None else earlier


def routines(draft: Draft) -> None:
    """Troops that crossed a border "for an exercise" did not invade, nor is a "routine" stop a suspicion."""
    for sign, *_ in draft.phrases("routines"):
        phrase = draft.heads[sign] if draft.relations[sign] == "amod" else sign
        if draft.relations[phrase] in ("obl", "nmod") and draft.marker(phrase) in _OCCASIONS:
            deed = draft.predicate_over(phrase)
            if draft.opens(deed, "alarms"):
                draft.need(_NAME, deed, sign)


RULES = (all_clears, routines)
