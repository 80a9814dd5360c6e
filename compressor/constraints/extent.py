"""A claim keeps the cases, the field and the period that it holds for."""

from compressor.constraints.draft import Draft
from compressor.constraints.restriction import hold

_WHOEVER = frozenset({"those", "anyone", "anybody", "people"})
_SWEEPING = frozenset({"never", "not", "n't", "no", "every", "always", "only"})


def shares_of_cases(draft: Draft) -> None:
    """What holds "in most cities" or "for some patients" does not hold outright."""
    for index in draft.dependents:
        if draft.relations[index] == "obl" and draft.words[index] in _WHOEVER and draft.has(index, "acl"):
            draft.attach("restriction", index)  # "to those who pay"
        if draft.relations[index] == "obl" and draft.marker(index) in ("in", "among", "for"):
            words = (
                index,
                *(c for c in draft.children[index] if draft.relations[c] in ("det", "amod", "nummod")),
            )
            if any(draft.listed(word, "shares") for word in words) and not draft.listed(index, "units"):
                draft.attach("restriction", index)


def durations(draft: Draft) -> None:
    """What will be so "for six months", or has been so "since May", is not so outright."""
    for index in draft.dependents:
        head, marker = draft.heads[index], draft.marker(index)
        if draft.relations[index] == "obl" and _is_period_of_a_claim(draft, index):
            draft.attach("restriction", index)
        if draft.relations[index] != "obl" or marker not in ("for", "since", "by"):
            continue
        is_lasting = any(draft.relations[c] == "cop" or draft.xpos[c] == "MD" for c in draft.children[head])
        is_date = draft.upos[index] == "NUM" or (draft.listed(index, "times") and draft.xpos[index] != "NNS")
        is_deadline = marker == "by" and is_date
        if marker == "since" or is_deadline or (is_lasting and draft.listed(index, "times")):
            draft.attach("restriction", index)


def _is_period_of_a_claim(draft: Draft, index: int) -> bool:
    """A deadline, or the years in which something never or always happened."""
    if not draft.listed(index, "times"):
        return False
    if draft.marker(index) == "within":
        return True
    parts = draft.children[draft.heads[index]]
    near = (*parts, *(at for part in parts if part != index for at in draft.below(part, "det")))
    is_sweeping = any(draft.words[at] in _SWEEPING for at in near)
    return is_sweeping and draft.xpos[index] == "NNS" and index < draft.heads[index]


def measured_changes(draft: Draft) -> None:
    """A rise of 3% "in Europe" or "among men" is no rise of 3% overall."""
    for index, *_ in draft.phrases("percentages"):
        predicate = draft.predicate_over(index)
        for child in (*draft.children[predicate], *draft.children[index]):
            is_field = draft.marker(child) in ("in", "among", "for", "over") and not draft.listed(
                child, "times"
            )
            if is_field and draft.relations[child] in ("obl", "nmod"):
                draft.need("restriction", index, child)
            elif draft.relations[child] == "nsubj":
                hold(draft, child, whole=True)


def periods_of_sums(draft: Draft) -> None:
    """Sales of $9m "in December", or a fall of 3% "in two days", are not the year's."""
    for index in draft.nodes:
        is_measure = draft.listed(index, "units") and draft.has(index, "nummod")
        if (draft.upos[index] != "SYM" and not is_measure) or draft.listed(index, "times"):
            continue
        predicate = index if draft.is_predicate(index) else draft.predicate_over(index)
        for owner in (index, predicate, *draft.below(predicate, "nsubj", "obj")):
            for phrase in draft.below(owner, "obl", "nmod"):
                if draft.listed(phrase, "times") and draft.marker(phrase) in ("in", "for", "during", "over"):
                    draft.need("restriction", index, phrase)


def standings(draft: Draft) -> None:
    """Whoever leads or has a majority "in Ohio" may have none elsewhere."""
    for index, *_ in draft.phrases("standings"):
        if draft.upos[index] == "PROPN" or draft.relations[index] in ("amod", "compound"):
            continue
        clause = index if draft.is_predicate(index) else draft.predicate_over(index)
        for phrase in draft.labelled("obl", "nmod"):
            is_field = draft.marker(phrase) in ("in", "among") and not draft.listed(phrase, "times")
            if is_field and phrase > index and draft.predicate_over(phrase) == clause:
                draft.need("restriction", index, phrase)


RULES = (standings, shares_of_cases, durations, measured_changes, periods_of_sums)
