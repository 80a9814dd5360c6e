"""Clauses whose whole news is where, when or why."""

from compressor.constraints.draft import Draft

_NAME = "complement"
_ADVERBIALS = ("obl", "advcl", "advmod")
_HOLDING = ("in", "on", "at", "under", "within")


def happenings(draft: Draft) -> None:
    """That "the crash happened", or that someone "did so", is known already."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in ("happen", "occur", "do")):
        if draft.lemmas[verb] == "do":
            is_known = draft.words[verb + 1 : verb + 2] == ["so"] and verb == draft.sentence.root
        else:
            is_known = any(draft.first_word(at) == "the" for at in draft.below(verb, "nsubj"))
        if is_known:
            later = (at for at in draft.below(verb, *_ADVERBIALS) if at > verb and draft.words[at] != "so")
            draft.need_any(_NAME, (verb,), later)


def holdings(draft: Draft) -> None:
    """To have the unions and the press "on his side" is not to have them."""
    for phrase in (at for at in draft.labelled("obl", "nmod") if draft.xpos[at - 1] == "PRP$"):
        verb = draft.predicate_over(phrase)
        if draft.lemmas[verb] == "have" and draft.marker(phrase) in _HOLDING and not draft.is_set_off(phrase):
            for noun in (at for at in draft.below(verb, "obj") if at < phrase):
                draft.need(_NAME, noun, phrase)


def discoveries(draft: Draft) -> None:
    """Found by position: "there it was", "here they come"."""
    for index in draft.nodes[:-2]:
        is_pointed_at = draft.words[index] in ("here", "there") and draft.xpos[index + 1] == "PRP"
        if is_pointed_at and draft.lemmas[index + 2] in ("be", "come", "go"):
            draft.need(_NAME, index + 2, index)


RULES = (happenings, holdings, discoveries)
