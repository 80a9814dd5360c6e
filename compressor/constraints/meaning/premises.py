"""A claim keeps the condition that it rests on, where no "if" marks that."""

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning.frames import openings
from compressor.constraints.meaning.statements import condition_clauses, is_general, is_standing, statement
from compressor.constraints.narrowing import is_date, years_of

_DURING = frozenset({"while", "when", "once"})
_PRESENT = frozenset({"current", "present", "today", "existing"})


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
    for phrase, predicate in openings(draft):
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
        is_awaited &= draft.marker(clause) in ("after", "on", "upon", "following")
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


def supposed_events(draft: Draft) -> None:
    """What will happen "pushed any further," or "come a frost," may never happen."""
    root, first = draft.sentence.root, draft.nodes[0]
    for aside in (found for found in draft.asides[:1] if found[0] == first):
        is_participle = draft.xpos[first] == "VBN" and not draft.listed(first, "describing_participles")
        is_timely = draft.words[aside[-1]] in ("early", "late", "promptly", "properly", "correctly")
        is_open = _is_forecast(draft, root) or (is_timely and is_standing(draft, root))
        if (is_participle or draft.words[first] == "come") and is_open and not years_of(draft, first):
            draft.need_all("condition", root, (first, draft.top(aside[1:] or aside)))


def thresholds(draft: Draft) -> None:
    """A dam that will fail in a "severe" flood will not fail in a flood."""
    for adjective, *_ in draft.phrases("intensities"):
        event = draft.heads[adjective]
        is_supposed = draft.marker(event) in ("in", "after", "during") and draft.words[adjective - 1] in (
            "a",
            "an",
        )
        if is_supposed and _is_forecast(draft, verb := draft.predicate_over(event)):
            draft.need("condition", verb, adjective)


def present_courses(draft: Draft) -> None:
    """A storm will miss the coast only "on its current track"."""
    for word in (at for at in draft.places(*_PRESENT) if draft.relations[at] == "amod"):
        course = draft.heads[word]
        if draft.marker(course) == "on" and _is_forecast(draft, verb := draft.predicate_over(course)):
            draft.need("condition", verb, word)


def proposals(draft: Draft) -> None:
    """What will be so "under the bill", or "under rules proposed by the port", is not settled."""
    for phrase in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "under"):
        words = (phrase, *draft.below(phrase, "amod", "compound", "acl"))
        draft.need_all(
            "condition", statement(draft, phrase), [at for at in words if draft.listed(at, "proposals")]
        )


def shared_conditions(draft: Draft) -> None:
    """In "fares will rise and jobs will go if the tax comes in", the condition may be on both."""
    frames = (found[-1] for found in draft.phrases("frames") if draft.marker(found[-1]) in ("in", "under"))
    for condition in (*condition_clauses(draft), *frames):
        second = statement(draft, condition)
        first, start = draft.heads[second], draft.spans[second][0]
        is_joined = draft.relations[second] == "conj" and draft.words[start] == "and"
        if is_joined and second < condition and _is_forecast(draft, first) and _is_forecast(draft, second):
            draft.need("condition", first, condition)


def precautions(draft: Draft) -> None:
    """What may be done "after asking a nurse" may not be done before."""
    for phrase in (at for at in draft.labelled("obl", "advcl") if draft.marker(at) in ("after", "following")):
        verb = draft.heads[phrase]
        is_advice = any(draft.words[at] in ("can", "should", "must") for at in draft.below(verb, "aux"))
        if is_advice and not draft.is_perfect(verb):
            draft.attach("condition", phrase)


def questions_put(draft: Draft) -> None:
    """A share of those who answered means nothing without its opening "asked which they trust"."""
    first, root = draft.nodes[0], draft.sentence.root
    if draft.listed(first, "polling_verbs") and draft.xpos[first] == "VBN" and first != root:
        subjects = (at for subject in draft.below(root, "nsubj") for at in draft.sentence.subtrees[subject])
        if any(draft.listed(at, "shares") for at in subjects):
            draft.need("condition", root, first)


def _is_forecast(draft: Draft, predicate: int) -> bool:
    return any(draft.words[at] in ("will", "would", "could") for at in draft.below(predicate, "aux"))


RULES = (
    commands,
    premises,
    provisos,
    suppositions,
    supposed_things,
    supposed_events,
    thresholds,
    present_courses,
    proposals,
    shared_conditions,
    precautions,
    questions_put,
)
