"""Some words tell of violence or custody, unless a phrase gives them a milder sense."""

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.complements import is_adjunct

_NAME = "restriction"
_CHANNELS = frozenset({"in", "on", "via", "during"})
_GROUNDS = frozenset({"for", "over"})
_QUESTIONING = frozenset({"question", "quiz", "grill", "interrogate"})
_POLICE = frozenset({"police", "detective", "officer", "investigator"})
_COURTS = frozenset({"court", "courthouse", "tribunal", "bailey"})
_TOUCHING = frozenset({"touch", "kiss", "stroke", "pat", "tap", "slap", "smack"})
_OTHER_ABSENCES = frozenset({"from", "for"})


def wars_of_words(draft: Draft) -> None:
    """Who "attacked the bishop on Twitter", or was attacked "for her views", dealt or took no blow."""
    for verb in (at for at, *_ in draft.phrases("onslaughts") if draft.upos[at] == "VERB"):
        draft.need_any(_NAME, (verb,), (at for at in _phrases(draft, verb) if _shows_words(draft, at)))


def _shows_words(draft: Draft, phrase: int) -> bool:
    marker = draft.marker(phrase)
    if draft.listed(phrase, "times"):
        return False
    is_medium = draft.listed(phrase, "media") or draft.listed(phrase, "messages")
    return marker in _GROUNDS or (is_medium and marker in _CHANNELS) or draft.words[phrase] == "online"


def critics(draft: Draft) -> None:
    """Who was attacked "by the opposition" is unhurt, and who was questioned "by pupils" is no suspect."""
    for agent in (at for at in draft.labelled("obl") if draft.marker(at) == "by"):
        verb = draft.heads[agent]
        is_inquiry = draft.lemmas[verb] in _QUESTIONING and draft.lemmas[agent] not in _POLICE
        if (is_inquiry or draft.listed(verb, "onslaughts")) and not is_adjunct(draft, agent):
            draft.attach(_NAME, agent)


def barrages(draft: Draft) -> None:
    """Who is "under fire from the opposition" or "under attack over a plan" is not shot at."""
    for noun in (at for at in draft.places("fire", "attack", "siege") if draft.words[at - 1] == "under"):
        phrases = (*_phrases(draft, noun), *_phrases(draft, draft.predicate_over(noun)))
        signs = (at for at in phrases if draft.marker(at) == "from" or _shows_words(draft, at))
        draft.need_any(_NAME, (noun,), (at for at in signs if at > noun))


def tryouts(draft: Draft) -> None:
    """A striker "on trial with a club", or a drug "on trial in six hospitals", is in no dock."""
    for trial in (at for at in draft.places("trial", first=1, last=2) if draft.words[at - 1] == "on"):
        phrase = draft.heads[trial + 1]
        is_place = draft.words[trial + 1] in ("with", "at", "in") and draft.words[phrase] not in _COURTS
        if is_place and phrase > trial and not is_adjunct(draft, phrase):
            draft.need(_NAME, trial, phrase)


def releases(draft: Draft) -> None:
    """Who was released "from hospital" or "by the club" was no prisoner."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in ("release", "free")):
        phrases = (at for at in _phrases(draft, verb) if draft.marker(at) in ("from", "by"))
        draft.need_any(_NAME, (verb,), (at for at in phrases if _is_no_prison(draft, at)))


def _is_no_prison(draft: Draft, phrase: int) -> bool:
    return any(draft.listed(at, "keepers") for at in (phrase, *draft.below(phrase, "compound", "flat")))


def absences(draft: Draft) -> None:
    """Who is "missing from the list" or "missing for the final" has not disappeared."""
    for index in draft.places("missing", last=2):
        phrase = draft.heads[index + 1]
        if draft.words[index + 1] in _OTHER_ABSENCES and phrase > index and not draft.listed(phrase, "times"):
            draft.need(_NAME, index, phrase)


def touches(draft: Draft) -> None:
    """To touch someone "on the arm", or kiss them "on the cheek", is no more than that."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in _TOUCHING and draft.upos[at] == "VERB"):
        spots = (at for at in _phrases(draft, verb) if draft.marker(at) == "on")
        draft.need_any(_NAME, (verb,), (at for at in spots if draft.listed(at, "body_parts")))


def _phrases(draft: Draft, head: int) -> list[int]:
    """Those after a word. The parser may give a verb's to its object or its agent."""
    owners = (head, *draft.below(head, "obj"), *(at for at in draft.below(head, "obl") if at > head))
    found = (at for owner in owners for at in draft.below(owner, "obl", "nmod", "advcl", "acl", "advmod"))
    return sorted(at for at in found if at > head)


RULES = (wars_of_words, critics, barrages, tryouts, releases, absences, touches)
