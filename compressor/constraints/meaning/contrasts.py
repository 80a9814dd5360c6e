"""A statement that stays keeps what the sentence goes on to set against it."""

from compressor.constraints.draft import Draft
from compressor.constraints.meaning.statements import negations, statement
from compressor.surface import PAUSES

_AT_FIRST = ("first", "initially", "originally")
_FORMERLY = ("formerly", "once", "previously")
_OBJECTING = ("however", "nevertheless", "nonetheless")
_AFTERWARDS = ("then", "later", "eventually", "subsequently", "finally")


def contrasts(draft: Draft) -> None:
    """What comes before "but" is only conceded: "they wasted chances, but won"."""
    for index in draft.labelled("cc"):
        clause = draft.heads[index]
        is_turn = draft.words[index] in ("but", "yet") or draft.words[index + 1 : index + 2] == ["yet"]
        if is_turn and draft.relations[clause] == "conj":
            draft.attach("contrast", clause)
            aside = draft.heads[clause]
            if draft.relations[aside] == "parataxis" and draft.heads[aside] < aside:  # "fine, mind you, but"
                draft.attach("contrast", aside)
    for clause in draft.labelled("parataxis", "conj", "ccomp"):  # "it is not a toy; it is a tool"
        first, second = sorted((clause, draft.heads[clause]))
        verbs = [{draft.lemmas[at] for at in draft.verb_group(one)} - {"do"} for one in (first, second)]
        denials = [
            any(draft.words[at] in ("not", "n't") for at in draft.children[one]) for one in (first, second)
        ]
        if denials == [True, False] and verbs[0] & verbs[1] and not draft.has(second, "cc", "mark"):
            draft.need("contrast", first, second)


def objections(draft: Draft) -> None:
    """Between two clauses, "however" is a "but"."""
    for clause in (at for at in draft.labelled("parataxis", "conj") if draft.first_word(at) in _OBJECTING):
        if draft.heads[clause] < clause and draft.has(clause, "nsubj"):
            draft.attach("contrast", clause)
            draft.need("contrast", clause, draft.spans[clause][0])


def concessions(draft: Draft) -> None:
    """A best time, "though it is not an official record", would pass for one. So with "albeit"."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) in ("although", "though")):
        is_denial = any(draft.predicate_over(phrase[0]) == clause for phrase in negations(draft))
        if is_denial and clause > draft.heads[clause]:
            draft.attach("contrast", clause)
    for index in draft.places("albeit", first=1):
        draft.need("contrast", statement(draft, draft.heads[index]), index)


def persistence(draft: Draft) -> None:
    """In "when it rained, they still played", the rain was no reason. And "even before" is the point."""
    for still in (at for at in draft.places("still") if draft.relations[at] == "advmod"):
        verb = draft.heads[still]
        for clause in (at for at in draft.below(verb, "advcl") if at < still):
            if draft.first_word(clause) in ("when", "if", "after"):
                draft.need_any("contrast", (clause, verb), (still,))
    for even in (at for at in draft.places("even", first=2, last=1) if draft.words[at + 1] == "before"):
        if draft.relations[draft.heads[even]] in ("advcl", "obl"):
            draft.attach("contrast", draft.heads[even])
            draft.attach("contrast", even)


def opponents(draft: Draft) -> None:
    """Without "versus the town", a quarrel is one of its sides."""
    for phrase in draft.labelled("obl", "nmod"):
        if draft.marker(phrase) in ("versus", "vs", "vs.") and not draft.is_set_off(phrase):
            draft.attach("contrast", phrase)


def changed_plans(draft: Draft) -> None:
    """Who "had hoped to sail in May, but" may well sail in June."""
    for verb, *_ in draft.phrases("planning_verbs"):
        if any(draft.first_word(at) == "but" for at in draft.below(verb, "conj")):
            for plan in draft.below(verb, "xcomp", "ccomp"):
                draft.need_all("contrast", plan, [at for at in draft.below(plan, "obl") if at > plan])


def stages(draft: Draft) -> None:
    """What someone "initially" or "first" did keeps what came "then" or "later"."""
    for index in (at for at in draft.labelled("advmod", "obl") if draft.words[at] in _AT_FIRST):
        sequel = draft.find(_AFTERWARDS, index + 2)
        if sequel is not None and draft.relations[sequel] == "advmod":
            draft.need("contrast", index, sequel)


def then_and_now(draft: Draft) -> None:
    """Without "now", "was a chapel and is now a bar" or "formerly a chapel and now a bar" is both at once."""
    for now in (at for at in draft.places("now", "today") if draft.relations[draft.heads[at]] == "conj"):
        second = draft.heads[now]
        first = draft.heads[second]
        early, late = ({draft.xpos[at] for at in draft.verb_group(one)} for one in (first, second))
        is_past = "VBD" in early and not draft.has(first, "ccomp")  # unlike "said that it is"
        is_past |= any(draft.words[at] in _FORMERLY for at in draft.below(first, "advmod"))
        if is_past and late.isdisjoint(("VBD", "MD")) and not draft.is_perfect(second):
            draft.need_any("contrast", (first, second), (now,))


def rejected_phrases(draft: Draft) -> None:
    """By position: in "sold it for the money, not for spite", the denial answers the phrase before it."""
    for index in draft.places("not", "rather", "instead", first=2):
        is_denial = draft.words[index - 1 : index + 1] == [",", "not"] and not draft.in_phrase(index, "links")
        if is_denial and draft.xpos[index + 1 : index + 2] in (["IN"], ["TO"]):
            draft.need("contrast", index, draft.nodes_before(index)[-1])
        if draft.words[index - 1] == "but" and draft.words[index] in ("rather", "instead"):
            denials = [at for at in range(index) if draft.words[at] in ("not", "n't")]
            for denial in denials[-1:]:
                draft.need("contrast", denial, index - 1)


def exceptions(draft: Draft) -> None:
    """By position: "no oars, just a pole" denies no pole, and "late, even in summer" is not only then."""
    for index in draft.places("just", "only", "even", first=2, last=1):
        if draft.words[index - 1] not in PAUSES:
            continue
        is_left = draft.words[index] != "even" and any(no[0] < index for no in negations(draft))
        is_conceded = draft.words[index] == "even" and draft.relations[index + 1] in ("case", "mark")
        if is_left or is_conceded:
            draft.need("contrast", index + 1, index)


def loopholes(draft: Draft) -> None:
    """What is illegal, "and is allowed only for research", is not simply illegal."""
    for only in draft.places("only", first=2):
        for clause in (at for at in draft.sentence.ancestors[only] if draft.relations[at] == "conj"):
            first = draft.heads[clause]
            if draft.listed(first, "banning_verbs") or draft.listed(first, "closures"):
                draft.need("contrast", first, only)


def second_reversals(draft: Draft) -> None:
    """A conviction that was quashed may have been won "again"."""
    for verb, *_ in draft.phrases("reversals"):
        if draft.upos[verb] == "VERB" and (again := draft.find(("again",), verb + 3)):
            draft.need("contrast", verb, draft.governor([again]))


def reversals(draft: Draft) -> None:
    """A conviction that "was later overturned" is not to be reported alone."""
    for verb, *_ in draft.phrases("revealing_verbs"):
        if draft.relations[verb] == "acl" or (draft.relations[verb] == "advcl" and draft.has(verb, "xcomp")):
            draft.attach("contrast", verb)  # "a fire that turned out to be steam"
    negated = (draft.predicate_over(phrase[0]) for phrase in negations(draft))
    unconfirmed = [verb for verb in negated if draft.listed(verb, "confirming_verbs")]
    for verb in (*(phrase[0] for phrase in draft.phrases("reversals")), *unconfirmed):
        if draft.upos[verb] != "VERB" or draft.relations[verb] not in ("advcl", "acl", "conj", "parataxis"):
            continue
        topics = [at for at in draft.below(verb, "obj") if draft.upos[at] != "PRON"]
        if not draft.has(verb, "ccomp", "xcomp") and all(draft.listed(at, "accusations") for at in topics):
            draft.attach("contrast", verb)
            draft.need("contrast", statement(draft, verb), verb)


def turns(draft: Draft) -> None:
    """Found by position: "only to annul it" and "a deal that has since collapsed" undo what went before."""
    for index in draft.places("only", "since", first=1):
        if draft.words[index - 1 : index + 2] == [",", "only", "to"]:
            draft.need("contrast", statement(draft, index), index + 1)
        is_since = draft.words[index] == "since" and draft.lemmas[index - 1] == "have"
        if is_since and any(draft.listed(draft.heads[index], name) for name in ("reversals", "outcomes")):
            draft.need("contrast", statement(draft, draft.heads[index]), draft.heads[index])


RULES = (
    contrasts,
    objections,
    concessions,
    persistence,
    opponents,
    changed_plans,
    stages,
    then_and_now,
    rejected_phrases,
    exceptions,
    loopholes,
    second_reversals,
    reversals,
    turns,
)
