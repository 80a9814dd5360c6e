"""An event keeps how it ended."""

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning.statements import event_before

_CLOSES = ("end", "close", "finish", "settle")  # "rose before closing lower"
_ENTREATIES = (["to"], ["for"])  # to appeal "for calm" is no step in law


def outcomes(draft: Draft) -> None:
    """Someone who was held "and later released", or trailed "before winning", did not end there."""
    for verb, *_ in draft.phrases("outcomes"):
        if draft.upos[verb] != "VERB" or not draft.heads[verb] < verb:
            continue
        is_later = any(draft.words[at] in ("later", "then", "since") for at in draft.below(verb, "advmod"))
        # "was held and freed", "held a man and freed him"
        is_fate = _is_participle(draft, verb) or draft.has_object(verb, ("him", "her", "it", "them"))
        is_fate &= draft.relations[verb] == "conj" and not draft.has(verb, *SUBJECTS)
        if is_later or is_fate or draft.marker(verb) == "before":
            draft.attach("contrast", verb)
    for verb in (at for at in draft.labelled("advcl") if draft.marker(at) == "before"):
        head = draft.heads[verb]
        is_close = draft.lemmas[verb] in _CLOSES and draft.listed(head, "verbs_of_amounting")
        if is_close or draft.lemmas[verb] == draft.lemmas[head]:  # "voted for it before voting against it"
            draft.attach("contrast", verb)


def _is_participle(draft: Draft, verb: int) -> bool:
    """The tagger takes the second of "was stolen and recovered" for a past tense."""
    is_mistaken = (draft.xpos[draft.heads[verb]], draft.xpos[verb]) == ("VBN", "VBD")
    return draft.xpos[verb] == "VBN" or (is_mistaken and not draft.has(verb, "obj"))


def reprieves(draft: Draft) -> None:
    """A fall keeps "and survived", a fire "before it was under control", a threat "before backing down"."""
    for phrase in draft.phrases("reprieves"):
        clause = draft.clause_of(draft.top(phrase))
        if (earlier := event_before(draft, clause)) is not None:
            draft.need_all("contrast", earlier, (at for at in phrase if not draft.is_mark[at]))


def appeals(draft: Draft) -> None:
    """By position: a conviction or a fine is not final where it is "under appeal", or was cut "on appeal"."""
    for appeal in draft.places("appeal", "appeals", "appealed", "appealing"):
        is_lodged = draft.upos[appeal] == "VERB" and draft.words[appeal + 1 : appeal + 2] not in _ENTREATIES
        if not is_lodged and draft.words[appeal - 1] not in ("on", "under", "pending"):
            continue
        for verb in (at for at in draft.sentence.ancestors[appeal] if at < appeal and _is_ruling(draft, at)):
            draft.need("contrast", verb, appeal)


def _is_ruling(draft: Draft, verb: int) -> bool:
    is_listed = draft.opens(verb, "rulings") or draft.listed(verb, "verbs_of_punishing")
    return draft.upos[verb] == "VERB" and (is_listed or draft.lemmas[verb] in ("sentence", "ban"))


def verdicts(draft: Draft) -> None:
    """Who "sued and won", or "searched the barn and found nothing", is news for the second verb."""
    for verdict, *_ in draft.phrases("verdicts"):
        first = draft.heads[verdict]
        is_sequel = draft.relations[verdict] == "conj" or (
            draft.relations[verdict] == "advcl" and first < verdict and not draft.has(verdict, "mark")
        )
        if is_sequel and draft.is_predicate(verdict) and not draft.listed(first, "verdicts"):
            parts = (first, *draft.below(first, "nsubj", "obj", "xcomp"))
            is_finding = any(draft.marker(at) == "that" for at in draft.below(verdict, "ccomp"))
            is_finding &= not draft.listed(first, "reporting_verbs")  # unlike "she wrote, observing that"
            if is_finding or any(draft.opens(at, "proceedings") for at in parts):
                draft.attach("contrast", verdict)


def further_rulings(draft: Draft) -> None:
    """Of a court that "found it could hear the case, and found the ban unlawful", the second is the news."""
    for second in (at for at in draft.labelled("conj") if not draft.has(at, *SUBJECTS)):
        first = draft.heads[second]
        if draft.relations[first] == "ccomp" and _is_about_itself(draft, first):
            first = draft.heads[first]  # the parser took the second ruling for a part of the first
        is_court = any(draft.listed(at, "courts") for at in draft.below(first, "nsubj"))
        if not is_court or not all(draft.opens(verb, "rulings") for verb in (first, second)):
            continue
        # A mere order, as in "found him innocent and dismissed the case", follows from the finding.
        is_preliminary = any(_is_about_itself(draft, at) for at in draft.below(first, "ccomp"))
        if is_preliminary or draft.has(second, "ccomp", "xcomp"):
            draft.attach("contrast", second)


def _is_about_itself(draft: Draft, finding: int) -> bool:
    return any(draft.words[at] == "it" for at in draft.below(finding, "nsubj"))


RULES = (outcomes, reprieves, appeals, verdicts, further_rulings)
