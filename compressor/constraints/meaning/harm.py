"""An event keeps the harm that it came to."""

from compressor.constraints.draft import EDGES, SUBJECTS, Draft
from compressor.constraints.grammar.enumerations import is_victim
from compressor.constraints.meaning.statements import event_before, is_general, statement
from compressor.surface import PAUSES
from compressor.syntax import ROOT

PEOPLE = frozenset({"him", "her", "them", "me", "us", "himself", "herself"})
_ENDING_LIVES = frozenset({"claim", "cost", "lose", "take"})
_VAGUE_COUNTS = frozenset({"several", "many", "dozens", "scores", "hundreds", "thousands"})
_WOUNDS = frozenset({"injury", "injuries", "wound", "wounds", "burns", "fracture", "fractures", "concussion"})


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
        is_defining = draft.first_word(verb) == "that" and not draft.is_set_off(verb)
        if relation == "acl" and (is_defining or draft.relations[head] == "obj") and not is_of_a_person:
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
        return has_same_subject(draft, verb)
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


def causes_of_death(draft: Draft) -> None:
    """Without "from pneumonia", a death passes for the result of whatever the story is about."""
    for cause in (at for at in draft.labelled("obl") if draft.marker(at) in ("of", "from")):
        is_illness = draft.upos[cause] == "NOUN" and not draft.listed(cause, "times")
        if is_illness and draft.lemmas[draft.heads[cause]] == "die" and not draft.is_bound(cause):
            draft.attach("contrast", cause)


def occasions_of_harm(draft: Draft) -> None:
    """Without "when their truck overturned", the story's main event is taken to have hurt them."""
    for clause in (at for at in draft.labelled("advcl") if draft.first_word(at) == "when"):
        verb = draft.heads[clause]
        is_harm = draft.listed(verb, "injuries") or draft.listed(verb, "deaths")
        is_age = draft.has_figure(clause) or draft.upos[clause] == "ADJ"  # "when he was nine"
        if is_harm and verb < clause and not (is_age or draft.has(verb, "obj") or draft.is_bound(clause)):
            draft.attach("contrast", clause)


def injuries(draft: Draft) -> None:
    """Where nobody died, ", injuring three" or ", striking him in the leg" is what the event came to.

    Beside a death, only the fate of a particular person stays: "and wounding his wife".
    """
    for verb in (at for at in draft.labelled("advcl", "conj") if _tells_of_injury(draft, at)):
        is_particular = any(_is_particular(draft, at) for at in draft.below(verb, "obj"))
        if draft.heads[verb] < verb and _is_sequel(draft, verb) and (is_particular or not _deaths(draft)):
            draft.attach("contrast", verb)


def _tells_of_injury(draft: Draft, verb: int) -> bool:
    lemma, objects = draft.lemmas[verb], draft.below(verb, "obj")
    if lemma in ("hit", "strike"):
        return draft.has_object(verb, ("him", "her"))
    if lemma in ("suffer", "sustain"):
        return draft.has_object(verb, _WOUNDS)
    if lemma in ("break", "fracture", "lose"):
        return any(draft.listed(at, "body_parts") and draft.determiners(at) for at in objects)
    states = draft.below(verb, "xcomp") if lemma == "leave" else [verb]  # "leaving two injured"
    is_fate = lemma == "leave" and draft.listed(draft.heads[verb], "deaths")  # "killed him and left her lame"
    return bool(objects) and any(is_fate or draft.listed(at, "injuries") for at in states)


def _is_particular(draft: Draft, victim: int) -> bool:
    is_someones = any(draft.words[at] in ("his", "her", "their") for at in draft.determiners(victim))
    return is_someones or draft.words[victim] in PEOPLE or draft.upos[victim] == "PROPN"


def afflictions(draft: Draft) -> None:
    """A fall keeps ", leaving him paralysed", and a stay in hospital "in a critical condition"."""
    for phrase in draft.phrases("afflictions"):
        top = draft.top(phrase)
        clause = draft.clause_of(top)
        if draft.relations[top] == "xcomp":
            clause = draft.heads[top]
        elif top != clause and (draft.relations[top] not in ("obl", "obj") or draft.heads[top] != clause):
            continue  # "a homeless man"
        for event in (clause, event_before(draft, clause)):
            if event is not None:
                draft.need_all("contrast", event, (at for at in phrase if not draft.is_mark[at]))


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
    for verb in harms:
        is_beside = draft.relations[verb] in ("conj", "parataxis") or draft.marker(verb) == "while"
        is_counted = any(_is_a_toll(draft, at) for at in draft.below(verb, "nsubj"))
        if is_beside and is_counted and ROOT < draft.heads[verb] < verb:
            draft.attach("contrast", verb)
            if draft.relations[head := draft.heads[verb]] == "conj":
                draft.need("contrast", draft.heads[head], verb)


def _is_a_toll(draft: Draft, victims: int) -> bool:
    is_vague = any(draft.words[at] in _VAGUE_COUNTS for at in (victims, *draft.children[victims]))
    return is_vague or draft.has_figure(victims)


def disasters(draft: Draft) -> None:
    """A ferry that "left the harbour and sank" did more than leave it."""
    for phrase in (found for found in draft.phrases("disasters") if draft.upos[found[0]] == "VERB"):
        verb, earlier = phrase[0], event_before(draft, phrase[0])
        if earlier is None or draft.opens(earlier, "disasters") or draft.is_bound(verb):
            continue
        is_suffered = all(at in phrase for at in draft.below(verb, "obj"))  # unlike "sank a putt"
        if is_suffered and has_same_subject(draft, verb) and draft.first_word(verb) != "having":
            draft.need("contrast", earlier, verb)


def has_same_subject(draft: Draft, verb: int) -> bool:
    """As the clause before it: none of its own, or a pronoun."""
    return all(draft.upos[at] == "PRON" for at in draft.below(verb, *SUBJECTS))


RULES = (
    deaths,
    later_deaths,
    causes_of_death,
    occasions_of_harm,
    injuries,
    afflictions,
    tolls,
    counted_victims,
    disasters,
)
