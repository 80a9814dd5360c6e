"""Phrases that complete a word. UD does not tell them from adjuncts, so position and word lists do."""

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.surface import PAUSES

VALENCY_KINDS = {"VERB": "verbs", "ADJ": "verbs", "NOUN": "nouns"}  # as in the list `nouns_with_for`
# These seldom open an adjunct.
SELECTED_MARKERS = ("into", "onto", "against", "toward", "towards", "about", "off")
_NAME = "complement"
_ADJUNCT_MARKERS = ("after", "before", "during", "despite", "since", "because", "while", "although")
_BEFORE_GERUNDS = ("from", "of", "about", "against", "despite", "without")
_LONGEST_OPENING = 3  # tokens


def predicates(draft: Draft) -> None:
    for index in draft.nodes:
        if draft.upos[index] not in ("VERB", "AUX", "ADJ", "ADV") or draft.relations[index] in ("aux", "cop"):
            continue
        following = [at for at in phrases_after(draft, index) if not _only_links(draft, at)]
        selected = [phrase for phrase in following if _is_selected(draft, index, phrase)]
        selected += [phrase for phrase in _after_asides(draft, index) if _is_listed_for(draft, index, phrase)]
        if _places(draft, index):
            draft.need_all(_NAME, index, [at for at in following[:1] if not _is_background(draft, at)])
        is_counted = bool(selected) and all(_is_counted_for(draft, index, at) for at in selected)
        draft.need_any(_NAME, (index,), selected, presumed=is_counted)
        draft.need_all(_NAME, index, [phrase for phrase in selected if draft.marker(phrase) == "as"][:1])
        if draft.listed(index, "verbs_with_manner"):  # "took it seriously"
            draft.need_all(_NAME, index, [at for at in following if draft.listed(at, "manners")][:1])
        if (noun := draft.child(index, "obj")) is not None:
            _complete_object(draft, index, noun, following)
        elif not draft.has(index, "ccomp", "xcomp") and draft.deprels[index] != "advmod":
            _complete_bare(draft, index, following)


def phrases_after(draft: Draft, index: int) -> list[int]:
    phrases = draft.below(index, "amod", "obl", "advmod", "advcl", "nmod", "acl")
    return [phrase for phrase in phrases if phrase > index and not draft.is_set_off(phrase)]


def _only_links(draft: Draft, index: int) -> bool:
    """The adverb of "there is also a pier" completes nothing."""
    if draft.words[index] not in ("also", "now", "still", "already", "currently"):
        return False
    verb = draft.heads[index]
    return draft.has(verb, "expl") and any(at > index for at in draft.below(verb, "nsubj"))


def _is_background(draft: Draft, phrase: int) -> bool:
    """A cause or an occasion completes no verb that has its complement already."""
    verb = draft.heads[phrase]
    is_complete = any(draft.deprels[at] in ("xcomp", "compound:prt") for at in draft.children[verb])
    return is_complete and is_adjunct(draft, phrase)


def _after_asides(draft: Draft, index: int) -> list[int]:
    """The comma before such a phrase closes an aside: "named Lee, a nurse, as her deputy"."""
    return [
        at
        for at in draft.below(index, "obl", "advcl")
        if "," in draft.words[index : max(draft.spans[at][0] - 1, 0)]
    ]


def is_passive(draft: Draft, verb: int) -> bool:
    helpers = draft.below(verb, "aux")
    if draft.xpos[verb] == "VBN" and not helpers:
        return True
    return any(draft.deprels[at] == "aux:pass" for at in helpers)


def _complete_object(draft: Draft, verb: int, noun: int, following: list[int]) -> None:
    """The parser often hangs a verb's phrase on its object: "gave the prize to her", "saw him running"."""
    if noun < verb:
        return
    perceives = draft.listed(verb, "verbs_of_perceiving")
    last = [noun, *draft.below(noun, "conj")][-1]
    for phrase in dict.fromkeys((*phrases_after(draft, noun), *phrases_after(draft, last))):
        is_state = draft.marker(phrase) == "as" or (perceives and draft.deprels[phrase] in ("acl", "amod"))
        if is_state or (not following and _places(draft, verb)):
            draft.need(_NAME, noun, phrase)
        elif _is_listed_for(draft, verb, phrase):
            draft.need(_NAME, noun, phrase, presumed=_is_counted_for(draft, verb, phrase))
    is_light = draft.lemmas[verb] == "take" and draft.words[noun] in ("place", "part", "effect")
    if is_light and draft.words[noun] == "part":  # a date does not say in what
        following = [at for at in following if not is_adjunct(draft, at)] or following
    if is_light or (perceives and draft.upos[noun] == "PRON"):
        draft.need_any(_NAME, (verb,), following)


def _complete_bare(draft: Draft, index: int, following: list[int]) -> None:
    if draft.lemmas[index] == "be" and not following:
        places = [at for at in draft.below(index, "advmod") if draft.words[at] in ("here", "there")]
        draft.need_all(_NAME, index, places)  # "and there it was"
        later = [at for at in draft.children[index] if at > index]
        subjects = [at for at in later if draft.relations[at] == "nsubj" and draft.has(index, "expl")]
        draft.need_all(_NAME, index, subjects or later[-1:])
    is_reduced = draft.deprels[index] in ("acl", "advcl") and not draft.has(index, "aux", "mark", *SUBJECTS)
    is_reduced |= (
        draft.marker(index) == "as" and draft.xpos[index] == "VBZ" and not draft.has(index, *SUBJECTS)
    )
    if draft.listed(index + 1, "bound_adverbs") and draft.upos[index + 2 : index + 3] == ["ADP"]:
        is_bound = not is_adjunct(draft, draft.heads[index + 2])  # "went back on his word"
        draft.need_all(_NAME, index, [index + 2] if is_bound else ())
    # Of a film, "which was released" says nothing.
    is_reduced |= draft.first_word(index) == "which" and is_passive(draft, index)
    if not is_reduced and (_is_complete(draft, index) or _reports_its_head(draft, index)):
        return
    if draft.deprels[index] == "amod" and index < draft.heads[index]:
        if draft.xpos[index] == "VBN":  # "a strongly worded letter"
            draft.need_all(_NAME, index, draft.below(index, "advmod")[-1:])
        return
    after = index + 1 + (draft.deprels[index + 1 : index + 2] == ["compound:prt"])
    if after < draft.size and draft.relations[after] in ("case", "mark") and draft.heads[after] > after:
        following = [draft.heads[after], *following]  # wherever the parser attached it
    likeliest = [phrase for phrase in following if not is_adjunct(draft, phrase)][:1]
    is_presumed = not is_reduced and not is_passive(draft, index)  # "it was shown" says nothing
    draft.need_any(_NAME, (index,), likeliest or following, presumed=is_presumed)


def _reports_its_head(draft: Draft, verb: int) -> bool:
    """What was said stands before the verb, or else it must come after."""
    if draft.words[verb - 1] in ("which", "that") and draft.lemmas[verb] in ("appear", "show"):
        return False
    if is_passive(draft, verb) and draft.lemmas[verb] in ("show", "read", "write", "find", "post"):
        return False
    is_first = not any(draft.is_mark[draft.nodes[0] : verb]) and draft.spans[verb][0] == draft.nodes[0]
    return (
        draft.listed(verb, "reporting_verbs") and not is_first and draft.marker(verb) not in _ADJUNCT_MARKERS
    )


def _is_complete(draft: Draft, index: int) -> bool:
    """A verb may be so in one voice only: "he was shot", but not "he shot"."""
    if is_passive(draft, index) and draft.listed(index, "complete_passives"):
        return True
    return draft.listed(index, "complete_verbs")


def is_adjunct(draft: Draft, index: int) -> bool:
    if draft.relations[index] == "advmod" and draft.words[index].endswith("ly"):
        return True
    marker = draft.marker(index)
    is_time = draft.listed(index, "times") or (marker == "in" and draft.is_year(index))
    return (is_time and marker not in ("of", "to")) or marker in _ADJUNCT_MARKERS


def _places(draft: Draft, verb: int) -> bool:
    is_reflexive = any(map(draft.is_reflexive, draft.below(verb, "obj")))
    moves_someone = draft.listed(verb, "verbs_of_conveying") and any(
        draft.upos[noun] == "PRON" for noun in draft.below(verb, "obj")
    )
    return is_reflexive or moves_someone or draft.listed(verb, "verbs_of_placing")


def _is_listed_for(draft: Draft, head: int, phrase: int) -> bool:
    return draft.listed(head, f"verbs_with_{draft.marker(phrase)}") and not is_adjunct(draft, phrase)


def _is_counted_for(draft: Draft, head: int, phrase: int) -> bool:
    return draft.is_counted(head, f"verbs_with_{draft.marker(phrase)}")


def _is_selected(draft: Draft, head: int, phrase: int) -> bool:
    marker, is_clause = draft.marker(phrase), draft.relations[phrase] == "advcl"
    if is_adjunct(draft, phrase) or (is_clause and draft.has(phrase, *SUBJECTS)):
        return (marker in ("like", "as") and _is_listed_for(draft, head, phrase)) or (
            is_clause and marker == "of"
        )
    is_always_selected = marker in ("of", *SELECTED_MARKERS) or (marker in ("as", "to") and not is_clause)
    return is_always_selected or _is_listed_for(draft, head, phrase)


def prepositions(draft: Draft) -> None:
    """A word keeps its own preposition where that comes next, wherever the parser attached it."""
    for index in draft.nodes[:-1]:
        kind = VALENCY_KINDS.get(draft.upos[index].replace("PROPN", "NOUN"))
        if kind is None or draft.relations[index + 1] not in ("case", "mark"):
            continue
        list_name = f"{kind}_with_{draft.words[index + 1]}"
        if draft.listed(index, list_name) and not is_adjunct(draft, draft.heads[index + 1]):
            name = "noun-complement" if kind == "nouns" else _NAME
            draft.need(name, index, index + 1, presumed=draft.is_counted(index, list_name))


def that_clauses(draft: Draft) -> None:
    """A clause with "that" and no gap completes some word, whichever the parser gave it to."""
    for index in draft.labelled("advcl", "acl"):
        is_unmarked = draft.relations[index] == "acl" and draft.has(index, "nsubj") and draft.is_finite(index)
        is_content = draft.marker(index) == "that" or (is_unmarked and not draft.is_set_off(index))
        if is_content and draft.heads[index] < index and draft.deprels[index] != "acl:relcl":
            draft.attach("noun-complement" if draft.relations[index] == "acl" else _NAME, index)
        noun = draft.heads[index]
        if draft.marker(index) == "that" and draft.listed(noun, "times") and draft.relations[noun] == "obl":
            draft.need(_NAME, draft.heads[noun], index)  # "had word at 2 a.m. that it had sunk"


def announcements(draft: Draft) -> None:
    """What a colon announces is the point, and so is what follows an opening such as "Mind you,"."""
    for index in draft.labelled("parataxis", "advcl", "conj", "obl"):
        first, head = draft.spans[index][0], draft.heads[index]
        if head >= first or not draft.is_set_off(index):
            continue
        before = draft.nodes_before(first)
        is_after_opening = head == draft.sentence.root and len(before) <= _LONGEST_OPENING
        if is_after_opening or ":" in draft.words[before[-1] : first]:
            draft.attach(_NAME, index)


def absolutes(draft: Draft) -> None:
    """An aside such as "some of them armed" says nothing without its predicate."""
    for index in draft.nodes[1:]:
        is_share = draft.words[index - 1] in PAUSES and draft.words[index + 1 : index + 3] == ["of", "them"]
        if is_share and index + 3 in draft.nodes:
            draft.need(_NAME, index, index + 3)


def gerund_subjects(draft: Draft) -> None:
    """In "changed from the ministry saying", the parser may take the one who says for a phrase apart."""
    ends = {draft.spans[at][1]: at for at in draft.labelled("obl") if draft.marker(at) in _BEFORE_GERUNDS}
    for verb in (at for at in draft.labelled("advcl", "xcomp") if draft.xpos[at] == "VBG"):
        if verb - 1 in ends and draft.spans[verb][0] == verb:
            draft.need(_NAME, verb, ends[verb - 1])


def second_terms(draft: Draft) -> None:
    """Words such as "compare" and "ratio" need both their terms, wherever the parser put the second."""
    for index, *_ in draft.phrases("words_with_two_terms"):
        second = draft.find(("to", "with", "from", "against", "over", ","), index + 1)
        if second is not None and draft.relations[second] == "case" and draft.upos[index] != "PROPN":
            draft.need(_NAME, index, second)
        deeds = [
            at
            for at in range(index, draft.size - 1)
            if (draft.words[at], draft.xpos[at + 1]) == ("to", "VBG")
        ]
        draft.need_all(_NAME, index, deeds[:1] if draft.upos[index] == "VERB" else ())


def portrayals(draft: Draft) -> None:
    """The "as" after "portrayed Lee, a nurse," or "listed a hut that fell" is the first verb's."""
    for verb, *_ in draft.phrases("verbs_with_as"):
        found = draft.find(("as",), verb)
        if found is None or draft.upos[verb] != "VERB" or not draft.has(verb, "obj"):
            continue
        is_next = draft.words[found - 1] == "," and found < draft.spans[verb][1]
        clauses = [at for noun in draft.below(verb, "obj") for at in phrases_after(draft, noun)]
        is_next |= draft.relations[found] != "fixed" and any(
            draft.relations[at] == "acl" and at < found <= draft.spans[at][1] for at in clauses
        )
        if is_next and (draft.relations[found] == "obl" or not draft.has(draft.heads[found], *SUBJECTS)):
            draft.need(_NAME, verb, found)


def phrases_after_names(draft: Draft) -> None:
    """In "nominated Lee for mayor", the "for" is the verb's, though the parser gave it to the name."""
    for phrase in (at for at in draft.labelled("nmod") if draft.marker(at) == "for"):
        name = draft.heads[phrase]
        is_object = draft.relations[name] == "obj" and draft.upos[name] == "PROPN"
        if is_object and _is_listed_for(draft, draft.heads[name], phrase):
            draft.attach(_NAME, phrase)


def charges(draft: Draft) -> None:
    """The "of" after "accused" is the charge, even where a relative clause comes between."""
    for verb, *_ in draft.phrases("verbs_of_accusing"):
        found = [at for at in range(verb + 1, draft.size - 1) if draft.words[at] == "of"]
        with_gerund = [at for at in found if draft.xpos[at + 1] == "VBG"]
        if draft.upos[verb] == "VERB" and draft.relations[verb] != "amod":
            draft.need_all(_NAME, verb, (with_gerund or found)[:1])
            for deed in (at + 1 for at in with_gerund[:1]):  # to travel "to join a militia" is the crime
                aims = (at for at in draft.labelled("advcl") if deed in draft.sentence.ancestors[at])
                draft.need_all(_NAME, deed, [at for at in aims if draft.marker(at) == "to"][:1])


def indictments(draft: Draft) -> None:
    """The "with" after "charged" is the charge, though the parser may give it to a noun between them."""
    for verb in draft.nodes:
        if draft.lemmas[verb] == "charge" and draft.upos[verb] == "VERB":
            found = [at for at in draft.places("with") if verb < at < draft.spans[verb][1]]
            draft.need_all(_NAME, verb, found[:1])


RULES = (
    predicates,
    prepositions,
    that_clauses,
    announcements,
    absolutes,
    gerund_subjects,
    second_terms,
    portrayals,
    phrases_after_names,
    charges,
    indictments,
)
