"""A statement keeps the words that go on to call it false."""

from compressor.constraints.draft import DASHES, SUBJECTS, Draft
from compressor.constraints.meaning.statements import statement

_DENIALS = frozenset({"not", "n't", "never", "no", "none"})
_REACH = 5  # words, from a denial to what it denies
_WINS = frozenset({"win", "elect", "re-elect", "reelect"})
_BREAKS = DASHES | {";"}


def refutations(draft: Draft) -> None:
    """An aside can do it: "which was untrue", "which it had not"."""
    for aside in draft.labelled("advcl", "acl", "appos", "obl", "parataxis"):
        if draft.heads[aside] < aside and (
            draft.is_set_off(aside) or draft.first_word(aside) in ("though", "although")
        ):
            first, last = draft.spans[aside]
            words = [found[-1] for found in draft.phrases("refutations") if first <= found[-1] <= last]
            verdicts = [at for at in words if draft.relations[at] != "amod" or draft.heads[at] == aside]
            if draft.words[first] == "which" and draft.words[last] in ("not", "n't"):
                verdicts.append(last)
            draft.need_all("contrast", statement(draft, aside), verdicts)


def tainted_wins(draft: Draft) -> None:
    """By position: a win keeps "which observers called rigged" and "amid claims of fraud"."""
    for taint, *_ in draft.phrases("taints"):
        for verb in (at for at in draft.sentence.ancestors[taint] if draft.lemmas[at] in _WINS):
            draft.need("contrast", verb, taint)


def innocent_deaths(draft: Draft) -> None:
    """By position: a death that the police look into keeps "which is not being treated as suspicious"."""
    for doubt in draft.places("suspicious", "foul", first=1):
        denials = [at for at in range(max(0, doubt - _REACH), doubt) if draft.words[at] in _DENIALS]
        for denial in denials[-1:]:
            for death in [at for at, *_ in draft.phrases("deaths") if at < denial][:1]:
                draft.need_all("contrast", death, (denial, doubt))


def retorts(draft: Draft) -> None:
    """So can a later clause: "said he took it; he did not", "called him a spy, he was no spy"."""
    for link in draft.labelled("parataxis", "conj", "ccomp"):
        first, second = sorted((link, draft.heads[link]))
        is_content = link == second and draft.relations[link] == "ccomp"
        if is_content or not draft.has(second, *SUBJECTS):
            continue
        is_denial = any(draft.words[at] in _DENIALS for at in draft.children[second])
        if _is_elliptical(draft, second):
            is_retort = is_denial or _is_reported(draft, first, second)
        else:
            is_echo = draft.lemmas[second] in draft.lemmas[first + 1 : second]
            is_retort = is_denial and is_echo and _is_reported(draft, first, second)
        if is_retort:
            draft.need("contrast", first, second)


def _is_elliptical(draft: Draft, clause: int) -> bool:
    """As "he had", "it is not", "she is not one" and "there was none" are."""
    is_helper = draft.upos[clause] == "AUX" or draft.lemmas[clause] in ("be", "do", "have", "one")
    rest = draft.words[clause + 1 : draft.spans[clause][1] + 1]
    is_pronoun = all(draft.upos[at] == "PRON" or at > clause for at in draft.below(clause, *SUBJECTS))
    return is_helper and is_pronoun and _DENIALS.issuperset(rest)


def _is_reported(draft: Draft, first: int, second: int) -> bool:
    """After a semicolon or dash, the parser may still take the second clause for a part of the report."""
    is_apart = not _BREAKS.isdisjoint(draft.words[first:second])
    verbs = (first, *(draft.sentence.ancestors[first] if is_apart else ()))
    return any(draft.listed(at, name) for at in verbs for name in ("reporting_verbs", "judging_verbs"))


RULES = (refutations, tainted_wins, innocent_deaths, retorts)
