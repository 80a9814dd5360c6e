"""A sentence that gives two sides of a matter is not cut to one of them."""

import re
from itertools import product

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning.statements import statement
from compressor.constraints.narrowing import is_date

_COUNTERPARTS = frozenset({"one", "other", "another"})
_STAND_INS = frozenset({"one", "ones", "another", "others"})
_PARTS = frozenset({"some", "many", "most", "several", "half"})
_REMAINDERS = frozenset({"some", "other", "others", "rest"})
_POSSIBLE = frozenset({"could", "may", "might"})
_VOTING = frozenset({"vote", "favour", "favor"})
_NOT = frozenset({"not", "n't", "never"})
_DEFAULTING = frozenset({"fail", "refuse", "decline", "ignore"})
_WHILE = ("while", "whereas")
_POLLING = frozenset({"vote", "win", "poll"})
_DECIMAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_FAR_GREATER = 2  # times


def _clause_pairs(draft: Draft) -> list[tuple[int, int]]:
    """Clauses of equal standing, the lower one second."""
    beside = (at for at in draft.labelled("advcl") if draft.marker(at) in _WHILE)
    return [(draft.heads[at], at) for at in (*draft.labelled("conj", "parataxis"), *beside)]


def opposites(draft: Draft) -> None:
    """A club that "won three games and lost five" did not just win three."""
    for pair in (pair for pair in _clause_pairs(draft) if all(draft.upos[at] == "VERB" for at in pair)):
        is_mixed = _one_of_each(draft, pair, "gains", "losses") and _are_comparable(draft, pair)
        if is_mixed or _one_of_each(draft, pair, "assents", "dissents"):
            draft.tie("contrast", pair)


def ups_and_downs(draft: Draft) -> None:
    """As in "exports were down, while imports grew" and "sales fell, although those in Asia rose"."""
    conceded = (at for at in draft.labelled("advcl") if draft.marker(at) in ("although", "though"))
    for pair in (*_clause_pairs(draft), *((draft.heads[at], at) for at in conceded if at > draft.heads[at])):
        if {_direction(draft, at) for at in pair} == {"up", "down"}:
            draft.attach("contrast", pair[1])


def _direction(draft: Draft, clause: int) -> str | None:
    if draft.has(clause, "cop"):
        return draft.words[clause]
    if not draft.listed(clause, "verbs_of_amounting"):
        return None
    return "up" if draft.listed(clause, "gains") else "down" if draft.listed(clause, "losses") else None


def greater_figures(draft: Draft) -> None:
    """That "wages rose 3%" is good news without "while prices rose 9%", and "Lee won 40 votes" a win."""
    for first, second in _clause_pairs(draft):
        if second < first or draft.lemmas[first] != draft.lemmas[second] or not draft.has(second, "nsubj"):
            continue
        early, late = _first_figure(draft, first), _first_figure(draft, second)
        is_contest = draft.lemmas[first] in _POLLING
        if early and late and (is_contest or late > _FAR_GREATER * early):
            draft.attach("contrast", second)


def _first_figure(draft: Draft, clause: int) -> float | None:
    own = (at for at in draft.sentence.subtrees[clause] if draft.clause_of(at) == clause)
    counts = (at for at in sorted(own) if draft.is_figure(at) and not is_date(draft, draft.heads[at]))
    figures = (draft.words[at].replace(",", "") for at in counts)
    return next((float(figure) for figure in figures if _DECIMAL.fullmatch(figure)), None)


def pros_and_cons(draft: Draft) -> None:
    """A speech that met with "cheers and boos" did not just meet with cheers."""
    for second in (at for at in draft.labelled("conj") if not draft.is_predicate(at)):
        if _one_of_each(draft, (draft.heads[second], second), "pros", "cons"):
            draft.attach("contrast", second)


def trade_offs(draft: Draft) -> None:
    """There is no "less talk" without "and more action", nor "the former" without "the latter"."""
    for second in draft.labelled("conj"):
        pair = (draft.heads[second], second)
        degrees = {draft.words[at] for one in pair for at in draft.below(one, "amod", "advmod")}
        if "more" in degrees and not degrees.isdisjoint(("less", "fewer")) and not draft.is_finite(second):
            draft.attach("contrast", second)
    for former, latter in product(draft.places("former"), draft.places("latter")):
        if draft.words[former - 1] == "the" and former < latter:
            draft.need("contrast", former, latter)


def _one_of_each(draft: Draft, pair: tuple[int, int], one_list: str, other_list: str) -> bool:
    orders = (pair, pair[::-1])
    return any(draft.opens(one, one_list) and draft.opens(other, other_list) for one, other in orders)


def _are_comparable(draft: Draft, verbs: tuple[int, int]) -> bool:
    """To "cut delays and raise morale" is one side only: its objects are unlike, and neither is counted."""
    if {draft.lemmas[verb] for verb in verbs} == {"win", "lose"}:
        return True
    early, late = (draft.child(verb, "obj") for verb in sorted(verbs))
    if late is None or draft.upos[late] == "PRON" or draft.words[late] in _STAND_INS:
        return True
    if early is None:
        return draft.upos[late] == "NUM"  # "scored twice and conceded five"
    return draft.lemmas[early] == draft.lemmas[late] or (draft.has_figure(early) and draft.has_figure(late))


def counterparts(draft: Draft) -> None:
    """That "one is tall" is half of "and one is short", as "some cheered" is of "while others left"."""
    for first, second in _clause_pairs(draft):
        early, late = (_subject_words(draft, clause) for clause in sorted((first, second)))
        if (early & _COUNTERPARTS and late & _COUNTERPARTS) or (early & _PARTS and late & _REMAINDERS):
            draft.tie("contrast", (first, second))


def other_camps(draft: Draft) -> None:
    """By position: the parser may hang "while others predict a fall" on any verb of the first view."""
    for second in (at for at in draft.labelled("advcl") if draft.marker(at) in _WHILE):
        if _subject_words(draft, second) & _REMAINDERS:
            above = (at for at in draft.sentence.ancestors[second][1:] if at < second)
            for first in (at for at in above if _subject_words(draft, at) & _PARTS):
                draft.need("contrast", first, second)


def _subject_words(draft: Draft, clause: int) -> set[str]:
    """Its head and its first word, so as to find both "the other" and "one barge"."""
    return {word for at in draft.below(clause, "nsubj") for word in (draft.words[at], draft.first_word(at))}


def rival_views(draft: Draft) -> None:
    """That one side "considers" it so is half of "while the other considers" it otherwise."""
    for second in (at for at in draft.labelled("advcl") if draft.marker(at) in _WHILE):
        is_echo = draft.lemmas[second] == draft.lemmas[draft.heads[second]]
        if is_echo and draft.listed(second, "judging_verbs"):
            draft.attach("contrast", second)


def guesses(draft: Draft) -> None:
    """In "it may be a leak, it may be a spark", the comma stands for "or"."""
    for second in (at for at in draft.labelled("conj", "parataxis") if not draft.has(at, "cc")):
        pair = draft.heads[second], second
        early, late = ({draft.lemmas[at] for at in draft.verb_group(clause)} for clause in pair)
        if early & late & _POSSIBLE and (early & late) - _POSSIBLE:
            draft.tie("alternative", pair)


def votes(draft: Draft) -> None:
    """By position: votes in favour keep the "ten against"."""
    for index in draft.places("against", "opposed", first=2):
        is_tally = any(map(draft.is_figure, draft.nodes_before(index)[-2:]))
        if is_tally and not _VOTING.isdisjoint(draft.lemmas):
            draft.need("contrast", statement(draft, index), index)


def pleas(draft: Draft) -> None:
    """Who "was charged, and pleaded not guilty" is not reported without the answer."""
    for charge, plea in product(draft.phrases("charges"), draft.phrases("pleas")):
        draft.need("contrast", charge[0], plea[-1])


def breaches(draft: Draft) -> None:
    """Who "promised a refund and never paid", or "was invited and did not come", let someone down."""
    for second in (at for at in draft.labelled("conj") if draft.listed(draft.heads[at], "undertakings")):
        is_denied = any(draft.words[at] in _NOT for at in draft.below(second, "advmod"))
        is_denied &= not draft.has(second, *SUBJECTS)
        if draft.upos[second] == "VERB" and (is_denied or draft.lemmas[second] in _DEFAULTING):
            draft.attach("contrast", second)


RULES = (
    opposites,
    ups_and_downs,
    greater_figures,
    pros_and_cons,
    trade_offs,
    counterparts,
    other_camps,
    rival_views,
    guesses,
    votes,
    pleas,
    breaches,
)
