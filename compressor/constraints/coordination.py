"""Conjunctions and their conjuncts."""

from compressor.constraints.draft import NOUNS, Draft


_RANGING = frozenset({"range", "vary", "stretch", "everything", "everyone", "anything", "switch", "shift"})


def conjunctions(draft: Draft) -> None:
    for first in draft.nodes:
        conjuncts = [child for child in draft.children[first] if draft.relations[child] == "conj"]
        joined = [conjunct for conjunct in conjuncts if draft.has(conjunct, "cc")]
        for conjunct in conjuncts:
            if (conjunction := draft.child(conjunct, "cc")) is not None:
                draft.need_any("conjunction", (first, conjunct), (conjunction,))
            else:
                draft.need_any(
                    "conjunction", (first, conjunct), (later for later in joined if later > conjunct)
                )
        for child in draft.children[first]:
            if draft.deprels[child] == "cc:preconj":  # both, either, neither
                draft.need_any("conjunction", (child,), conjuncts)
        if conjuncts and _needs_several(draft, first):
            draft.need("agreement", first, conjuncts[-1])
        for plural in draft.children[first]:  # "senators Lee and Ortiz"
            if plural < first and draft.upos[first] == "PROPN" and draft.xpos[plural] in ("NNS", "NNPS"):
                for later in draft.children[first]:
                    if draft.relations[later] in ("conj", "appos") and draft.upos[later] == "PROPN":
                        draft.need("agreement", plural, later)
        is_contrast = any(draft.words[child] == "not" for child in draft.children[first])
        if joined and is_contrast and not draft.is_finite(first):  # "not a car but a van"
            draft.need("conjunction", first, joined[-1])
        if conjuncts and _shares_a_complement(draft, first, conjuncts[-1]):
            draft.need("conjunction", first, conjuncts[-1])
            for child in draft.children[conjuncts[-1]]:
                if draft.relations[child] in ("amod", "compound"):
                    draft.attach("conjunction", child)


def correlatives(draft: Draft) -> None:
    """By position: "between" needs its "and", and a conjunction the words after it."""
    for index in draft.nodes:
        word = draft.words[index]
        is_range = word == "from" and any(
            draft.lemmas[above] in _RANGING for above in draft.sentence.ancestors[index]
        )
        is_pair = (
            word == "between"
            or draft.deprels[index] == "cc:preconj"
            or draft.words[index - 1 : index + 1] == ["not", "only"]
        )
        if is_range or is_pair:
            partners = ("to",) if is_range else ("and", "or", "nor", "but")
            partner = next((at for at in range(index + 2, draft.size) if draft.words[at] in partners), None)
            if partner is not None and (word != "between" or _is_singular_before(draft, index, partner)):
                draft.need("conjunction", index, partner)
        if draft.upos[index] == "CCONJ" and index > draft.nodes[0]:
            later = (top for top in draft.nodes if top > index and draft.heads[top] <= index)
            if draft.heads[index] < index:
                draft.need_any("conjunction", (index,), [*later][:1])
            if draft.deprels[index] == "cc" and draft.relations[draft.heads[index]] != "conj":
                before = max(at for at in draft.nodes if at < index)
                draft.tie("conjunction", (before, index))


def _is_singular_before(draft: Draft, start: int, stop: int) -> bool:
    return not any(draft.xpos[at] in ("NNS", "NNPS") or draft.is_mark[at] for at in range(start, stop))


def _needs_several(draft: Draft, first: int) -> bool:
    relation, head = draft.relations[first], draft.heads[first]
    if draft.marker(first) in ("between", "among"):
        return True
    if relation in ("amod", "compound", "nummod") or draft.deprels[first] == "nmod:poss":
        return draft.xpos[head] in ("NNS", "NNPS")
    if relation == "appos" or (draft.upos[first] in NOUNS and draft.has(first, "cop")):
        return True
    if relation == "obj":
        return draft.listed(head, "reciprocal_verbs")
    if relation != "nsubj":
        return False
    if any(draft.listed(index, "reciprocals") for index in range(first, draft.spans[head][1] + 1)):
        return True
    if draft.listed(head, "reciprocal_verbs") or draft.xpos[head] == "NNS":
        return True
    verbs = [
        head,
        *(child for child in draft.children[head] if draft.relations[child] in ("aux", "cop", "conj")),
    ]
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


RULES = (conjunctions, correlatives)
