"""What holds only for a time keeps that time."""

from compressor.constraints.draft import FINITE, Draft
from compressor.constraints.meaning.statements import is_general, negations

_AT_MOST = frozenset({"less", "fewer", "under", "just", "only", "barely", "record"})
_SHORT_TIMES = frozenset({"second", "moment", "minute", "hour", "morning", "afternoon", "night", "day"})
_STARTS = frozenset({"from", "starting", "beginning", "effective"})
_SWEEPING = frozenset({"never", "not", "n't", "no", "every", "always", "only"})


def lasting_states(draft: Draft) -> None:
    """What "was still locked at noon" had been locked earlier."""
    for index in (at for at in draft.labelled("advmod") if draft.words[at] in ("still", "already")):
        if draft.lemmas[index - 1] == "be" and draft.xpos[index + 1 : index + 2] == ["VBN"]:
            draft.need("restriction", index + 1, index)


def pauses(draft: Draft) -> None:
    """What closes "for repairs" or "at night" starts again, and what is so "for an hour" ends."""
    for phrase in draft.labelled("obl"):
        is_counted = bool(draft.determiners(phrase)) or draft.words[phrase - 1] in ("few", "several")
        is_brief = draft.lemmas[phrase] in _SHORT_TIMES and is_counted
        # "For a week of rehearsals" gives a purpose.
        is_brief &= draft.words[phrase + 1 : phrase + 2] != ["of"]
        is_pause = draft.listed(draft.heads[phrase], "pausing_verbs")
        is_nightly = draft.words[phrase - 1 : phrase + 1] == ["at", "night"]
        if (draft.marker(phrase) == "for" and (is_brief or is_pause)) or (is_pause and is_nightly):
            draft.attach("restriction", phrase)


def truces(draft: Draft) -> None:
    """What is ruled out "while talks go on", or banned "during the fair", may come afterwards."""
    for verb, *_ in (*draft.phrases("negative_verbs"), *draft.phrases("pausing_verbs")):
        if draft.upos[verb] == "VERB" and is_general(draft, verb):
            times = (at for at in draft.below(verb, "advcl", "obl") if not draft.is_set_off(at))
            draft.need_all(
                "restriction", verb, [at for at in times if draft.marker(at) in ("while", "during")]
            )


def escapes(draft: Draft) -> None:
    """Who got out "before the roof fell" was unhurt, and who escaped "with cuts" did not flee."""
    for verb, *_ in draft.phrases("escaping_verbs"):
        phrases = draft.below(verb, "advcl", "obl")
        draft.need_all("restriction", verb, [at for at in phrases if draft.marker(at) in ("before", "with")])


def days_apart(draft: Draft) -> None:
    """What will be closed or free "on Sunday" is not so for good."""
    for phrase in (at for at in draft.labelled("obl") if draft.listed(at, "times")):
        predicate = draft.heads[phrase]
        is_state = draft.has(predicate, "cop") or draft.listed(predicate, "pausing_verbs")
        is_coming = any(draft.words[at] == "will" for at in draft.below(predicate, "aux"))
        will_last = (is_state and is_coming) or _will_stay(draft, predicate)
        if will_last and phrase > predicate and draft.marker(phrase) in ("", "on", "during", "over"):
            draft.attach("restriction", phrase)


def _will_stay(draft: Draft, verb: int) -> bool:
    """As in "will remain", "is likely to stay"."""
    return draft.lemmas[verb] in ("remain", "stay") and draft.xpos[verb] == "VB"


def durations(draft: Draft) -> None:
    """What will be so "for six months", or has been so "since May", is not so outright."""
    for index in draft.dependents:
        head, marker = draft.heads[index], draft.marker(index)
        is_limit = draft.relations[index] == "obl" or marker == "within"
        if is_limit and _is_period_of_a_claim(draft, index):
            draft.attach("restriction", index)
        if draft.relations[index] != "obl" or marker not in ("for", "since", "by", "through"):
            continue
        is_lasting = any(draft.relations[c] == "cop" or draft.xpos[c] == "MD" for c in draft.children[head])
        is_lasting |= _will_stay(draft, head)
        is_date = draft.upos[index] == "NUM" or (draft.listed(index, "times") and draft.xpos[index] != "NNS")
        is_date |= draft.words[index] in ("end", "start", "middle")
        is_deadline = marker in ("by", "through") and is_date
        is_lasting |= (
            marker == "for" and index < head and draft.xpos[head] == "VBD"
        )  # "For days it denied it"
        is_period = draft.listed(index, "times") or draft.words[index] in ("time", "while")
        if marker == "since" or is_deadline or (is_lasting and is_period):
            draft.attach("restriction", index)


def times_since(draft: Draft) -> None:
    """Who has had nine letters "since the essay came out" may have had many before."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) == "since"):
        tags = {draft.xpos[at] for at in draft.verb_group(clause)}
        is_past = "VBD" in tags or not draft.is_finite(clause)  # unlike the reason in "since both are rising"
        if is_past and draft.is_perfect(draft.heads[clause]):
            draft.attach("restriction", clause)


def starts_of_rules(draft: Draft) -> None:
    """What drivers must do "from next year", or will pay "starting in May", they need not yet."""
    for phrase in draft.labelled("obl", "advcl", "acl"):
        if draft.first_word(phrase) not in _STARTS and not _is_as_of(draft, phrase):
            continue
        predicate = draft.predicate_over(phrase)
        tensed = draft.heads[predicate] if draft.relations[predicate] == "xcomp" else predicate
        is_coming = any(draft.xpos[at] == "MD" for at in draft.verb_group(tensed))
        times = (phrase, *draft.below(phrase, "obl", "advmod"))
        if is_coming and any(draft.listed(at, "times") or draft.is_year(at) for at in times):
            draft.need("restriction", predicate, phrase)


def silences_so_far(draft: Draft) -> None:
    """That nobody has been charged "as of Monday" may be out of date. A past tense shows that by itself."""
    for phrase in (at for at in draft.labelled("obl") if _is_as_of(draft, at)):
        predicate = draft.heads[phrase]
        is_denied = any(draft.clause_of(draft.governor(found)) == predicate for found in negations(draft))
        is_past = any(draft.xpos[at] == "VBD" for at in draft.verb_group(predicate))
        if is_denied and not is_past:
            draft.attach("restriction", phrase)


def _is_as_of(draft: Draft, phrase: int) -> bool:
    return draft.words[draft.spans[phrase][0] :][:2] == ["as", "of"]


def terms_of_rules(draft: Draft) -> None:
    """By position: a closing "for three years" limits what "will" be so, wherever the parser attached it."""
    period = draft.nodes[-1]
    if draft.listed(period, "times") and draft.has(period, "nummod") and draft.marker(period) == "for":
        last = [at for at in draft.nodes if draft.xpos[at] in FINITE][-1:]
        for modal in (at for at in last if draft.xpos[at] == "MD"):
            draft.need("restriction", modal, period)


def feats(draft: Draft) -> None:
    """To cross an ocean "in just nine days", or "in under a week", is news for its speed."""
    for period in (at for at in draft.labelled("obl") if draft.marker(at) == "in" and at > draft.heads[at]):
        is_short = not _AT_MOST.isdisjoint(draft.words[draft.spans[period][0] : period])
        if is_short and draft.listed(period, "times") and not draft.is_set_off(period):
            draft.attach("restriction", period)


def _is_period_of_a_claim(draft: Draft, index: int) -> bool:
    """A deadline, or the years in which something never or always happened."""
    if not draft.listed(index, "times"):
        return False
    if draft.marker(index) == "within":
        return True
    parts = draft.children[draft.heads[index]]
    near = (*parts, *(at for part in parts if part != index for at in draft.below(part, "det")))
    is_sweeping = any(draft.words[at] in _SWEEPING for at in near)
    return is_sweeping and draft.xpos[index] == "NNS" and index < draft.heads[index]


RULES = (
    pauses,
    truces,
    escapes,
    days_apart,
    lasting_states,
    durations,
    times_since,
    starts_of_rules,
    silences_so_far,
    terms_of_rules,
    feats,
)
