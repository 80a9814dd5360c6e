"""A phrase before the subject can set the frame in which a statement holds, or say whose view it is."""

from collections.abc import Iterator

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning.statements import is_general, is_standing, negations
from compressor.constraints.narrowing import hold, is_date, years_of
from compressor.enclosures import quoted_tokens

_LONGEST_NAME, _LONGEST_LABEL = 4, 14  # tokens
_DURING = frozenset({"while", "when", "once"})
_PRESENT = frozenset({"current", "present", "today", "existing"})
_SETTINGS = frozenset(
    {"in", "under", "at", "on", "for", "among", "within", "outside", "during", "as", "with"}
)


def _openings(draft: Draft) -> Iterator[tuple[int, int]]:
    """Each phrase that comes before its predicate's subject, and that predicate."""
    for phrase in draft.labelled("obl", "advmod"):
        predicate = draft.heads[phrase]
        subject = draft.child(predicate, *SUBJECTS)
        is_command = draft.xpos[predicate] == "VB" and predicate == draft.sentence.root
        if phrase < predicate and (is_command if subject is None else phrase < subject):
            yield phrase, predicate


def viewpoints(draft: Draft) -> None:
    """As in "to her critics, the plan is a fraud" and "by one report, he won"."""
    for phrase, _ in _openings(draft):
        marker, is_someone = draft.marker(phrase), draft.xpos[phrase] in ("NNP", "NNPS", "NNS", "PRP", "DT")
        is_source = marker == "per" or (marker == "by" and draft.upos[phrase] == "NOUN")
        if (is_source or (marker in ("to", "for") and is_someone)) and not draft.listed(phrase, "times"):
            draft.attach("attribution", phrase)


def speaker_labels(draft: Draft) -> None:
    """An interview or a list of quotations puts the speaker's name first, with a colon."""
    colon = draft.find((":", "):"), 1)  # the tokenizer takes the second for a face
    if colon is None or colon > _LONGEST_LABEL or colon in quoted_tokens(draft.enclosures):
        return
    is_name = colon <= _LONGEST_NAME and draft.upos[colon - 1] == "PROPN"
    opens_with_name = draft.upos[0] == "PROPN" or draft.sentence.text[:3].isupper()
    has_role = not {",", "("}.isdisjoint(draft.words[:colon])  # "Ann Lee (Labour):"
    if is_name or (opens_with_name and has_role and not any(map(draft.is_finite, range(colon)))):
        for index in range(colon + 1):
            draft.need_any("attribution", (), (index,))


def settings(draft: Draft) -> None:
    """What is denied or called usual "in a small town" is not so everywhere."""
    negated = {above for phrase in negations(draft) for above in _bearers(draft, draft.governor(phrase))}
    for phrase, predicate in _openings(draft):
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
    for phrase, _ in _openings(draft):
        names = [
            at for at in (phrase, *draft.below(phrase, "compound", "appos")) if draft.upos[at] == "PROPN"
        ]
        is_named = draft.marker(phrase) in ("in", "at", "across") and bool(names)
        if is_named and not draft.words[names[0]].endswith("day"):
            draft.attach("restriction", phrase)
    for clause in draft.labelled("advcl"):
        if clause < draft.heads[clause] and draft.first_word(clause) in ("when", "before", "whatever"):
            draft.attach("restriction", clause)


def fields(draft: Draft) -> None:
    """What is so "in the capital" or "in the junior category" is so only there."""
    for phrase, predicate in _openings(draft):
        is_loose = any(draft.listed(phrase, name) for name in ("loose_openings", "messages", "times"))
        is_loose |= draft.in_phrase(phrase, "idioms") or draft.in_phrase(phrase, "lead_ins")
        is_place = draft.marker(phrase) in ("in", "under") and draft.upos[phrase] in ("NOUN", "NUM")
        is_new = draft.words[draft.spans[phrase][0] + 1] in ("a", "an")  # "in a surprise move" is no field
        is_place |= draft.marker(phrase) in ("among", "amongst")
        if is_place and not is_loose and (is_standing(draft, predicate) or not is_new):
            draft.attach("restriction", phrase)
            hold(draft, phrase)


def guarded_openings(draft: Draft) -> None:
    """A doubt, a year or a limit of time anywhere in an opening phrase holds for the whole clause."""
    for phrase, predicate in _openings(draft):
        inside = draft.sentence.subtrees[phrase]
        doubts = [found[0] for found in draft.phrases("allegations") if found[0] in inside]
        draft.need_any("allegation", (predicate,), doubts)
        times = years_of(draft, phrase) + [at for at in inside if draft.words[at] == "ago"]
        times += [at for at in inside if draft.words[at - 1 : at + 1] == ["between", "now"]]
        if draft.marker(phrase) not in ("despite", "with", "like", "unlike"):
            draft.need_any("restriction", (predicate,), times)


def fictions(draft: Draft) -> None:
    """What happens "in the film" or "under the proposal" has not happened."""
    for phrase in draft.labelled("obl"):
        is_framing = draft.marker(phrase) in ("in", "under", "during", "from")
        modifiers = draft.below(phrase, "amod", "compound", "acl")
        is_pretended = any(draft.listed(at, "pretences") for at in modifiers)
        is_frame = draft.listed(phrase, "frames") or draft.in_phrase(phrase, "frames")
        if draft.words[phrase].endswith("st"):  # "in the worst of three scenarios"
            is_frame |= any(draft.listed(at, "frames") for at in draft.below(phrase, "nmod"))
        if is_framing and (is_frame or is_pretended):
            draft.attach("condition", phrase)


def estimates(draft: Draft) -> None:
    """What is so "on early projections" or "by its own estimate" may not be so."""
    for noun, *_ in draft.phrases("estimates"):
        if draft.relations[noun] in ("obl", "nmod") and draft.marker(noun) in ("on", "by"):
            draft.need_all("attribution", draft.predicate_over(noun), (noun, *draft.below(noun, "amod")))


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


def suppositions(draft: Draft) -> None:
    """With a modal, present or infinitive verb, "without their help" is a condition."""
    for phrase in draft.labelled("obl", "advcl"):
        marker, verb = draft.marker(phrase), draft.heads[phrase]
        is_open = is_general(draft, verb) or draft.xpos[verb] == "VB"
        is_excuse = draft.listed(phrase, "awareness")
        is_standard = marker == "given" and phrase > verb  # "is small, given its size"
        if is_standard or (marker == "without" and (is_open or is_excuse)):
            draft.attach("condition", phrase)
    for verb in (draft.heads[at] for at in draft.labelled("aux") if draft.words[at] in ("would", "'d")):
        cases = [at for at in draft.below(verb, "advcl") if draft.first_word(at) in _DURING]
        draft.need_all("condition", verb, cases)
        for owner in (verb, *draft.below(verb, "obj")):  # "would sell it for a fair price"
            terms = [at for at in draft.below(owner, "obl", "nmod") if draft.marker(at) == "for"]
            draft.need_all("condition", verb, terms[:1])
    for index in draft.places("without"):
        if draft.words[index - 1] in ("that", "but", "and"):
            modals = [at for at in range(index, draft.size) if draft.xpos[at] == "MD"]
            for modal in modals[:1]:  # wherever the parser attached it
                draft.need("condition", modal, index)


def commands(draft: Draft) -> None:
    """In "ask a sailor and you will hear the same", the command is a condition."""
    for verb in draft.labelled("root", "ccomp"):
        if draft.xpos[verb] == "VB" and not draft.has(verb, "aux", "mark", *SUBJECTS):
            for outcome in (at for at in draft.below(verb, "conj") if draft.has(at, *SUBJECTS)):
                draft.tie("condition", (verb, outcome))


def premises(draft: Draft) -> None:
    """What would be "on any other day", or happens "left untreated", depends on that."""
    for phrase, predicate in _openings(draft):
        is_unreal = any(draft.words[at] in ("would", "could") for at in draft.below(predicate, "aux"))
        is_future = any(draft.xpos[at] == "MD" for at in draft.below(predicate, "aux"))
        is_premise = draft.marker(phrase) in ("given", "with") or draft.lemmas[phrase] == "case"
        is_loose = (is_date(draft, phrase) and not draft.has(phrase, "det")) or draft.listed(
            phrase, "loose_openings"
        )
        is_loose |= draft.in_phrase(phrase, "idioms") or draft.relations[phrase] == "advmod"
        if not is_loose and (is_unreal or (is_future and is_premise)):
            draft.attach("condition", phrase)
    for clause in draft.labelled("advcl", "obl"):
        predicate = draft.heads[clause]
        is_bare = draft.xpos[clause] == "VBN" and draft.spans[clause][0] == clause < predicate
        if is_bare and draft.listed(clause, "supposing_verbs"):
            draft.attach("condition", clause)
        is_awaited = any(draft.words[at] in ("will", "would") for at in draft.below(predicate, "aux"))
        is_awaited &= draft.marker(clause) in ("after", "upon", "following")
        if (is_awaited or draft.marker(clause) == "with") and draft.listed(clause, "consents"):
            draft.attach("condition", clause)


def provisos(draft: Draft) -> None:
    """What could be saved "by closing the pier", or holds "at current prices", depends on that."""
    for phrase in (at for at in draft.labelled("advcl", "obl") if at < draft.heads[at]):
        first, predicate = draft.spans[phrase][0], draft.heads[phrase]
        is_way = draft.marker(phrase) == "by" and draft.relations[phrase] == "advcl"
        is_way |= draft.words[first : first + 2] == ["as", "part"]
        is_level = draft.marker(phrase) == "at" and not _PRESENT.isdisjoint(draft.words[first:phrase])
        if (is_way and is_standing(draft, predicate)) or (is_level and not draft.listed(phrase, "times")):
            draft.attach("condition", phrase)


def supposed_things(draft: Draft) -> None:
    """The loss "that a strike would cause" has not been made."""
    for clause in (at for at in draft.labelled("acl") if not draft.is_set_off(at)):
        is_unreal = any(draft.words[at] in ("would", "could", "might") for at in draft.below(clause, "aux"))
        if is_unreal and draft.relations[draft.heads[clause]] == "nsubj":
            draft.attach("condition", clause)


RULES = (
    settings,
    fields,
    guarded_openings,
    changes_of_scene,
    commands,
    fictions,
    estimates,
    premises,
    provisos,
    suppositions,
    viewpoints,
    speaker_labels,
    supposed_things,
)
