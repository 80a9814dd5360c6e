"""Conjunctions and their conjuncts. In UD the later conjuncts hang from the first."""

from compressor.constraints.draft import DASHES, NOUNS, SUBJECTS, Draft
from compressor.constraints.grammar.agreement import PLURAL, needs_several
from compressor.surface import PAUSES
from compressor.syntax import ROOT

_NAME = "conjunction"
_RANGING = frozenset(
    {
        "distance",
        "range",
        "vary",
        "stretch",
        "everything",
        "everyone",
        "anything",
        "switch",
        "shift",
        "change",
        "convert",
        "rename",
    }
)
_ONLY = ("only", "just", "merely", "simply")
_SINGLING = frozenset({"especially", "particularly", "notably", "namely", "chiefly", "specifically"})
_MAKEUP = ["made", "up", "of"]
_CONJUNCTIONS = ("and", "or", "nor", "but")


def conjuncts(draft: Draft) -> None:
    for first in draft.first_conjuncts:
        others = draft.below(first, "conj")
        joined = [other for other in others if draft.has(other, "cc")]
        for other in others:
            links = draft.below(other, "cc")[:1] or [later for later in joined if later > other]
            if not links and not draft.is_mark[draft.spans[other][0] - 1]:
                links = joined[-1:]  # "A, B and above all C", with "above all" taken for an item
            draft.need_any(_NAME, (first, other), links or _end_of_list(draft, other))
            for nearer in draft.below(other, "cc")[1:]:  # the first is another phrase's, misplaced
                draft.need_any(_NAME, (first, other), (nearer,))
        if (
            joined
            and not draft.is_finite(first)
            and any(draft.words[c] == "not" for c in draft.children[first])
        ):
            draft.need(_NAME, first, joined[-1])  # "not a car but a van"
        for last in dict.fromkeys((*joined[:1], others[-1])):
            if _shares_a_complement(draft, first, last):
                draft.need(_NAME, first, last)
                draft.need_all(_NAME, last, draft.below(last, "amod", "compound"))
        if draft.has(first, "nummod") and not draft.determiners(others[-1]):  # "seven men and women"
            draft.need_all("quantity", first, others)
        if draft.has(first, "nummod") and draft.relations[first] != "nsubj":  # half a toll would pass for all
            draft.need_all("whole-list", first, [other for other in others if draft.has(other, "nummod")])
        if "alike" in draft.words[others[-1] : draft.spans[others[-1]][1] + 2]:
            draft.need("agreement", draft.words.index("alike", others[-1]), others[-1])
        if _goes_on_counting(draft, first):
            draft.attach("whole-list", first)
        if draft.words[draft.spans[first][0] - 1] == ":" and (
            draft.upos[first] in NOUNS or draft.xpos[first] == "VBG"
        ):
            draft.need_all(_NAME, first, draft.below(first, "conj", "appos"))  # a colon announces them all
        if _is_whole_list(draft, first):
            draft.need_all("whole-list", first, others)
        if needs_several(draft, first):
            draft.need("agreement", first, others[-1])
        for title in draft.children[first] if draft.upos[first] == "PROPN" else ():
            if title < first and draft.xpos[title] in PLURAL:  # "senators Lee and Ortiz"
                for other in draft.below(first, "conj", "appos"):
                    draft.need("agreement", title, other)


def _is_whole_list(draft: Draft, first: int) -> bool:
    if draft.marker(first) == "between" or draft.words[draft.spans[first][0] - 2 :][:3] == _MAKEUP:
        return True
    head = draft.heads[first]
    if draft.marker(first) == "of" and draft.listed(head, "nouns_of_several"):
        return True
    named = draft.below(head, "nsubj") if draft.marker(first) == "as" else []
    is_roll = draft.upos[first] == "PROPN" and any(draft.xpos[at] == "NNS" for at in named)
    if is_roll or any(draft.has(at, "nummod") for at in named):
        return True  # "the two were named as"
    if draft.relations[first] == "appos":
        return draft.has(head, "nummod")
    if draft.relations[first] == "nsubj":  # "all" counts them, and a sum may be theirs together
        is_counted = "all" in draft.words[draft.spans[first][1] : head]
        is_number = draft.upos[head] == "NUM" or draft.has(head, "nummod")
        is_counted |= is_number and draft.has(head, "cop")  # "are three topics"
        return is_counted or any(draft.xpos[at] == "$" for at in draft.below(head, "obj"))
    if draft.relations[first] in ("obj", "obl"):
        is_bereaved = draft.lemmas[head : head + 2] == ["leave", "behind"]
        return is_bereaved or draft.listed(head, "verbs_of_listing")
    subject = draft.child(first, "nsubj")  # "the exports are jute, rice and tea"
    is_named = subject is not None and draft.xpos[subject] == "NNS" and bool(draft.determiners(subject))
    return is_named and draft.upos[first] in NOUNS and draft.has(first, "cop")


def _goes_on_counting(draft: Draft, first: int) -> bool:
    """In "80 local boats, 25 from Spain and 12 from Italy", the rest may add to the 80, not divide it."""
    is_bare_number = draft.upos[first] == "NUM" and draft.relations[first] == "appos"
    return is_bare_number and draft.has(draft.heads[first], "nummod")


def _end_of_list(draft: Draft, last: int) -> list[int]:
    """A list without its conjunction: the parser hung that from the last item, or from a word above."""
    first, end = draft.spans[last]
    found = draft.find(_CONJUNCTIONS, last) if draft.words[first - 1] == "," else None
    return [found] if found is not None and found <= end + 2 else []


def _shares_a_complement(draft: Draft, first: int, last: int) -> bool:
    """In "bought and sold shares" or "tax and spending plans" the parser gives the last word to one side."""
    if draft.upos[first] != "AUX" and draft.is_own_clause(last):
        return False
    if any(child > first and draft.relations[child] != "conj" for child in draft.children[first]):
        return False
    if draft.upos[first] in ("VERB", "AUX", "ADP"):
        return not draft.listed(first, "complete_verbs") or draft.listed(first, "reporting_verbs")
    if draft.upos[first] == "ADV":  # "inside and outside of the hall"
        return draft.has(last, "obl")
    if draft.upos[first] == "ADJ":
        return draft.upos[last] in NOUNS
    is_bare = draft.xpos[first] == "NN" and not draft.has(
        first, "det", "nmod", "amod"
    )  # "rail and rural buses"
    is_modified = draft.has(last, "compound") or (
        is_bare and draft.xpos[last] == "NNS" and draft.has(last, "amod")
    )
    return draft.xpos[first] != "NNS" and is_modified and not draft.has(last, "det", "flat")


def correlatives(draft: Draft) -> None:
    """Found by position: "both", "not only" and "between" need their conjunction, and a range its "to"."""
    for index in draft.nodes:
        word, partner = draft.words[index], None
        if word in _ONLY and draft.words[index - 1] in ("not", "n't"):
            partner = _continuation(draft, index)
        elif word == "both" and (link := _repeats_a_preposition(draft, index + 1)):
            partner = link
        elif draft.deprels[index] == "cc:preconj" or (word == "both" and draft.xpos[index] == "CC"):
            partner = draft.find(_CONJUNCTIONS, index + 2)
            if partner is not None and word == "either" and draft.is_finite(draft.heads[index]):
                draft.attach(_NAME, index)  # or its clause would read as a fact until the "or"
        elif word == "both" and draft.has(draft.heads[index], "conj") and draft.relations[index] == "det":
            partner = draft.find(("and",), draft.heads[index])  # or "both schools" would be two schools
        elif word == "whether":
            partner = draft.find(("or",), index + 1)
        elif word == "between":
            partner = draft.find(_CONJUNCTIONS, index + 2)
            if any(draft.xpos[at] in PLURAL or draft.is_mark[at] for at in range(index, partner or 0)):
                partner = None  # "between the two sides" is complete
        elif word == "from" and _opens_a_range(draft, index):
            partner = draft.find(("to",), index + 2)
            for at in range(index + 2, draft.size):
                if draft.words[at - 1 : at + 1] == [",", "to"] and draft.relations[at] == "case":
                    draft.need(_NAME, at, index)  # "from rents, to fares, to taxes"
        elif word == "respectively":
            for link in (at for at in range(index) if draft.words[at] == "and"):
                draft.tie(_NAME, (index, link))
            draft.need(_NAME, draft.predicate_over(index), index)
        if partner is not None:
            draft.need(_NAME, index, partner)


def _repeats_a_preposition(draft: Draft, first: int) -> int | None:
    """The second "and" of "by cost and waste, and by delay"."""
    links = (at for at in draft.places("and", last=1) if at > first and draft.upos[first] == "ADP")
    return next((at for at in links if draft.words[at + 1] == draft.words[first]), None)


def _opens_a_range(draft: Draft, index: int) -> bool:
    if index == draft.nodes[0]:
        return "to" in draft.words[: draft.find((",",), index) or 0]
    if draft.lemmas[index - 1] in ("go", ":", *DASHES) or draft.words[index + 1 : index + 2] == ["being"]:
        return True
    return any(draft.lemmas[at] in _RANGING for at in draft.sentence.ancestors[index])


def _continuation(draft: Draft, only: int) -> int | None:
    """Without what follows it, "did not just bend the rules" says that they were not bent."""
    if (but := draft.find(("but",), only + 2)) is not None:
        return but
    pause = draft.find(tuple(PAUSES), only + 2) or draft.size
    return next((after for after in draft.nodes if after > pause), None)


def floating_quantifiers(draft: Draft) -> None:
    """In "Lee and Ortiz, both from Leeds, won", the quantifier only introduces the phrase."""
    for index in draft.places("both", "all", "each", first=1, last=1):
        if draft.words[index - 1] == "," and draft.upos[index + 1] == "ADP":
            draft.need("noun-complement", index, index + 1)


def gapped_figures(draft: Draft) -> None:
    """In "adults pay 9 euros, students 6 euros and children 3", each item keeps its own figure."""
    for item in (at for at in draft.labelled("conj") if draft.upos[at] in ("NOUN", "PROPN")):
        for number in draft.sentence.subtrees[item]:
            is_unlinked = number > item and draft.upos[number - 1 : number + 1] == ["NOUN", "NUM"]
            if is_unlinked and not draft.is_year(number):
                draft.need("quantity", item, number)


def ends_of_ranges(draft: Draft) -> None:
    """The ends of "from Texas to Maine" need each other, though "moved to Maine" can stand."""
    starts = {draft.spans[at][1]: at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "from"}
    for end in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "to"):
        start, head = starts.get(draft.spans[end][0] - 1), draft.heads[end]
        is_goal = head < end and draft.upos[head] == "VERB" and not draft.listed(end, "times")
        if start is not None:
            draft.need(_NAME, start, end)
            draft.need_all(_NAME, end, [] if is_goal else [start])


def shared_objects(draft: Draft) -> None:
    """In "letters from and visits to Peru", the first preposition waits for the second's object."""
    for index in draft.nodes:
        if draft.upos[index : index + 2] == ["ADP", "CCONJ"] and draft.deprels[index] != "compound:prt":
            later = [at for at in range(index + 2, min(index + 6, draft.size)) if draft.upos[at] == "ADP"]
            draft.need_all(_NAME, index, later[:1])


def joining_adverbs(draft: Draft) -> None:
    """Between two clauses, "so" is their conjunction."""
    for index in draft.labelled("advmod", "cc"):
        clause = draft.heads[index]
        opens = draft.spans[clause][0] == index > draft.nodes[0] and draft.has(clause, *SUBJECTS)
        if (
            opens
            and draft.heads[clause] != ROOT
            and draft.words[index] in ("so", "yet", "otherwise", "hence", "thus")
        ):
            draft.need_any(_NAME, (clause, draft.heads[clause]), (index,))


def singling_adverbs(draft: Draft) -> None:
    """After a comma, "especially" is all that joins a noun to the sentence, and "even" an adjective."""
    for index in draft.labelled("advmod"):
        head = draft.heads[index]
        opens = index > 0 and draft.words[index - 1] in PAUSES and draft.spans[head][0] == index
        if draft.words[index - 1 : index + 1] == [",", "even"] and index > 1 and draft.upos[head] == "ADJ":
            draft.need_any("marker", (index - 2, head), (index,))
        is_singling = draft.words[index] in _SINGLING or (
            draft.words[index] == "even" and draft.relations[head] == "appos"
        )
        if opens and is_singling and draft.upos[head] in NOUNS:
            draft.attach("marker", index)
            draft.need("punctuation", index, index - 1)


def stray_conjunctions(draft: Draft) -> None:
    """One that the parser gave no conjunct still needs a word on each side."""
    for index in draft.nodes[1:]:
        if draft.upos[index] != "CCONJ":
            continue
        for after in draft.labelled("conj"):
            if draft.spans[after][0] == index + 1 and after not in draft.main_clauses:
                draft.need(_NAME, after, index)
            elif draft.spans[after][0] == index + 2 and draft.words[index + 1] == ",":
                draft.need_any(_NAME, (draft.heads[after], after), (index,))
                draft.need("punctuation", index + 1, index + 2)  # that comma opens an aside
        if draft.heads[index] < index:
            if index + 1 in draft.nodes:
                draft.tie(_NAME, (index, index + 1))
            draft.need_any(_NAME, (index,), [at for at in draft.nodes if draft.heads[at] <= index < at][:1])
        if draft.deprels[index] == "cc" and draft.relations[draft.heads[index]] != "conj":
            draft.tie(_NAME, (draft.nodes_before(index)[-1], index))


RULES = (
    conjuncts,
    correlatives,
    floating_quantifiers,
    gapped_figures,
    ends_of_ranges,
    shared_objects,
    joining_adverbs,
    singling_adverbs,
    stray_conjunctions,
)
