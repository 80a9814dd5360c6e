"""What is done only for a reason keeps it. Without one, the reader takes it from the rest of the story."""

from collections.abc import Container, Iterable

from compressor.constraints.draft import SHORT, SUBJECTS, Draft
from compressor.constraints.meaning.crime import SENTENCING, is_term, is_use_of_force
from compressor.constraints.meaning.harm import has_same_subject
from compressor.constraints.persons import is_person_noun

_NAME = "cause"
_CAUSAL = frozenset({"because", "due", "owing", "over"})
_SEQUENT = frozenset({"after", "following", "amid"})
_DRIVING = frozenset(
    {"as", "thanks", "boosted", "helped", "driven", "lifted", "fuelled", "fueled", "reflecting"}
)
_STIMULI = frozenset({"news", "speculation", "rumour", "rumor", "talk", "report", "fear", "hope", "concern"})
_WAYS = frozenset({"to", "into", "onto", "from", "off", "out", "apart", "through", "ill", "asleep"})
_ACCUSATIONS = frozenset({"accusation", "allegation", "charge", "count", "ground", "scandal", "suspicion"})
_RAISING = frozenset(
    {"demand", "protest", "oppose", "denounce", "urge", "support", "discuss", "talk", "debate"}
)
_TOPICAL = frozenset({"over", "against", "about", "regarding", "concerning"})
_MOVES = frozenset({"higher", "lower", "up", "%", "percent", "points"})
_INSTITUTIONS = ("court", "hospital", "prison", "jail")
_DOCKS = ("trial", "court", "prison", "jail", "custody")
_ERRANDS = frozenset({
    "give", "testify", "support", "watch", "see", "visit", "test", "check", "checkup", "check-up", "scan",
    "observation", "documentary",
})  # fmt: skip


def grounds(draft: Draft) -> None:
    """An arrest, a ban or a resignation keeps one of its grounds: "on charges of spying", "over a leak"."""
    for verb in (at for at in draft.nodes if draft.upos[at] == "VERB" and _is_penalty(draft, at)):
        _keep_one(draft, verb, (at for at in _later_phrases(draft, verb) if _is_ground(draft, at)))


def _is_penalty(draft: Draft, verb: int) -> bool:
    is_listed = draft.listed(verb, "verbs_of_punishing") or draft.listed(verb, "verbs_of_disgrace")
    return (is_listed or draft.lemmas[verb] in SENTENCING) and not is_use_of_force(draft, verb)


def _is_ground(draft: Draft, phrase: int) -> bool:
    link = draft.first_word(phrase)
    if link in ("at", "during", "in") and not draft.is_set_off(phrase):
        is_protest = draft.upos[phrase] == "NOUN" and draft.listed(phrase, "protests")  # unlike "March"
        return is_protest or _is_aftermath(draft, phrase)
    if link == "on" or link in _SEQUENT:
        is_crime = draft.listed(phrase, "harms") and draft.has(phrase, "obj")
        is_deed = draft.relations[phrase] == "advcl" and (is_crime or has_same_subject(draft, phrase))
        return is_deed or draft.lemmas[phrase] in _ACCUSATIONS
    is_given = link == "for" or link in _CAUSAL or link in ("accusing", "alleging", "claiming")
    return is_given and not _is_time(draft, phrase)


def _is_aftermath(draft: Draft, phrase: int) -> bool:
    return draft.words[phrase] in ("wake", "aftermath") and draft.has(phrase, "nmod")


def stoppages(draft: Draft) -> None:
    """What is cancelled, evacuated or left keeps one cause: "because of fog", "after a bomb threat"."""
    if draft.size <= SHORT:
        return  # it stays true without one, and has little else to give to the rate rule
    for word, *_ in draft.phrases("stoppages"):
        is_object = draft.upos[word] == "NOUN" and draft.relations[word] == "obj"  # "began a shutdown"
        if is_object or (draft.upos[word] == "VERB" and not _has_another_sense(draft, word)):
            phrases = _phrases_bearing_on(draft, word)
            _keep_one(draft, word, (at for at in phrases if _is_cause(draft, at)))


def _has_another_sense(draft: Draft, verb: int) -> bool:
    """As in "recalled feeling tired" and "shares closed higher"."""
    if draft.lemmas[verb] == "close":
        return not _MOVES.isdisjoint(draft.words[verb + 1 : verb + 4])
    return draft.lemmas[verb] == "recall" and draft.xpos[verb] != "VBN" and not draft.has(verb, "obj")


def _is_cause(draft: Draft, phrase: int) -> bool:
    link = draft.first_word(phrase)
    if link in ("with", "through"):
        return draft.listed(phrase, "ailments")
    is_cited = draft.words[phrase] == "citing" or (link, draft.words[phrase]) == ("as", "result")
    is_aim = link == "to" and draft.relations[phrase] == "advcl"
    is_sequent = link in _CAUSAL | _SEQUENT and not _is_time(draft, phrase)
    return is_cited or is_aim or is_sequent or _is_aftermath(draft, phrase)


def issues(draft: Draft) -> None:
    """A march, a quarrel or a meeting keeps what it is about: "to demand a vote", "over pensions"."""
    for word, *_ in (*draft.phrases("protests"), *draft.phrases("meetings")):
        is_blow = draft.lemmas[word] == "strike" and draft.has(word, "obj")
        if is_blow or draft.upos[word] not in ("VERB", "NOUN"):
            continue
        _keep_one(draft, word, (at for at in _phrases_bearing_on(draft, word) if _is_issue(draft, at)))


def _is_issue(draft: Draft, phrase: int) -> bool:
    link = draft.first_word(phrase)
    is_call = draft.lemmas[phrase] == "call" and draft.words[phrase + 1 : phrase + 2] in (["for"], ["on"])
    if draft.upos[phrase] == "VERB" and (is_call or draft.lemmas[phrase] in _RAISING):
        return link in ("to", draft.words[phrase])
    is_side = link == "in" and draft.words[phrase] in ("support", "opposition", "favour", "favor")
    return is_side or (link in _TOPICAL and not _is_time(draft, phrase))


def reprisals(draft: Draft) -> None:
    """Without "in retaliation for a raid" or "in protest", an answer passes for the first move."""
    for phrase in draft.phrases("reprisals"):
        top = draft.top(phrase)
        deed = draft.predicate_over(top)
        is_deed = deed < top and not draft.listed(deed, "reporting_verbs")
        if is_deed and draft.relations[top] in ("obl", "nmod"):
            draft.need(_NAME, deed, top)
            draft.need_all(_NAME, top, draft.below(top, "nmod")[:1])


def rescues(draft: Draft) -> None:
    """Who broke a window "to rescue a dog" is no vandal."""
    for aim in (at for at in draft.labelled("advcl") if draft.marker(at) == "to"):
        saved = draft.below(aim, "obj")
        is_alive = any(is_person_noun(draft, at) for at in saved)
        is_alive |= draft.has_object(aim, ("him", "her", "life", "lives"))
        if saved and (draft.lemmas[aim] == "rescue" or (draft.lemmas[aim] == "save" and is_alive)):
            _keep_one(draft, draft.heads[aim], (aim,))


def visits(draft: Draft) -> None:
    """Without "to give evidence" or "for tests", someone in court is on trial, and one in hospital is ill."""
    for place in (at for at in draft.places(*_INSTITUTIONS) if draft.marker(at) in ("in", "to", "at")):
        clause = draft.clause_of(place)
        errands = (at for at in _later_phrases(draft, clause) if at > place and _is_errand(draft, at))
        _keep_one(draft, place, errands)


def _is_errand(draft: Draft, phrase: int) -> bool:
    link = "to" if draft.relations[phrase] == "advcl" else "for"
    return draft.marker(phrase) == link and draft.lemmas[phrase] in _ERRANDS


def defendants(draft: Draft) -> None:
    """Who is on trial or in jail keeps a later ", accused of" or "charged with"."""
    for place in (at for at in draft.places(*_DOCKS) if draft.words[at - 1] in ("in", "on", "into")):
        clause = draft.clause_of(place)
        charges = (at for at in draft.places("accused", "charged") if draft.heads[at] in (clause, place))
        _keep_one(draft, place, (at for at in charges if at > place and not draft.has(at, *SUBJECTS)))


def mishaps(draft: Draft) -> None:
    """Who crashed "after a heart attack" was not careless, and who won "after a forfeit" did not play."""
    for sign in draft.phrases("mishaps"):
        for event in _explained_by(draft, sign, _SEQUENT | _CAUSAL | {"when", "while"}):
            draft.need_all(_NAME, event, sign)


def artefacts(draft: Draft) -> None:
    """Cases that rose "because of wider testing", or shares that fell "after a split", may not have."""
    for sign in draft.phrases("artefacts"):
        for event in _explained_by(draft, sign, _SEQUENT | _CAUSAL | _DRIVING):
            if draft.listed(event, "verbs_of_amounting"):
                draft.need_all(_NAME, event, sign)


def _explained_by(draft: Draft, sign: range, links: Container[str]) -> list[int]:
    """The nearest event with a later phrase that opens on one of the links and holds the sign."""
    word = draft.top(sign)
    phrases = (
        at for at in (word, *draft.sentence.ancestors[word]) if draft.relations[at] in ("obl", "advcl")
    )
    return [draft.heads[at] for at in phrases if at > draft.heads[at] and draft.first_word(at) in links][:1]


def bare_changes(draft: Draft) -> None:
    """That shares "have risen", by no stated amount, is news only "on talk of a takeover"."""
    verb = draft.sentence.root
    if _is_a_move(draft, verb) and not any(map(draft.is_figure, draft.sentence.subtrees[verb])):
        phrases = _later_phrases(draft, verb)
        _keep_one(draft, verb, (at for at in phrases if _is_cause(draft, at) or _is_stimulus(draft, at)))


def _is_a_move(draft: Draft, verb: int) -> bool:
    """Unlike "fell to the rebels", "fell apart" and "was dropped"."""
    if not draft.listed(verb, "verbs_of_amounting") or draft.has(verb, "obj", "compound"):
        return False
    is_change = draft.listed(verb, "gains") or draft.listed(verb, "losses")
    is_passive = any(draft.deprels[at] == "aux:pass" for at in draft.children[verb])
    return is_change and not is_passive and _WAYS.isdisjoint(draft.words[verb + 1 : verb + 2])


def _is_stimulus(draft: Draft, phrase: int) -> bool:
    link = draft.first_word(phrase)
    return link in _DRIVING or (link == "on" and draft.lemmas[phrase] in _STIMULI)


def _later_phrases(draft: Draft, head: int) -> list[int]:
    return [at for at in draft.below(head, "obl", "advcl", "nmod", "acl") if at > head]


def _phrases_bearing_on(draft: Draft, word: int) -> list[int]:
    """Those after it. The parser often gives a noun's phrase to the verb."""
    phrases = _later_phrases(draft, word)
    if draft.upos[word] == "NOUN" and draft.relations[word] in ("obj", "obl", "nmod"):
        phrases += [at for at in _later_phrases(draft, draft.predicate_over(word)) if at > word]
    return phrases


def _is_time(draft: Draft, phrase: int) -> bool:
    return draft.listed(phrase, "times") or is_term(draft, phrase) or draft.words[phrase] == "time"


def _keep_one(draft: Draft, head: int, reasons: Iterable[int]) -> None:
    found = list(reasons)
    if not any(draft.is_bound(at) and draft.heads[at] == head for at in found):
        draft.need_any(_NAME, (head,), found)


RULES = (grounds, stoppages, issues, reprisals, rescues, visits, defendants, mishaps, artefacts, bare_changes)
