"""A claim keeps the cases, the field and the period that it holds for."""

from compressor.constraints.complements import is_adjunct
from compressor.constraints.draft import Draft
from compressor.constraints.meaning import is_general
from compressor.constraints.narrowing import is_aside

_WHOEVER = frozenset({"those", "anyone", "anybody", "people"})
_LONG_TIMES = frozenset({"year", "decade", "century"})
_NORMS = frozenset({"may", "must", "should", "shall"})
_SWEEPING = frozenset({"never", "not", "n't", "no", "every", "always", "only"})
_AFTERWARDS = frozenset({"later", "eventually", "subsequently", "ultimately", "finally", "afterwards"})


def shares_of_cases(draft: Draft) -> None:
    """What holds "in most cities" or "for some patients" does not hold outright."""
    for index in draft.dependents:
        if draft.relations[index] == "obl" and draft.words[index] in _WHOEVER and draft.has(index, "acl"):
            draft.attach("restriction", index)  # "to those who pay"
        if draft.relations[index] == "obl" and draft.marker(index) in ("in", "among", "for"):
            words = (
                index,
                *(c for c in draft.children[index] if draft.relations[c] in ("det", "amod", "nummod")),
            )
            if any(draft.listed(word, "shares") for word in words) and not draft.listed(index, "units"):
                draft.attach("restriction", index)


def states(draft: Draft) -> None:
    """What is "safe in small doses", "allowed on Sundays" or a duty "in the laboratory" is not so always."""
    for phrase in draft.labelled("obl"):
        predicate = draft.heads[phrase]
        if phrase < predicate or is_aside(draft, phrase):
            continue
        is_quality = draft.upos[predicate] == "ADJ" and draft.has(predicate, "cop")
        is_norm = draft.listed(predicate, "permitting_verbs") or any(
            draft.words[at] in _NORMS for at in draft.below(predicate, "aux")
        )
        is_custom = draft.xpos[phrase] in ("NNS", "NNPS") and not draft.determiners(phrase)
        is_custom &= draft.marker(phrase) in ("on", "at") and draft.words[phrase].endswith(("days", "ends"))
        is_trend = draft.listed(predicate, "verbs_of_amounting") and draft.marker(phrase) in ("in", "among")
        is_trend &= not is_adjunct(draft, phrase)
        is_rule = _is_habit(draft, predicate) and draft.xpos[phrase] in ("NN", "NNS")
        is_rule &= not draft.determiners(phrase) and not is_adjunct(draft, phrase)  # "at high doses"
        if is_norm or is_custom or is_trend or is_rule or (is_quality and is_general(draft, predicate)):
            draft.attach("restriction", phrase)


def _is_habit(draft: Draft, verb: int) -> bool:
    return draft.xpos[verb] in ("VBZ", "VBP") and not draft.listed(verb, "reporting_verbs")


def former_states(draft: Draft) -> None:
    """Someone who was a spy "in the 1980s" or a thief "in his youth" has been other things since."""
    for phrase in draft.labelled("obl", "advcl"):
        predicate = draft.heads[phrase]
        is_period = draft.listed(phrase, "periods") or draft.is_year(phrase)
        is_bounded = draft.first_word(phrase) in ("when", "before") and not draft.is_set_off(phrase)
        is_period |= is_bounded and draft.upos[predicate] == "ADJ"
        if is_period and draft.has(predicate, "cop") and not is_general(draft, predicate):
            draft.attach("restriction", phrase)


def old_news(draft: Draft) -> None:
    """Without its year, or "last", an old event reads as today's."""
    is_past = not is_general(draft, draft.sentence.root)
    for index in draft.below(draft.sentence.root, "obl", "advmod"):
        is_year = draft.marker(index) == "in" and (draft.is_year(index) or draft.lemmas[index] == "century")
        is_former = draft.words[index] == "before" and index < draft.sentence.root  # "Before, the law said"
        words = [draft.lemmas[at] for at in draft.sentence.subtrees[index] if not draft.is_mark[at]]
        is_long_ago = words[-1] == "ago" and not _LONG_TIMES.isdisjoint(words)
        is_former |= is_long_ago or words == ["last", "year"]
        if (is_year and is_past) or is_former or draft.words[index] == "last":
            draft.attach("restriction", index)


def sequels(draft: Draft) -> None:
    """In "in 2004 he was arrested and later jailed", the year is not that of the jailing."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] in _AFTERWARDS):
        if draft.relations[verb := draft.heads[adverb]] == "conj":
            for date in draft.below(draft.heads[verb], "obl"):
                if draft.is_year(date) or draft.listed(date, "times"):
                    draft.need_any("restriction", (date, verb), (adverb,))


def pauses(draft: Draft) -> None:
    """What closes "for repairs" or stops "for an hour" starts again."""
    for phrase in draft.labelled("obl"):
        if draft.marker(phrase) == "for" and draft.listed(draft.heads[phrase], "pausing_verbs"):
            draft.attach("restriction", phrase)


def durations(draft: Draft) -> None:
    """What will be so "for six months", or has been so "since May", is not so outright."""
    for index in draft.dependents:
        head, marker = draft.heads[index], draft.marker(index)
        if draft.relations[index] == "obl" and _is_period_of_a_claim(draft, index):
            draft.attach("restriction", index)
        if draft.relations[index] != "obl" or marker not in ("for", "since", "by", "through"):
            continue
        is_lasting = any(draft.relations[c] == "cop" or draft.xpos[c] == "MD" for c in draft.children[head])
        is_date = draft.upos[index] == "NUM" or (draft.listed(index, "times") and draft.xpos[index] != "NNS")
        is_deadline = marker in ("by", "through") and is_date
        if marker == "since" or is_deadline or (is_lasting and draft.listed(index, "times")):
            draft.attach("restriction", index)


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


def standings(draft: Draft) -> None:
    """Whoever leads or has a majority "in Ohio" may have none elsewhere."""
    for index, *_ in draft.phrases("standings"):
        if draft.upos[index] == "PROPN" or draft.relations[index] in ("amod", "compound"):
            continue
        clause = draft.clause_of(index)
        for phrase in draft.labelled("obl", "nmod"):
            is_field = draft.marker(phrase) in ("in", "among") and not draft.listed(phrase, "times")
            if is_field and phrase > index and draft.predicate_over(phrase) == clause:
                draft.need("restriction", index, phrase)


RULES = (states, former_states, old_news, sequels, pauses, standings, shares_of_cases, durations)
