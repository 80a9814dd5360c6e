"""Phrases and clauses without which a noun says too little."""

from itertools import islice

from compressor.constraints.draft import DASHES, Draft
from compressor.constraints.grammar.complements import SELECTED_MARKERS, is_adjunct
from compressor.surface import PAUSES

_ARTICLES = ("a", "an", "another", "the")
_QUALITIES = ("ility", "ality", "ivity", "acy", "ency", "iveness", "fulness")
_MEANS = ("way", "chance", "opportunity", "potential", "incentive")
_SORTS = frozenset({"kind", "sort", "type", "amount", "level", "reason"})
_BEFORE_GERUNDS = ("of", "with", "without", "despite", "about")
_STEPS_TO_A_CRIME = frozenset({"incitement", "conspiracy", "solicitation", "intent"})
_SEQUELS = (["follow", "by"], ["lead", "to"], ["result", "in"])  # "followed by the roof falling"


def nouns(draft: Draft) -> None:
    for index in draft.labelled("nmod", "acl", "appos"):
        if index > draft.heads[index] and _completes(draft, draft.heads[index], index):
            draft.attach("noun-complement", index)
    for index in draft.labelled("amod"):  # "a route familiar to us"
        if index > draft.heads[index] and not draft.is_set_off(index):
            draft.attach("noun-complement", index)
    for noun in (index for index in draft.nodes if draft.children[index]):
        details = [c for c in draft.below(noun, "amod", "compound", "nmod", "acl") if not draft.is_set_off(c)]
        last = next((at for at in details if at > noun and draft.marker(at) == "of"), draft.size)
        details = [at for at in details if at <= last]  # a later phrase may be another word's
        if details and _says_nothing_alone(draft, noun):
            draft.need_any("noun-complement", (noun,), details)
        if draft.listed(noun, "vague_nouns"):  # "a dangerous situation"
            adjectives = [at for at in details if at < noun and draft.relations[at] == "amod"]
            draft.need_all("noun-complement", noun, adjectives[-1:])


def named_things(draft: Draft) -> None:
    """Only its name tells which "the Tarn province" or "the Globe news agency" is."""
    for name in draft.labelled("compound"):
        noun = draft.heads[name]
        noun = draft.heads[noun] if draft.relations[noun] == "compound" else noun
        if draft.upos[name] == "PROPN" and draft.xpos[noun] == "NN" and draft.listed(noun, "named_things"):
            is_indefinite = any(draft.words[at] in ("a", "an") for at in draft.determiners(noun))
            if not is_indefinite:
                draft.need("noun-complement", noun, name)


def bare_titles(draft: Draft) -> None:
    """A "Senator" with no article is no one without "from Ohio Ann Lee", wherever that is attached."""
    for title, *_ in draft.phrases("titles"):
        is_bare = draft.upos[title] == "PROPN" and not draft.determiners(title)
        if is_bare and draft.upos[title + 1 : title + 3] == ["ADP", "PROPN"]:
            draft.need("noun-complement", title, title + 1)
            # In "Minister of Health and Mayor of Leeds Ann Lee", the name comes after the last.
            later = [at for at in draft.below(title, "conj") if draft.listed(at, "titles")]
            draft.need_all("noun-complement", title, later)


def means(draft: Draft) -> None:
    """By position: "a way for those who live here" is a way to do something."""
    for noun in (at for at in draft.places(*_MEANS) if draft.words[at + 1 : at + 2] == ["for"]):
        later = (at for at in range(noun + 3, draft.size - 1) if draft.xpos[at : at + 2] == ["TO", "VB"])
        draft.need_all("noun-complement", noun + 1, islice(later, 1))


def existentials(draft: Draft) -> None:
    """That "there is" something says little without the phrase that says where."""
    for verb in (draft.heads[at] for at in draft.labelled("expl") if draft.words[at] == "there"):
        owners = (verb, *draft.below(verb, "nsubj"))
        phrases = (at for owner in owners for at in draft.below(owner, "obl", "nmod", "acl") if at > owner)
        located = [at for at in phrases if not draft.is_set_off(at) and not is_adjunct(draft, at)]
        draft.need_all("noun-complement", verb, sorted(located)[:1])


def distances(draft: Draft) -> None:
    """A cottage that is a short walk "from the beach" is no walk."""
    for noun, *_ in draft.phrases("distances"):
        is_measure = draft.relations[noun] not in ("nsubj", "obj") and draft.marker(noun) in ("", "across")
        if is_measure and draft.words[noun + 1 : noun + 2] in (["from"], ["away"]):
            draft.need("noun-complement", noun, noun + 1)


def _says_nothing_alone(draft: Draft, noun: int) -> bool:
    if draft.upos[noun] != "NOUN":
        is_one_of_several = draft.upos[noun] == "PROPN" and draft.has(noun, "det") and draft.has(noun, "nmod")
        return is_one_of_several or draft.listed(noun, "vague_nouns")  # "the Paris of her youth"
    describes = (
        draft.has(noun, "cop") or draft.relations[noun] == "appos" or draft.marker(noun) in ("as", "like")
    )
    whole = draft.heads[noun] if draft.lemmas[draft.heads[noun]] in ("kind", "sort", "type") else noun
    is_definite = any(draft.words[at] == "the" for at in draft.below(whole, "det"))
    is_defined = any(
        draft.marker(child) == "of" or (is_definite and draft.deprels[child] == "acl:relcl")
        for child in draft.children[noun]
    )
    is_light = draft.relations[noun] == "obj" and draft.listed(draft.heads[noun], "light_verbs")
    is_carrier = any(draft.words[at] in _ARTICLES for at in draft.below(noun, "det")) and any(
        at > noun and not draft.is_set_off(at) for at in draft.below(noun, "acl")
    )  # "a colleague who fell ill"
    return describes or is_defined or is_light or is_carrier or draft.listed(noun, "vague_nouns")


def _completes(draft: Draft, noun: int, index: int) -> bool:
    relation, marker = draft.relations[index], draft.marker(index)
    if draft.words[draft.spans[index][0] - 1] == ":":
        return True
    if draft.is_set_off(index):  # "the newspaper, The Post" can lose its name; "newspaper, The Post" cannot
        is_singular = draft.xpos[noun] == "NN" or (draft.xpos[noun] == "NNP" and draft.listed(noun, "titles"))
        return relation == "appos" and is_singular and not draft.determiners(noun)
    if relation == "appos" and draft.is_reflexive(index):
        return False
    if relation == "appos" or marker in ("between", "whether") or (relation, marker) == ("acl", "of"):
        return True
    if index != min(child for child in draft.children[noun] if child > noun):
        return False
    if relation == "acl" and _needs_its_clause(draft, noun, index):
        return True
    if draft.upos[noun] not in ("NOUN", "PROPN") or draft.listed(noun, "vague_nouns"):
        return marker == "of" or not draft.listed(index, "times")
    if marker == "of":
        # "In front of" and "a string of" have no phrase of their own to stand on.
        is_known = any(
            draft.words[c] == "the" or draft.relations[c] == "nmod" for c in draft.determiners(noun)
        )
        is_amount = draft.upos[index] in ("NUM", "SYM") or draft.has(index, "nummod")
        is_kind = draft.upos[index] == "NOUN" and not draft.determiners(index)  # "the crime of fraud"
        is_open = draft.xpos[noun] == "NN" and not is_known
        is_quality = draft.words[noun].endswith(_QUALITIES)  # "the future viability of the port"
        is_anyones = any(draft.words[at] in ("a", "an") for at in draft.determiners(index))
        is_open |= draft.xpos[noun] == "NNS" and is_known and is_anyones  # "the leaves of a sick tree"
        if is_amount or is_kind or is_open or is_quality or draft.listed(noun, "nouns_with_of"):
            return True
    if marker in SELECTED_MARKERS or draft.words[noun] == "person":
        return True
    is_time = draft.listed(index, "times") and not (marker == "for" and draft.has(index, "amod"))
    return bool(marker) and draft.listed(noun, "relational_nouns") and not is_time


def _needs_its_clause(draft: Draft, noun: int, clause: int) -> bool:
    """As in "a man who fled", "the hours leading up to it", "her choice to go" or "a film of Lee running"."""
    determiners = {
        draft.words[at] if draft.relations[at] == "det" else "'s" for at in draft.determiners(noun)
    }
    if draft.marker(clause) == "to":
        return "'s" in determiners or draft.words[noun] in _STEPS_TO_A_CRIME
    is_gerund = draft.xpos[clause] == "VBG" and draft.deprels[clause] == "acl"
    is_sequel = [draft.lemmas[draft.heads[noun]], draft.marker(noun)] in _SEQUELS
    if is_gerund and (is_sequel or draft.marker(noun) in _BEFORE_GERUNDS):
        return True
    if draft.listed(noun, "times"):
        return "the" in determiners
    is_plain = draft.listed(noun, "plain_people") or draft.listed(noun, "plain_things")
    is_one_of_a_kind = is_plain or draft.upos[noun] == "PROPN"  # "a Europe that"
    return is_one_of_a_kind and not determiners.isdisjoint(("a", "an"))


def disclosures(draft: Draft) -> None:
    """That there is "one option" or "a secret" is told for the sake of what follows the dash."""
    for noun, *_ in draft.phrases("heralding_nouns"):
        for phrase in draft.below(noun, "appos"):
            if (
                draft.words[draft.spans[phrase][0] - 1] in DASHES
                and draft.spans[phrase][1] == draft.nodes[-1]
            ):
                draft.attach("noun-complement", phrase)
        clause = draft.clause_of(noun)  # "one thing is sure; the ferry will sail"
        if any(draft.words[at] == "one" for at in draft.determiners(noun)):
            later = [at for at in draft.below(clause, "parataxis") if at > clause]
            draft.need_all("complement", noun, later[:1])


def sorts(draft: Draft) -> None:
    """There is no "the sort of speech", "that hope" or "the Paris" without the clause that says which."""
    for clause in (at for at in draft.labelled("acl") if draft.deprels[at] == "acl:relcl"):
        noun = draft.heads[clause]
        whole = draft.heads[noun] if draft.marker(noun) == "of" else noun
        is_sort = draft.lemmas[whole] in _SORTS and "the" in (draft.words[at] for at in draft.children[whole])
        is_name = (
            draft.upos[noun] == "PROPN" and draft.has(noun, "det") and draft.first_word(clause) == "that"
        )
        is_pointed_at = any(draft.words[at] in ("that", "those") for at in draft.below(noun, "det"))
        if (is_sort or is_name or is_pointed_at) and not draft.is_set_off(clause):
            draft.attach("noun-complement", clause)


def examples(draft: Draft) -> None:
    """To ship "to towns" says nothing without "such as Leeds"."""
    for phrase in (at for at in draft.labelled("nmod") if draft.first_word(at) in ("such", "like")):
        noun = draft.heads[phrase]
        is_bare = draft.xpos[noun] == "NNS" and not draft.has(noun, "det", "nummod", "amod", "compound")
        if is_bare and draft.spans[phrase][0] == noun + 1:
            draft.attach("noun-complement", phrase)


def partings(draft: Draft) -> None:
    """By position: the disappearance of otters "from the river" is not the end of otters."""
    for noun, *_ in draft.phrases("partings"):
        source = draft.find(("from", *PAUSES), noun)
        if source and draft.words[source] == "from" and "VERB" not in draft.upos[noun:source]:
            draft.need("noun-complement", noun, source)


def agents(draft: Draft) -> None:
    """Without "by the mayor", a visit or an announcement passes for the subject's own."""
    for noun, *_ in draft.phrases("deeds"):
        if draft.upos[noun] == "NOUN" and draft.relations[noun] != "nsubj":
            draft.need_all(
                "noun-complement", noun, [at for at in draft.below(noun, "nmod") if draft.marker(at) == "by"]
            )


RULES = (
    nouns,
    named_things,
    bare_titles,
    means,
    existentials,
    distances,
    disclosures,
    sorts,
    examples,
    partings,
    agents,
)
