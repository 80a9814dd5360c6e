"""A deed keeps what makes it a crime or none, and its penalty."""

import re

from compressor.constraints.draft import NOUNS, Draft
from compressor.constraints.grammar.complements import is_adjunct
from compressor.constraints.meaning.harm import PEOPLE, has_same_subject
from compressor.constraints.meaning.statements import event_before
from compressor.constraints.persons import is_person_noun
from compressor.syntax import ROOT

_AIMS = frozenset({"aim", "intent", "intention", "purpose", "attempt", "bid", "effort", "plot"})
_OCCASIONS = frozenset({"after", "as", "because", "following", "when", "while"})
_FIGHTS = frozenset({"gunfight", "gunbattle", "shootout", "shoot-out", "struggle", "standoff", "chase"})
_GUNFIRE = frozenset({"fire", "shot", "shots", "rounds", "gun", "weapon", "pistol", "rifle", "taser"})
_CHILDS_YEARS = re.compile(
    r"1[0-7]|[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(thir|four|fif|six|seven)teen"
)
_CHILDS_AGE = re.compile(rf"({_CHILDS_YEARS.pattern})-years?-old|\w+-(month|week|day)-old|teenaged?|underage")
_SURETIES = ("bail", "bond", "parole", "probation", "licence", "recognizance")
_LENGTH = re.compile(r"[\w-]+-(year|month|week|day|match|game)")
_PENALTIES = frozenset({"sentence", "ban", "suspension", "disqualification", "probation"})
SENTENCING = frozenset({"sentence", "jail", "imprison", "fine"})


def violence(draft: Draft) -> None:
    """Who "stopped a bus and abducted its driver" did more than stop a bus."""
    for act in _violent_acts(draft):
        verb = act
        while (earlier := event_before(draft, verb)) is not None and not _is_grave(draft, earlier):
            draft.need("contrast", earlier, act)
            verb = earlier


def flights(draft: Draft) -> None:
    """Who "hit a cyclist and fled the scene" made a crime of an accident."""
    for verb in (at for at in draft.labelled("conj", "advcl") if draft.lemmas[at] in ("flee", "leave")):
        earlier = event_before(draft, verb)
        if earlier is not None and draft.has_object(verb, ("scene",)) and not _is_grave(draft, earlier):
            draft.need("contrast", earlier, verb)


def violent_deaths(draft: Draft) -> None:
    """Without "after being stabbed", that someone died tells of no crime."""
    for act in _violent_acts(draft):
        if draft.marker(act) == "after" and draft.lemmas[draft.heads[act]] == "die":
            draft.attach("contrast", act)


def criminal_aims(draft: Draft) -> None:
    """Without "to kill her" or "with the aim of robbing it", a step in a crime is an errand or a mishap."""
    for aim in (at for at in draft.labelled("advcl", "acl") if draft.marker(at) in ("to", "of", "in")):
        head = draft.heads[aim]
        phrase = head if draft.lemmas[head] in _AIMS and draft.relations[head] == "obl" else aim
        deed = draft.heads[phrase]
        is_step = draft.upos[deed] == "VERB" and not _is_grave(draft, deed)
        if is_step and is_crime(draft, aim) and not draft.is_bound(phrase):
            draft.need("contrast", deed, aim)


def is_crime(draft: Draft, verb: int) -> bool:
    if draft.lemmas[verb] in ("hit", "attack", "shoot"):
        return _is_at_a_person(draft, verb)
    is_listed = draft.listed(verb, "harms") or draft.opens(verb, "crimes")
    is_attack = draft.has_object(verb, ("attack", "attacks")) and draft.lemmas[verb] in ("carry", "launch")
    return is_attack or (is_listed and draft.has(verb, "obj"))


def provocations(draft: Draft) -> None:
    """A shot "when he drew a knife" and one "as he ran away" are different deeds."""
    for clause in draft.labelled("advcl", "obl"):
        deed, link = draft.heads[clause], draft.first_word(clause)
        is_fight = draft.words[clause] in _FIGHTS and (link in _OCCASIONS or link in ("in", "during"))
        is_occasion = clause > deed and (is_fight or (link in _OCCASIONS and draft.has(clause, "nsubj")))
        if is_occasion and is_use_of_force(draft, deed) and not draft.is_bound(clause):
            draft.attach("contrast", clause)


def is_use_of_force(draft: Draft, verb: int) -> bool:
    is_fire = draft.lemmas[verb] in ("fire", "open") and draft.has_object(verb, _GUNFIRE)
    is_killing = draft.lemmas[verb] == "kill" or draft.words[verb + 1 : verb + 2] == ["dead"]
    return is_fire or is_killing or verb in _violent_acts(draft)


def minors(draft: Draft) -> None:
    """In a report of violence, sex or a charge, it matters that "a girl" was 14."""
    if not any(draft.phrases(name) for name in ("harms", "charges", "abuses")):
        return
    for age in (at for at in draft.dependents if _is_childs_age(draft, at)):
        top = draft.heads[age] if draft.words[draft.heads[age]] == "aged" else age
        if draft.heads[top] != ROOT and not draft.is_bound(top):
            draft.need("identity", draft.heads[top], age)


def _is_childs_age(draft: Draft, index: int) -> bool:
    word = draft.words[index]
    if _CHILDS_AGE.fullmatch(word):
        return draft.relations[index] in ("amod", "compound", "appos")
    if not _CHILDS_YEARS.fullmatch(word):
        return False
    is_stated = draft.words[index - 1] == "aged" or draft.words[index - 2 : index] == ["who", "was"]
    is_aside = draft.words[index - 1] == "," and draft.words[index + 1 : index + 2] in ([","], ["."])
    return is_stated or (is_aside and draft.upos[index - 2] in NOUNS and not draft.listed(index - 2, "times"))


def states_of_parties(draft: Draft) -> None:
    """Where someone came to harm, it matters who "was unarmed". "While drunk" matters to any deed."""
    for phrase in draft.phrases("culpable_states"):
        top = draft.top(phrase)
        is_said = draft.relations[top] in ("acl", "advcl", "amod")
        is_said &= draft.marker(top) == "while" or _tells_of_harm(draft)
        if is_said and not draft.in_phrase(top, "terms") and not draft.is_bound(top):
            draft.attach("contrast", top)
            draft.need_all("contrast", top, phrase)


def _tells_of_harm(draft: Draft) -> bool:
    is_hit = any(draft.lemmas[at] == "hit" and _is_at_a_person(draft, at) for at in draft.nodes)
    return is_hit or any(draft.phrases(name) for name in ("harms", "accidents"))


def speeds(draft: Draft) -> None:
    """To drive past a school "at 100 mph" is more than to drive past it."""
    for unit in (at for at in draft.places("mph", "kph", "km/h") if draft.marker(at) == "at"):
        if not draft.is_set_off(unit):
            draft.need("quantity", draft.predicate_over(unit), unit)


def lapses(draft: Draft) -> None:
    """A search "without a warrant" and a landing "at the wrong airport" are news for what was amiss."""
    lacks = (at for at, *_ in draft.phrases("warrants") if draft.marker(at) == "without")
    errors = (draft.heads[at] for at in draft.places("wrong", first=1) if draft.words[at - 1] == "the")
    for phrase in (at for at in (*lacks, *errors) if at != ROOT and draft.relations[at] in ("obl", "nmod")):
        if not draft.is_bound(phrase):
            draft.attach("contrast", phrase)


def perpetrators(draft: Draft) -> None:
    """Without "by the police", that protesters were hurt leaves the blame to whoever the story is about."""
    for agent in (at for at in draft.labelled("obl") if draft.marker(at) == "by"):
        is_harm = draft.listed(draft.heads[agent], "harms") and not is_adjunct(draft, agent)
        if is_harm and not draft.is_bound(agent):
            draft.attach("contrast", agent)
    for hands in (at for at in draft.places("hands") if draft.marker(at) == "at"):
        harms = [
            at for at in draft.nodes_before(hands) if draft.listed(at, "harms") or draft.listed(at, "deaths")
        ]
        for harm in harms[-1:]:  # "his death at the hands of a guard"
            draft.need_all("contrast", harm, draft.below(hands, "nmod")[:1])


def _violent_acts(draft: Draft) -> list[int]:
    verbs = (at for at, *_ in draft.phrases("violent_acts") if draft.upos[at] == "VERB")
    return [at for at in verbs if draft.lemmas[at] != "shoot" or _is_at_a_person(draft, at)]


def _is_at_a_person(draft: Draft, shot: int) -> bool:
    """Films are shot too, and so are balls."""
    if draft.has_object(shot, PEOPLE) or draft.words[shot - 1] in ("being", "fatally"):
        return True
    wounds = (at for at in draft.below(shot, "obl") if draft.marker(at) == "in")
    aims = (at for at in draft.below(shot, "obj", "obl") if draft.marker(at) in ("", "at"))
    is_named = any(draft.upos[at] == "PROPN" for at in draft.below(shot, "obj"))
    is_aimed = any(is_person_noun(draft, at) for at in aims)
    return is_named or is_aimed or any(draft.listed(at, "body_parts") for at in wounds)


def _is_grave(draft: Draft, verb: int) -> bool:
    return draft.opens(verb, "violent_acts") or draft.listed(verb, "deaths")


def sentencings(draft: Draft) -> None:
    """A conviction or a confession keeps "and was jailed", and that its term."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in SENTENCING and draft.upos[at] == "VERB"):
        terms = (at for at in draft.below(verb, "obl") if at > verb and draft.marker(at) in ("", "for"))
        draft.need_all("quantity", verb, [at for at in terms if is_term(draft, at)])
        if draft.relations[verb] == "conj" and has_same_subject(draft, verb):
            draft.attach("contrast", verb)


def lengths_of_penalties(draft: Draft) -> None:
    """The news of a "four-month" jail sentence or an "eight-year" ban is its length."""
    for length in (at for at in draft.labelled("amod", "compound") if _LENGTH.fullmatch(draft.words[at])):
        for noun in draft.sentence.ancestors[length][:2]:
            if draft.lemmas[noun] in _PENALTIES and 0 < noun - length <= 3:
                draft.need("quantity", noun, length)


def terms_of_release(draft: Draft) -> None:
    """Who is freed "on police bail" or "on a $5,000 bond" is still accused."""
    for noun in (at for at in draft.places(*_SURETIES) if draft.marker(at) == "on"):
        if draft.lemmas[verb := draft.predicate_over(noun)] in ("release", "free", "out"):
            draft.need("hedge", verb, noun)


def is_term(draft: Draft, noun: int) -> bool:
    """Life, or a figure with any unit: "three years", "500 dollars"."""
    return draft.words[noun] == "life" or (draft.listed(noun, "units") and draft.has_figure(noun))


def accidents(draft: Draft) -> None:
    """Without "in a crash", that someone was killed tells of a crime."""
    for phrase, *_ in draft.phrases("accidents"):
        if draft.relations[phrase] == "obl" and draft.lemmas[draft.heads[phrase]] == "kill":
            draft.attach("restriction", phrase)


RULES = (
    violence,
    flights,
    violent_deaths,
    criminal_aims,
    provocations,
    minors,
    states_of_parties,
    speeds,
    lapses,
    perpetrators,
    sentencings,
    lengths_of_penalties,
    terms_of_release,
    accidents,
)
