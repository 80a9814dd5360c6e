"""Conjunctions and their conjuncts. In UD the later conjuncts hang from the first."""

from compressor.constraints.draft import NOUNS, Draft

_NAME = "conjunction"
_PLURAL = ("NNS", "NNPS")
_RANGING = frozenset({"range", "vary", "stretch", "everything", "everyone", "anything", "switch", "shift"})
_CONJUNCTIONS = ("and", "or", "nor", "but")


def conjuncts(draft: Draft) -> None:
    for first in dict.fromkeys(draft.heads[index] for index in draft.labelled("conj")):
        others = draft.below(first, "conj")
        joined = [other for other in others if draft.has(other, "cc")]
        for other in others:
            links = draft.below(other, "cc")[:1] or [later for later in joined if later > other]
            draft.need_any(_NAME, (first, other), links)
        if (
            joined
            and not draft.is_finite(first)
            and any(draft.words[c] == "not" for c in draft.children[first])
        ):
            draft.need(_NAME, first, joined[-1])  # "not a car but a van"
        if _shares_a_complement(draft, first, others[-1]):
            draft.need(_NAME, first, others[-1])
            for modifier in draft.below(others[-1], "amod", "compound"):
                draft.attach(_NAME, modifier)
        if draft.has(first, "nummod") and not draft.determiners(others[-1]):  # "seven men and women"
            draft.need_all("quantity", first, others)
        if draft.words[draft.spans[first][0] - 1] == ":" and draft.upos[first] in NOUNS:
            draft.need_all(_NAME, first, draft.below(first, "conj", "appos"))  # a colon announces them all
        if _needs_several(draft, first):
            draft.need("agreement", first, others[-1])
        for title in draft.children[first] if draft.upos[first] == "PROPN" else ():
            if title < first and draft.xpos[title] in _PLURAL:  # "senators Lee and Ortiz"
                for other in draft.below(first, "conj", "appos"):
                    draft.need("agreement", title, other)


def _needs_several(draft: Draft, first: int) -> bool:
    relation, head = draft.relations[first], draft.heads[first]
    if draft.marker(first) in ("between", "among"):
        return True
    if relation in ("amod", "compound", "nummod") or draft.deprels[first] == "nmod:poss":
        return draft.xpos[head] in _PLURAL
    if relation == "appos" or (draft.upos[first] in NOUNS and draft.has(first, "cop")):
        return True
    if relation in ("obj", "nsubj") and draft.listed(head, "reciprocal_verbs"):
        return True
    if relation != "nsubj":
        return False
    rest = range(first, draft.spans[head][1] + 1)
    if draft.xpos[head] == "NNS" or any(draft.listed(index, "reciprocals") for index in rest):
        return True
    verbs = (head, *draft.below(head, "aux", "cop", "conj"))
    is_plural_verb = any(draft.xpos[verb] == "VBP" or draft.words[verb] == "were" for verb in verbs)
    return is_plural_verb and draft.xpos[first] != "NNS"


def _shares_a_complement(draft: Draft, first: int, last: int) -> bool:
    """In "bought and sold shares" or "tax and spending plans" the parser gives the last word to one side."""
    if any(child > first and draft.relations[child] != "conj" for child in draft.children[first]):
        return False
    if draft.upos[first] in ("VERB", "AUX", "ADP"):
        return not draft.listed(first, "complete_verbs")
    if draft.upos[first] == "ADJ":
        return draft.upos[last] in NOUNS
    return draft.xpos[first] != "NNS" and draft.has(last, "compound") and not draft.has(last, "det", "flat")


def correlatives(draft: Draft) -> None:
    """Found by position: "both", "not only" and "between" need their conjunction, and a range its "to"."""
    for index in draft.nodes:
        word, partner = draft.words[index], None
        if draft.deprels[index] == "cc:preconj" or (word == "only" and draft.words[index - 1] == "not"):
            partner = draft.find(_CONJUNCTIONS, index + 2)
        elif word == "between":
            partner = draft.find(_CONJUNCTIONS, index + 2)
            if any(draft.xpos[at] in _PLURAL or draft.is_mark[at] for at in range(index, partner or 0)):
                partner = None  # "between the two sides" is complete
        elif word == "from" and any(draft.lemmas[at] in _RANGING for at in draft.sentence.ancestors[index]):
            partner = draft.find(("to",), index + 2)
        elif word == "respectively":
            draft.need_all(_NAME, index, (at for at in range(index) if draft.words[at] == "and"))
        if partner is not None:
            draft.need(_NAME, index, partner)


def stray_conjunctions(draft: Draft) -> None:
    """One that the parser gave no conjunct still needs a word on each side."""
    for index in draft.nodes[1:]:
        if draft.upos[index] != "CCONJ":
            continue
        for after in draft.labelled("conj"):
            if draft.spans[after][0] == index + 1 and after not in draft.main_clauses:
                draft.need(_NAME, after, index)
        if draft.heads[index] < index:
            draft.need_any(_NAME, (index,), [at for at in draft.nodes if draft.heads[at] <= index < at][:1])
        if draft.deprels[index] == "cc" and draft.relations[draft.heads[index]] != "conj":
            draft.tie(_NAME, (max(at for at in draft.nodes if at < index), index))


RULES = (conjuncts, correlatives, stray_conjunctions)
