"""An event keeps the harm that it came to."""

from compressor.constraints.draft import EDGES, SUBJECTS, Draft
from compressor.constraints.grammar.complements import is_adjunct
from compressor.constraints.grammar.enumerations import is_victim
from compressor.constraints.meaning.statements import event_before, is_general, statement
from compressor.surface import PAUSES
from compressor.syntax import ROOT

_PEOPLE = frozenset({"him", "her", "them", "me", "us", "himself", "herself"})
_ENDING_LIVES = frozenset({"claim", "cost", "lose", "take"})
_SENTENCING = frozenset({"sentence", "jail", "imprison", "fine"})


def _deaths(draft: Draft) -> list[int]:
    """The first word of each mention, also of "claimed nine lives" and "took his own life"."""
    lives = (at for at in draft.places("life", "lives") if draft.relations[at] == "obj")
    verbs = [draft.heads[at] for at in lives if draft.lemmas[draft.heads[at]] in _ENDING_LIVES]
    return [*(phrase[0] for phrase in draft.phrases("deaths")), *verbs]


def deaths(draft: Draft) -> None:
    """An event that ended in death is another without ", killing three", "and died" or "fatally"."""
    for word in _deaths(draft):
        if draft.relations[word] == "advmod":
            draft.attach("contrast", word)
            continue
        verb = word if draft.upos[word] == "VERB" else draft.predicate_over(word)
        head, relation = draft.heads[verb], draft.relations[verb]
        is_toll = verb == word or draft.lemmas[verb] == "leave"  # "leaving three dead"
        is_toll |= draft.relations[word] == "xcomp"  # "was found dead"
        is_toll |= draft.words[word : word + 2] == ["to", "death"]
        # "leading to her death"
        is_toll |= draft.opens(verb, "causing_verbs") and not is_general(draft, statement(draft, verb))
        if not is_toll or head > verb:
            continue
        is_of_a_person = draft.first_word(verb) in ("who", "whose")
        if relation == "acl" and draft.relations[head] == "obj" and not is_of_a_person:
            draft.attach("contrast", verb)  # "started a fire that killed three"
            draft.need("contrast", verb, word)
            cause = draft.heads[head]
            if draft.relations[cause] == "advcl" and not draft.has(cause, "mark", *SUBJECTS):
                draft.attach("contrast", cause)  # "attacked a depot, starting a fire that killed three"
        elif relation in ("conj", "advcl") and _is_sequel(draft, verb):
            draft.need("contrast", head, word)
            is_participle = draft.relations[head] == "advcl" and not draft.has(head, "mark")
            if (draft.relations[head] == "conj" or is_participle) and not draft.has(head, *SUBJECTS):
                draft.need("contrast", draft.heads[head], word)  # "skidded and hit a wall, killing two"


def _is_sequel(draft: Draft, verb: int) -> bool:
    """What the same subject did or suffered next: ", killing three", "before he was killed"."""
    if draft.marker(verb) == "before":
        return _has_same_subject(draft, verb)
    return not draft.has(verb, "mark", *SUBJECTS)


def later_deaths(draft: Draft) -> None:
    """Without ", where he died" or ", who later died", someone who was hurt would seem to have lived."""
    for word in _deaths(draft):
        verb = draft.heads[word] if draft.relations[word] == "xcomp" else word  # "was pronounced dead"
        head = draft.heads[verb]
        if draft.upos[verb] != "VERB" or draft.has(verb, "obj") or not ROOT < head < verb:
            continue
        is_news = not draft.listed(draft.heads[head], "deaths")  # unlike "the death of Lee, who died"
        if draft.first_word(verb) == "who" and is_victim(draft, head) and is_news:
            draft.need("contrast", head, word)
        is_same_person = any(draft.upos[at] == "PRON" for at in draft.below(verb, "nsubj"))
        if draft.first_word(verb) == "where" and is_same_person:
            draft.need("contrast", draft.predicate_over(verb), word)


def injuries(draft: Draft) -> None:
    """Where nobody died, ", injuring three" or ", striking him in the leg" is what the event came to."""
    if _deaths(draft):
        return
    for verb in draft.labelled("advcl", "conj"):
        is_hit = draft.lemmas[verb] in ("hit", "strike") and draft.has_object(verb, ("him", "her"))
        is_hurt = is_hit or draft.listed(verb, "injuries")
        if is_hurt and draft.heads[verb] < verb and _is_sequel(draft, verb) and draft.has(verb, "obj"):
            draft.attach("contrast", verb)


def tolls(draft: Draft) -> None:
    """By position: an attack keeps ", with nine people injured" and ", with the death toll rising to six"."""
    for link in (at for at in draft.places("with", first=1) if draft.words[at - 1] in PAUSES):
        stretch = range(link + 1, draft.find(EDGES, link) or draft.size)
        harms = [at for at in stretch if draft.listed(at, "deaths") or draft.listed(at, "injuries")]
        figures = [at for at in stretch if draft.is_figure(at)]
        if harms and figures:
            draft.need_all("contrast", draft.predicate_over(draft.top(stretch)), (harms[0], figures[-1]))


def counted_victims(draft: Draft) -> None:
    """As in "it hit the coast; nine people died": each count of the dead stays, or else one of the hurt."""
    harms = _deaths(draft) or [at for at, *_ in draft.phrases("injuries")][:1]
    for verb in (at for at in harms if draft.relations[at] in ("conj", "parataxis")):
        if draft.heads[verb] < verb and any(map(draft.has_figure, draft.below(verb, "nsubj"))):
            draft.attach("contrast", verb)


def violence(draft: Draft) -> None:
    """Who "stopped a bus and abducted its driver" did more than stop a bus."""
    for act in _violent_acts(draft):
        verb = act
        while (earlier := event_before(draft, verb)) is not None and not _is_grave(draft, earlier):
            draft.need("contrast", earlier, act)
            verb = earlier


def disasters(draft: Draft) -> None:
    """A ferry that "left the harbour and sank" did more than leave it."""
    for phrase in (found for found in draft.phrases("disasters") if draft.upos[found[0]] == "VERB"):
        verb, earlier = phrase[0], event_before(draft, phrase[0])
        if earlier is None or draft.opens(earlier, "disasters") or draft.is_attached(verb):
            continue
        is_suffered = all(at in phrase for at in draft.below(verb, "obj"))  # unlike "sank a putt"
        if is_suffered and _has_same_subject(draft, verb) and draft.first_word(verb) != "having":
            draft.need("contrast", earlier, verb)


def _has_same_subject(draft: Draft, verb: int) -> bool:
    """As the clause before it: none of its own, or a pronoun."""
    return all(draft.upos[at] == "PRON" for at in draft.below(verb, *SUBJECTS))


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


def crimes(draft: Draft) -> None:
    """Who was arrested "after killing a guard" was arrested for that."""
    for deed in (at for at in draft.labelled("advcl") if draft.marker(at) == "after"):
        is_crime = draft.listed(deed, "harms") and draft.has(deed, "obj")
        if is_crime and draft.listed(draft.heads[deed], "verbs_of_punishing"):
            draft.attach("contrast", deed)


def perpetrators(draft: Draft) -> None:
    """Without "by the police", that protesters were hurt leaves the blame to whoever the story is about."""
    for agent in (at for at in draft.labelled("obl") if draft.marker(at) == "by"):
        is_harm = draft.listed(draft.heads[agent], "harms") and not is_adjunct(draft, agent)
        if is_harm and not draft.is_attached(agent):
            draft.attach("contrast", agent)


def _violent_acts(draft: Draft) -> list[int]:
    verbs = (at for at, *_ in draft.phrases("violent_acts") if draft.upos[at] == "VERB")
    return [at for at in verbs if draft.lemmas[at] != "shoot" or _is_at_a_person(draft, at)]


def _is_at_a_person(draft: Draft, shot: int) -> bool:
    """Films are shot too, and so are balls."""
    if draft.has_object(shot, _PEOPLE) or draft.words[shot - 1] in ("being", "fatally"):
        return True
    wounds = (at for at in draft.below(shot, "obl") if draft.marker(at) == "in")
    aims = (at for at in draft.below(shot, "obj", "obl") if draft.marker(at) in ("", "at"))
    is_named = any(draft.upos[at] == "PROPN" for at in draft.below(shot, "obj"))
    is_aimed = any(draft.listed(at, name) for at in aims for name in ("plain_people", "titles", "targets"))
    return is_named or is_aimed or any(draft.listed(at, "body_parts") for at in wounds)


def _is_grave(draft: Draft, verb: int) -> bool:
    return draft.opens(verb, "violent_acts") or draft.listed(verb, "deaths")


def sentencings(draft: Draft) -> None:
    """A conviction or a confession keeps "and was jailed", and that its term."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in _SENTENCING and draft.upos[at] == "VERB"):
        terms = (at for at in draft.below(verb, "obl") if at > verb and draft.marker(at) in ("", "for"))
        draft.need_all("quantity", verb, [at for at in terms if _is_term(draft, at)])
        if draft.relations[verb] == "conj" and _has_same_subject(draft, verb):
            draft.attach("contrast", verb)


def _is_term(draft: Draft, noun: int) -> bool:
    """Life, or a figure with any unit: "three years", "500 dollars"."""
    return draft.words[noun] == "life" or (draft.listed(noun, "units") and draft.has_figure(noun))


def accidents(draft: Draft) -> None:
    """Without "in a crash", that someone was killed tells of a crime."""
    for phrase, *_ in draft.phrases("accidents"):
        if draft.relations[phrase] == "obl" and draft.lemmas[draft.heads[phrase]] == "kill":
            draft.attach("restriction", phrase)


RULES = (
    deaths,
    later_deaths,
    injuries,
    tolls,
    counted_victims,
    violence,
    disasters,
    flights,
    violent_deaths,
    crimes,
    perpetrators,
    sentencings,
    accidents,
)
