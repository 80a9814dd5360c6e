"""The two halves of a comparison."""

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.complements import phrases_after

_COMPARED_BY = {"than": ("more", "less", "fewer", "rather", "other"), "as": ("as", "same", "such")}
_RESULT_OF = {"that": ("so", "such"), "to": ("too", "enough")}
_BY_COMPARISON = (["in", "comparison"], ["by", "comparison"], ["in", "contrast"])
_AS_MANY = (["as", "many"], ["as", "much"], ["as", "likely"])
_COMPARISON_REACH = 12  # tokens


def comparisons(draft: Draft) -> None:
    """A word such as "more", "so" or "too" stays with the phrase that completes it."""
    for index in draft.dependents:
        if draft.words[index] == "than" and index and not draft.is_mark[index - 1]:
            draft.need("comparison", index - 1, index)
        if draft.words[index] == "as" and draft.relations[index] == "advmod" and not is_also(draft, index):
            draft.attach("comparison", index)
        if draft.words[index] == "so" and _grades_next_word(draft, index):
            draft.attach("comparison", index)  # "so tired he slept", "why so late?"
        is_before_preposition = draft.upos[index + 1 : index + 2] == ["ADP"]
        if is_before_preposition and draft.words[index - 1 : index + 1] in _BY_COMPARISON:
            draft.need("comparison", index, index + 1)
        if (opener := _comparison_opener(draft, index)) is not None:
            draft.tie("comparison", (opener, index))
            draft.attach("comparison", index)
            if draft.relations[opener] == "advmod" and draft.marker(index) == "than":
                draft.attach("comparison", opener)  # "faster than before" is what the sentence is for


def _grades_next_word(draft: Draft, index: int) -> bool:
    """Or the one after that, as in "so very late"."""
    head = draft.heads[index]
    return head == index + 1 or (
        head == index + 2 and draft.upos[index + 1] == "ADV" and index > draft.nodes[0]
    )


def is_also(draft: Draft, index: int) -> bool:
    """Whether "too" or "as well" starts here and ends the sentence, and so hedges nothing."""
    return draft.words[index : draft.nodes[-1] + 1] in (["too"], ["as", "well"])


def unstated_standards(draft: Draft) -> None:
    """With no "than" or second "as", the next phrase is the case compared: "just as kind at home"."""
    for index in draft.labelled("advmod"):
        head = draft.heads[index]
        if draft.words[index] in ("as", "more", "less", "equally", "too") and draft.is_predicate(head):
            phrases = [at for at in phrases_after(draft, head) if at > index and draft.relations[at] == "obl"]
            draft.need_all("comparison", head, phrases[:1])


def parted_halves(draft: Draft) -> None:
    """By position: an aside may stand in "as fast, in calm weather, as the old boat"."""
    for first in draft.places("as", last=2):
        if draft.upos[first + 1] in ("ADJ", "ADV") and draft.words[first + 2] == ",":
            end = draft.find((",",), first + 3)
            if end and draft.words[end + 1 : end + 2] == ["as"] and draft.words[first + 1] != "well":
                draft.need("comparison", first + 1, end + 1)


def far_standards(draft: Draft) -> None:
    """By position: "more" keeps a "than" after an aside, and "dear" or "as many" their "compared with"."""
    for index in draft.places("than", "as", "compared", first=1):
        if draft.words[index] == "than" and draft.is_mark[index - 1]:
            graded = [at for at in range(index) if draft.xpos[at] in ("JJR", "RBR")]
            if graded and "than" not in draft.words[graded[-1] : index]:
                draft.need("comparison", graded[-1], index)
        elif draft.words[index : index + 2] == ["as", "to"]:  # "so rare as to be unknown"
            for degree in [at for at in range(index) if draft.words[at] in ("so", "such")][-1:]:
                draft.need("comparison", degree, index)
        elif draft.words[index] == "compared":
            if draft.upos[index - 1] == "ADJ":
                draft.need("comparison", index - 1, index)
            for degree in [at for at in range(index) if draft.words[at : at + 2] in _AS_MANY][-1:]:
                draft.need("comparison", degree + 1, index)


def likenesses(draft: Draft) -> None:
    """By position: "a similar deal to last year's", "a different problem from ours"."""
    for index in (at for at in draft.labelled("amod") if draft.listed(at, "likening_words")):
        after = draft.heads[index] + 1
        if draft.words[after : after + 1] in (["to"], ["from"]) and draft.relations[after] == "case":
            draft.need("comparison", index, after)


def proportions(draft: Draft) -> None:
    """By position: "the more it spends, the less it earns"."""
    halves = [
        at for at in draft.nodes[1:] if draft.xpos[at] in ("JJR", "RBR") and draft.words[at - 1] == "the"
    ]
    if len(halves) == 2 and draft.words[halves[1] - 2] == ",":
        draft.tie("comparison", halves)


def purposes(draft: Draft) -> None:
    """What is "enough" or "too low" is so for something, and "that low" is as low as something."""
    for index in draft.dependents:
        word, head = draft.words[index], draft.heads[index]
        if word in ("enough", "sufficient", "insufficient", "too"):
            phrases = (*phrases_after(draft, head), *phrases_after(draft, index))
            draft.need_all("comparison", index, [at for at in phrases if draft.marker(at) == "for"][:1])
        is_measure = word in ("this", "that") and draft.relations[index] == "advmod"
        if is_measure and head == index + 1 and draft.relations[head] in ("acl", "advcl", "csubj"):
            draft.attach("comparison", index)


def _comparison_opener(draft: Draft, phrase: int) -> int | None:
    marker = draft.marker(phrase)
    is_clause = draft.relations[phrase] in ("advcl", "ccomp", "acl", "xcomp")
    openers = _COMPARED_BY.get(marker) or (is_clause and _RESULT_OF.get(marker))
    if not openers or draft.is_set_off(phrase):
        return None
    first = draft.spans[phrase][0]
    for at in reversed(range(max(first - _COMPARISON_REACH, draft.nodes[0] + 1), first)):
        fits = draft.words[at] in openers or (marker == "than" and draft.xpos[at] in ("JJR", "RBR"))
        if (
            fits
            and draft.relations[at] not in ("case", "mark", "fixed")
            and not draft.in_phrase(at, "bounds")
        ):
            return at
    return None


RULES = (comparisons, unstated_standards, parted_halves, far_standards, likenesses, proportions, purposes)
