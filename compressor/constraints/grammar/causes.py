"""Of several things that together caused another, one may not take all the blame."""

from compressor.constraints.draft import SUBJECTS, Draft

_ASCRIBING = {"blame": "on", "attribute": "to", "ascribe": "to"}


def joint_causes(draft: Draft) -> None:
    for first in draft.first_conjuncts:
        others = [at for at in draft.below(first, "conj") if not draft.has(at, *SUBJECTS)]
        if _is_deed(draft, first) or _is_causing_subject(draft, first):
            draft.need_all("whole-list", first, others)
        elif _is_given_as_cause(draft, first) or _is_ascribed(draft, first):
            # The parser often hangs the sentence's next verb on the list.
            draft.need_all("whole-list", first, [at for at in others if not draft.is_finite(at)])


def _is_deed(draft: Draft, first: int) -> bool:
    """As in "by draining and paving it", "sacked for lying and stealing"."""
    is_placed = draft.relations[first] in ("nsubj", "csubj") or draft.marker(first) in ("by", "for")
    return is_placed and draft.xpos[first] == "VBG"


def _is_causing_subject(draft: Draft, first: int) -> bool:
    """As in "dust and a spark caused it", "a lack of cooks and cleaners forced it to shut"."""
    is_nested = draft.relations[first] == "nmod" and draft.marker(first) in ("of", "with")
    subject = draft.heads[first] if is_nested else first
    if draft.relations[subject] not in ("nsubj", "csubj"):
        return False
    verb = draft.heads[subject]
    # "faults in the ballots and the cards saw it delayed"
    is_seen = draft.lemmas[verb] == "see" and draft.xpos[subject] == "NNS" and draft.has(verb, "xcomp")
    is_made = draft.lemmas[verb] == "make" and draft.has(verb, "xcomp")  # "made it unsafe"
    return draft.opens(verb, "causing_verbs") or is_made or (is_nested and is_seen)


def _is_given_as_cause(draft: Draft, first: int) -> bool:
    """By position: as in "because of fog and a strike", "driven by exports and tourism"."""
    if draft.is_predicate(first) and not draft.has(first, "cop"):
        return False  # "is due to open and close"
    start = draft.spans[first][0]
    return any(phrase[0] <= start <= phrase[-1] + 1 <= first for phrase in draft.phrases("cause_markers"))


def _is_ascribed(draft: Draft, first: int) -> bool:
    """As in "blamed the loss on wages and rents", "resigned, citing his age and health"."""
    if draft.relations[first] == "obj":
        return draft.lemmas[draft.heads[first]] in ("blame", "cite")
    verb = draft.predicate_over(first)  # the parser may hang the list on any noun between
    return verb < first and draft.marker(first) == _ASCRIBING.get(draft.lemmas[verb])


RULES = (joint_causes,)
