"""A claim keeps the cases and the field that it holds for."""

import re

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.complements import is_adjunct
from compressor.constraints.meaning.statements import is_general, is_standing
from compressor.constraints.narrowing import further_criteria, hold, is_aside, is_superlative

_WHOEVER = frozenset({"those", "anyone", "anybody", "people"})
_DECADE_OF_LIFE = re.compile(r"[1-9]0'?s|teens|(twen|thir|for|fif|six|seven|eigh|nine)ties")
_VOTES = frozenset({"pass", "approve", "adopt", "defeat", "reject", "fail", "stall", "die", "block"})
_RESULTS = frozenset({"win", "beat", "lose", "defeat", "draw", "thrash"})
_AGE_GROUP = re.compile(r"(?:under-|u-?)\d\ds?")
_NORMS = frozenset({"may", "must", "should", "shall"})


def shares_of_cases(draft: Draft) -> None:
    """What holds "in most cities" or "for some patients" does not hold outright."""
    for index in draft.dependents:
        if draft.relations[index] == "obl" and draft.words[index] in _WHOEVER and draft.has(index, "acl"):
            draft.attach("restriction", index)  # "to those who pay"
        is_circle = index > 1 and draft.marker(index) == "around" and draft.upos[index] == "PRON"
        if is_circle and draft.words[index - 2] in _WHOEVER:  # "the people around you"
            draft.need("restriction", index - 2, index)
        is_of_subject = draft.relations[index] == "nmod" and draft.relations[draft.heads[index]] == "nsubj"
        if (draft.relations[index] == "obl" or is_of_subject) and draft.marker(index) in (
            "in",
            "among",
            "for",
            "across",
            "throughout",
        ):
            words = (
                index,
                *(c for c in draft.children[index] if draft.relations[c] in ("det", "amod", "nummod")),
            )
            if any(draft.listed(word, "shares") for word in words) and not draft.listed(index, "units"):
                draft.attach("restriction", index)
            is_some = draft.xpos[index] == "NNS" or draft.has(index, "nummod")  # "in three districts"
            if is_some and draft.listed(index, "areas") and not draft.is_set_off(index):
                draft.attach("restriction", index)


def populations(draft: Draft) -> None:
    """What a drug does "in mice" or "among smokers" it may not do in others."""
    for noun, *_ in draft.phrases("test_subjects"):
        if draft.relations[noun] in ("obl", "nmod") and draft.marker(noun) in ("in", "among", "for"):
            is_own = draft.relations[noun] == "obl" or draft.marker(noun) != "for"
            draft.need("restriction", draft.predicate_over(noun) if is_own else draft.heads[noun], noun)


def circles(draft: Draft) -> None:
    """Anger "among some dockers" is not everyone's."""
    for link in draft.places("among", "amongst", first=1):
        if draft.upos[link - 1] == "NOUN" and draft.listed(link - 1, "sentiments"):
            draft.need("restriction", link - 1, draft.heads[link])


def stretches(draft: Draft) -> None:
    """A line is closed only "between Leeds and York", and a fire under control only "on its north side"."""
    for phrase in (at for at in draft.labelled("obl") if at > draft.heads[at]):
        state, marker = draft.heads[phrase], draft.marker(phrase)
        is_part = marker in ("on", "in", "along") and draft.listed(phrase, "stretches")
        is_part &= draft.has(phrase, "amod", "compound", "nummod")
        is_service = draft.listed(state, "states_of_service") or draft.in_phrase(state, "states_of_service")
        if is_service and (is_part or marker == "between"):
            draft.attach("restriction", phrase)


def weapons(draft: Draft) -> None:
    """Who was shot "with a stun gun" was not shot."""
    for phrase in draft.phrases("mild_weapons"):
        if draft.lemmas[verb := draft.predicate_over(phrase[0])] in ("shoot", "fire"):
            draft.need_all("restriction", verb, phrase)


def votes(draft: Draft) -> None:
    """A bill that passed "in the Senate" has not passed."""
    for chamber, *_ in draft.phrases("chambers"):
        is_vote = draft.lemmas[draft.heads[chamber]] in _VOTES
        if is_vote and draft.relations[chamber] == "obl" and draft.marker(chamber) in ("in", "by"):
            draft.attach("restriction", chamber)


def tiers(draft: Draft) -> None:
    """What is so "at the federal level" or "on a local scale" need not be so at another."""
    for noun in draft.places("level", "levels", "scale", "stage", first=2):
        if draft.marker(noun) in ("at", "on") and draft.listed(noun - 1, "tiers"):
            draft.need("restriction", draft.predicate_over(noun), noun - 1)


def age_limits(draft: Draft) -> None:
    """What holds for children "over the age of twelve" does not hold for children."""
    for phrase in (at for at in draft.labelled("obl", "nmod") if draft.lemmas[at] == "age"):
        if draft.marker(phrase) in ("over", "under", "above", "below", "from", "between"):
            draft.attach("restriction", phrase)


def usual_ages(draft: Draft) -> None:
    """That pilots retire "in their 50s" or "at the age of 60" is all the news."""
    for phrase in (at for at in draft.labelled("obl") if is_general(draft, draft.heads[at])):
        is_decade = _DECADE_OF_LIFE.fullmatch(draft.words[phrase]) and draft.has(phrase, "nmod")
        if is_decade or (draft.lemmas[phrase] == "age" and draft.marker(phrase) in ("at", "by")):
            draft.attach("restriction", phrase)


def covariations(draft: Draft) -> None:
    """That pupils make fewer errors "as they grow" is no claim about pupils at large."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) == "as"):
        verb = draft.heads[clause]
        is_graded = not {"JJR", "RBR"}.isdisjoint(draft.xpos[verb:clause])
        is_change = is_graded or draft.listed(verb, "verbs_of_amounting")
        is_present = draft.xpos[verb] in ("VBZ", "VBP")
        if verb < clause and is_change and is_present and not draft.is_set_off(clause):
            draft.attach("restriction", clause)


def proportions(draft: Draft) -> None:
    """Nine in ten doctors "paid by the maker" are not nine in ten doctors."""
    for number in filter(draft.is_figure, draft.nodes):
        whole = number + (3 if draft.words[number + 1 : number + 3] == ["out", "of"] else 2)
        is_share = draft.words[number + 1 : whole] in (["in"], ["out", "of"])
        if is_share and draft.relations[whole : whole + 1] == ["nummod"]:
            hold(draft, draft.heads[whole], whole=True)


def states(draft: Draft) -> None:
    """What is "safe in small doses", "allowed on Sundays" or a duty "in the laboratory" is not so always."""
    for phrase in draft.labelled("obl"):
        predicate = draft.heads[phrase]
        is_season = draft.marker(phrase) == "during" and is_general(draft, predicate)
        if phrase < predicate or (is_aside(draft, phrase) and not is_season):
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


def licences(draft: Draft) -> None:
    """A drug that is approved "for trials" is not approved."""
    for verb, *_ in draft.phrases("permitting_verbs"):
        for noun in draft.below(verb, "obj"):
            uses = [at for at in draft.below(noun, "nmod") if draft.marker(at) == "for"]
            draft.need_all("restriction", noun, uses[:1])


def prerequisites(draft: Draft) -> None:
    """What is so "after it is boiled", "after boiling" or "after ten years" is not so before."""
    for phrase in (at for at in draft.labelled("obl", "advcl") if draft.marker(at) == "after"):
        is_wait = draft.listed(phrase, "times") and draft.has(phrase, "nummod")
        is_bare = draft.spans[phrase] == (phrase - 1, phrase) and draft.upos[phrase] != "PROPN"
        tensed = (at for at in draft.sentence.ancestors[phrase] if draft.relations[at] != "xcomp")
        if is_standing(draft, next(tensed)) and (is_wait or is_bare or is_general(draft, phrase)):
            draft.attach("condition", phrase)
            draft.need_all("condition", phrase, further_criteria(draft, phrase))


def _is_habit(draft: Draft, verb: int) -> bool:
    return draft.xpos[verb] in ("VBZ", "VBP") and not draft.listed(verb, "reporting_verbs")


def rounds(draft: Draft) -> None:
    """Who came first "in the opening round" has not won."""
    for noun in draft.places("round", "leg", "ballot", "heat", first=2):
        is_one_of_several = draft.has(noun, "amod") or draft.is_owned(noun)
        if draft.relations[noun] == "obl" and draft.marker(noun) == "in" and is_one_of_several:
            draft.attach("restriction", noun)


def classes_of_contests(draft: Draft) -> None:
    """A win "in the wheelchair final" or "at under-17 level" is not the one that a reader would think of."""
    classes = [found[0] for found in draft.phrases("sporting_classes") if draft.upos[found[0]] != "PROPN"]
    for word in (*classes, *(at for at in draft.nodes if _AGE_GROUP.fullmatch(draft.words[at]))):
        verb = draft.predicate_over(word)
        if draft.lemmas[verb] in _RESULTS and draft.relations[word] not in ("nsubj", "obj"):
            draft.need("restriction", verb, word)


def inventions(draft: Draft) -> None:
    """Who invented the "folding" chair did not invent the chair."""
    for word, *_ in draft.phrases("inventing"):
        for thing in draft.below(word, "obj", "nmod"):
            if draft.marker(thing) in ("", "of"):
                kinds = draft.below(thing, "amod", "compound")
                draft.need_all("restriction", thing, [at for at in kinds if draft.words[at] != "new"])


def standings(draft: Draft) -> None:
    """Whoever leads or has a majority "in Ohio" may have none elsewhere."""
    for index, *_ in draft.phrases("standings"):
        if draft.upos[index] == "PROPN" or draft.relations[index] in ("amod", "compound"):
            continue
        clause = draft.clause_of(index)
        for phrase in draft.labelled("obl", "nmod"):
            is_field = draft.marker(phrase) in ("in", "among", "on") and not draft.listed(phrase, "times")
            if is_field and phrase > index and draft.predicate_over(phrase) == clause:
                draft.need("restriction", index, phrase)


def reputations(draft: Draft) -> None:
    """A household name "in Norway" may be unknown elsewhere."""
    for *_, noun in draft.phrases("renown"):
        if draft.words[noun + 1 : noun + 2] in (["in"], ["among"], ["to"]) and draft.has(noun, "cop"):
            draft.need("restriction", noun, noun + 1)


def records(draft: Draft) -> None:
    """The most "ever paid for a horse at auction" is so only there, whichever noun the parser chose."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] == "ever"):
        if draft.relations[draft.heads[adverb]] == "acl":
            hold(draft, draft.heads[adverb])


def runners_up(draft: Draft) -> None:
    """The largest port "after Rotterdam" is not the largest."""
    for phrase in draft.phrases("outrankings"):
        ahead = draft.heads[phrase[-1]]
        if draft.upos[phrase[-1] + 1 : phrase[-1] + 2] == ["PROPN"] and not draft.listed(ahead, "times"):
            superlatives = (at for at in draft.nodes if is_superlative(draft, at))
            for index in (at for at in superlatives if draft.clause_of(at) == draft.predicate_over(ahead)):
                draft.need_all("restriction", index, (ahead, *draft.below(ahead, "conj")))


RULES = (
    states,
    licences,
    prerequisites,
    rounds,
    classes_of_contests,
    inventions,
    standings,
    reputations,
    shares_of_cases,
    populations,
    circles,
    stretches,
    weapons,
    votes,
    tiers,
    age_limits,
    usual_ages,
    covariations,
    proportions,
    records,
    runners_up,
)
