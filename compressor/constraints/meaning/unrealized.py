"""Phrases that say what does not happen, with no "not": they keep what narrows them, as a denial does."""

from collections.abc import Iterator

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.narrowing import hold, is_aside

_REPLACING = (("rather", "than"), ("instead", "of"))
_CEILINGS = (("fewer", "than"), ("less", "than"), ("at", "most"))
_THREATENING = frozenset({"will", "would", "'d", "'ll"})
_PERIODS = ("since", "before", "after", "until", "when", "while")


def _starts_of(draft: Draft, pairs: tuple[tuple[str, str], ...]) -> list[int]:
    return [
        at for at in draft.places(*{first for first, _ in pairs}) if tuple(draft.words[at : at + 2]) in pairs
    ]


def _opened_by(draft: Draft, pairs: tuple[tuple[str, str], ...]) -> Iterator[int]:
    """The head of each phrase that follows one of these pairs of words."""
    for start in _starts_of(draft, pairs):
        opened = [
            at for at in draft.dependents if at > start + 1 and start <= draft.spans[at][0] <= start + 2
        ]
        if opened:
            yield draft.top(opened)


def excesses(draft: Draft) -> None:
    """Who is "too poor to eat in restaurants" still eats."""
    for degree in (at for at in draft.labelled("advmod") if draft.words[at] == "too"):
        for action in draft.below(draft.heads[degree], "xcomp", "advcl", "ccomp"):
            if action > degree and draft.marker(action) == "to":
                hold(draft, action)


def things_not_done(draft: Draft) -> None:
    """Who has "yet to win away from home" may have won at home."""
    for start in _starts_of(draft, (("yet", "to"),)):
        hold(draft, action := draft.heads[start + 1])
        phrases = [at for at in draft.below(action, "obl") if at > action and not draft.is_set_off(at)]
        draft.need_all("restriction", action, phrases)


def rejected_choices(draft: Draft) -> None:
    """Who acts "rather than repair the dam in stages" may well repair it."""
    for choice in _opened_by(draft, _REPLACING):
        hold(draft, choice)


def last_resorts(draft: Draft) -> None:
    """Who would resign "rather than back the bill" has not said that he will resign."""
    for choice in _opened_by(draft, (("rather", "than"),)):
        resort = draft.heads[choice]
        is_threat = any(draft.words[at] in _THREATENING for at in draft.below(resort, "aux"))
        if is_threat and resort < choice and draft.xpos[choice] == "VB":
            draft.attach("condition", choice)


def forestalled_events(draft: Draft) -> None:
    """Who "retired before winning a cup with Leeds" may have won one with York."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) == "before"):
        is_prevented = any(draft.words[at] in ("can", "could") for at in draft.below(clause, "aux"))
        if is_prevented or draft.listed(draft.heads[clause], "ending_verbs"):
            hold(draft, clause)


def ended_habits(draft: Draft) -> None:
    """Who "quit training at altitude" still trains. The phrase right after the action says which."""
    for verb, *_ in draft.phrases("ending_verbs"):
        for action in draft.below(verb, "xcomp", "obj"):
            if draft.words[action].endswith("ing") and not draft.determiners(action):
                hold(draft, action)
                phrases = [
                    at for at in draft.below(action, "obl", "nmod") if draft.spans[at][0] == action + 1
                ]
                draft.need_all("restriction", action, phrases)


def ceilings(draft: Draft) -> None:
    """If "fewer than ten homes were damaged beyond repair", any number may have been damaged."""
    starts = _starts_of(draft, _CEILINGS)
    for subject in draft.labelled(*SUBJECTS):
        if draft.spans[subject][0] in starts:
            verb = draft.heads[subject]
            phrases = (at for at in draft.below(verb, "obl", "advmod") if not is_aside(draft, at))
            periods = (at for at in draft.below(verb, "advcl") if draft.marker(at) in _PERIODS)
            draft.need_all("restriction", verb, (*phrases, *periods))


def inverted_conditions(draft: Draft) -> None:
    """An opening "had the firm tested it" is a condition, even if parsed as the main clause."""
    opener = draft.nodes[0]
    if draft.words[opener] in ("had", "should", "were") and draft.relations[opener] in ("aux", "cop"):
        hold(draft, draft.heads[opener])
    for index in (at for at in draft.places("had", first=2, last=1) if draft.is_mark[at - 1]):
        if draft.xpos[index + 1] == "PRP" and draft.words[-1] != "?":  # "a flare, had it been fired, would"
            draft.need("condition", draft.sentence.root, index)


RULES = (
    excesses,
    things_not_done,
    rejected_choices,
    last_resorts,
    forestalled_events,
    ended_habits,
    ceilings,
    inverted_conditions,
)
