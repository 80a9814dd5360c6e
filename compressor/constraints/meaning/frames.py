"""A phrase, most often before the subject, can set the frame in which a statement holds."""

from collections.abc import Iterator

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning.statements import is_general, is_standing, negations
from compressor.constraints.narrowing import hold, is_date, years_of

_SETTINGS = frozenset(
    {"in", "under", "at", "on", "for", "among", "within", "outside", "during", "as", "with"}
)
_PORTIONS = frozenset({"much", "most", "half", "rest", "remainder"})
_TAKING_SIDES = frozenset({"agree", "disagree", "differ", "clash", "split", "divide", "side"})


def openings(draft: Draft) -> Iterator[tuple[int, int]]:
    """Each phrase that comes before its predicate's subject, and that predicate."""
    for phrase in draft.labelled("obl", "advmod"):
        predicate = draft.heads[phrase]
        subject = draft.child(predicate, *SUBJECTS)
        is_command = draft.xpos[predicate] == "VB" and predicate == draft.sentence.root
        if phrase < predicate and (is_command if subject is None else phrase < subject):
            yield phrase, predicate


def settings(draft: Draft) -> None:
    """What is denied or called usual "in a small town" is not so everywhere."""
    negated = {above for phrase in negations(draft) for above in _bearers(draft, draft.governor(phrase))}
    for phrase, predicate in openings(draft):
        if is_date(draft, phrase) or draft.in_phrase(phrase, "idioms"):
            continue
        marker = draft.marker(phrase)
        is_sweeping = predicate in negated or _is_of_a_kind(draft, predicate)
        is_kind = draft.upos[phrase] == "NOUN" and not draft.determiners(phrase) and marker in ("in", "for")
        is_loose = draft.listed(phrase, "loose_openings") or draft.listed(phrase, "times")
        is_sweeping |= is_kind and not is_loose and is_general(draft, predicate)
        is_period = draft.listed(phrase, "periods") or draft.listed(phrase, "times")
        if marker == "of" or (is_sweeping and (marker in _SETTINGS or (is_period and predicate in negated))):
            draft.attach("restriction", phrase)
            hold(draft, phrase)


def changes_of_scene(draft: Draft) -> None:
    """Without "In Peru," or "When the war began,", an event takes the scene of the sentence before."""
    for phrase, _ in openings(draft):
        names = [
            at for at in (phrase, *draft.below(phrase, "compound", "appos")) if draft.upos[at] == "PROPN"
        ]
        is_named = draft.marker(phrase) in ("in", "at", "across") and bool(names)
        is_yonder = draft.words[phrase - 1 : phrase + 1] in (["over", "there"], ["over", "here"])
        if is_yonder or (is_named and not draft.words[names[0]].endswith("day")):
            draft.attach("restriction", phrase)
    for clause in draft.labelled("advcl"):
        if clause < draft.heads[clause] and draft.first_word(clause) in ("when", "before", "whatever"):
            draft.attach("restriction", clause)


def fields(draft: Draft) -> None:
    """What is so "in the capital" or "in the junior category" is so only there."""
    for phrase, predicate in openings(draft):
        is_loose = any(draft.listed(phrase, name) for name in ("loose_openings", "messages", "times"))
        is_loose |= draft.in_phrase(phrase, "idioms") or draft.in_phrase(phrase, "lead_ins")
        is_place = draft.marker(phrase) in ("in", "under") and draft.upos[phrase] in ("NOUN", "NUM")
        is_new = draft.words[draft.spans[phrase][0] + 1] in ("a", "an")  # "in a surprise move" is no field
        is_place |= draft.marker(phrase) in ("among", "amongst")
        if is_place and not is_loose and (is_standing(draft, predicate) or not is_new):
            draft.attach("restriction", phrase)
            hold(draft, phrase)


def topics(draft: Draft) -> None:
    """Only "For treasurer,", "On taxes," or "About the merger," says which race, quarrel or doubt it is."""
    for phrase, predicate in openings(draft):
        marker, is_bare = draft.marker(phrase), not draft.determiners(phrase)
        is_office = marker == "for" and is_bare and draft.listed(phrase, "titles")
        is_issue = marker == "on" and is_bare and draft.upos[phrase] == "NOUN"
        is_issue &= draft.lemmas[predicate] in _TAKING_SIDES
        is_matter = marker in ("about", "regarding", "concerning") and not draft.has_figure(phrase)
        is_matter |= draft.words[draft.spans[phrase][0] :][:2] == ["as", "for"]
        if is_office or ((is_issue or is_matter) and not draft.listed(phrase, "times")):
            draft.attach("restriction", phrase)


def capacities(draft: Draft) -> None:
    """Who "as president" will cut taxes, or should be immune, may never be one or stay one."""
    for phrase, predicate in openings(draft):
        is_office = draft.marker(phrase) == "as" and draft.listed(phrase, "titles")
        if is_office and any(draft.xpos[at] == "MD" for at in draft.verb_group(predicate)):
            draft.attach("condition", phrase)


def regimes(draft: Draft) -> None:
    """What is a crime "under the Harbour Act", or grew "under President Lee", is so only there or then."""
    for phrase, _ in openings(draft):
        if draft.marker(phrase) == "under" and draft.upos[phrase] in ("PROPN", "PRON"):
            draft.attach("restriction", phrase)


def spells(draft: Draft) -> None:
    """Who is captain "for this match", or was poor "for much of her life", is not so throughout."""
    for phrase, _ in openings(draft):
        is_pointed_at = any(draft.words[at] == "this" for at in draft.determiners(phrase))
        is_occasion = is_pointed_at and draft.words[phrase] not in ("reason", "purpose")
        if draft.marker(phrase) == "for" and (is_occasion or draft.words[phrase] in _PORTIONS):
            draft.attach("restriction", phrase)


def guarded_openings(draft: Draft) -> None:
    """A doubt, a year or a limit of time anywhere in an opening phrase holds for the whole clause."""
    for phrase, predicate in openings(draft):
        inside = draft.sentence.subtrees[phrase]
        doubts = [found[0] for found in draft.phrases("allegations") if found[0] in inside]
        draft.need_any("allegation", (predicate,), doubts)
        times = years_of(draft, phrase) + [at for at in inside if draft.words[at] == "ago"]
        times += [at for at in inside if draft.words[at - 1 : at + 1] == ["between", "now"]]
        if draft.marker(phrase) not in ("despite", "with", "like", "unlike"):
            draft.need_any("restriction", (predicate,), times)


def fictions(draft: Draft) -> None:
    """What happens "in the film" or "under the proposal" has not happened."""
    for phrase in draft.labelled("obl", "nmod"):
        is_framing = draft.marker(phrase) in ("in", "under", "during", "from")
        modifiers = draft.below(phrase, "amod", "compound", "acl")
        is_pretended = any(draft.listed(at, "pretences") for at in modifiers)
        is_frame = draft.listed(phrase, "frames") or draft.in_phrase(phrase, "frames")
        if draft.words[phrase].endswith("st"):  # "in the worst of three scenarios"
            is_frame |= any(draft.listed(at, "frames") for at in draft.below(phrase, "nmod"))
        if is_framing and (is_pretended or (is_frame and draft.relations[phrase] == "obl")):
            draft.attach("condition", phrase)
    for work, *_ in draft.phrases("fictions"):  # wherever the parser attached it
        verb = draft.predicate_over(work)
        is_event = draft.upos[verb] == "VERB" and draft.relations[draft.heads[work]] != "nsubj"
        if is_event and draft.marker(work) == "in" and not draft.listed(draft.heads[work], "parts_in_works"):
            draft.need("condition", verb, work)


def _bearers(draft: Draft, index: int) -> Iterator[int]:
    """A negated word, and those that it completes: "it seems that they have little to add"."""
    yield index
    if draft.relations[index] in ("obj", "nsubj", "ccomp", "xcomp", "csubj"):
        yield from _bearers(draft, draft.heads[index])


def _is_of_a_kind(draft: Draft, predicate: int) -> bool:
    """Whether a clause is a command, or says what holds at any time of whatever its subject describes."""
    subject = draft.child(predicate, "nsubj")
    if subject is None:
        return not draft.has(predicate, *SUBJECTS)
    is_open = all(draft.words[at] in ("a", "an", "any", "every", "all") for at in draft.determiners(subject))
    is_timeless = is_general(draft, predicate) and draft.xpos[predicate] not in ("VBN", "VBG")
    return is_timeless and is_open and (draft.upos[subject] == "NOUN" or draft.words[subject] == "you")


RULES = (
    settings,
    fields,
    topics,
    capacities,
    regimes,
    spells,
    guarded_openings,
    changes_of_scene,
    fictions,
)
