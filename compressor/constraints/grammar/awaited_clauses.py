"""A word that waits for a clause keeps it, wherever the parser attached that."""

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.surface import PAUSES

_NAME = "complement"


def infinitives(draft: Draft) -> None:
    """The clause of "urged them to leave" or "it is time to leave", wherever the parser attached it."""
    for verb, *_ in draft.phrases("verbs_with_infinitive"):
        is_met = any(
            draft.xpos[at] != "VBG" or draft.has(at, "aux", *SUBJECTS)
            for at in draft.below(verb, "xcomp", "ccomp")
        )
        if draft.upos[verb] == "VERB" and not is_met:
            _need_clause(draft, verb, openers=("to",), stops=(";", ":"))
    for pronoun in draft.labelled("obj", *SUBJECTS):
        predicate = draft.heads[pronoun]
        if draft.words[pronoun] == "it" and (
            draft.has(predicate, "cop") or draft.lemmas[predicate] in ("make", "owe", "leave", "take")
        ):
            _need_clause(
                draft,
                predicate,
                openers=("to", "that", "who", "which", "what", "before"),
                stops=(";", ":", ","),
            )


def aims(draft: Draft) -> None:
    """What is needed, or has to be done, is so for something."""
    for duty in (at for at in draft.labelled("xcomp") if draft.lemmas[draft.heads[at]] == "have"):
        clauses = (*draft.below(duty, "advcl"), *draft.below(draft.heads[duty], "advcl"))
        draft.need_all(_NAME, duty, [at for at in clauses if draft.marker(at) == "to"][:1])
    for verb in (at for at in draft.nodes if draft.lemmas[at] in ("need", "require", "must")):
        last = draft.spans[draft.heads[verb] if draft.relations[verb] == "aux" else verb][1]
        openings = [at for at in draft.below(verb, "obl") if at < verb and draft.marker(at) == "for"]
        for clause in draft.labelled("advcl", "acl"):
            is_own = verb < clause <= last or draft.heads[clause] in (verb, draft.heads[verb], *openings)
            if is_own and any(draft.words[at] == "to" for at in draft.below(clause, "mark")):
                draft.need(_NAME, verb, clause)


def clefts(draft: Draft) -> None:
    """Found by position: "it was the mayor who left" says nothing without its clause."""
    for index in draft.places("it"):
        if draft.lemmas[index + 1 : index + 2] == ["be"]:
            is_name = draft.upos[index + 2 : index + 3] == ["PROPN"]  # an aside may follow it
            at = draft.find(("who",) if is_name else ("who", *PAUSES), index + 2)
            if at is not None and draft.words[at] == "who":
                draft.need(_NAME, index, at)


def _need_clause(draft: Draft, head: int, *, openers: tuple[str, ...], stops: tuple[str, ...]) -> None:
    for at in range(head + 1, draft.spans[head][1]):
        if draft.words[at] in stops or _opens_another_clause(draft, head, at):
            return
        if draft.words[at] not in openers or draft.words[at - 2 : at] == ["in", "order"]:
            continue
        opens = draft.relations[at] == "mark" or draft.xpos[at].startswith("W")
        if opens and not _is_inside_an_aside(draft, head, at):
            draft.need(_NAME, head, at)
            return


def _opens_another_clause(draft: Draft, head: int, word: int) -> bool:
    clause = draft.heads[word]
    is_link = draft.relations[word] == "cc" and draft.heads[clause] == head
    return is_link and draft.is_own_clause(clause)


def _is_inside_an_aside(draft: Draft, head: int, word: int) -> bool:
    """In "urged Lee, who wants to stay, to go", the second "to" is outside, wherever it is attached."""
    pause = max((at for at in range(head, word) if draft.words[at] in PAUSES), default=word)
    phrases = (at for at in draft.sentence.ancestors[word] if pause < draft.spans[at][0] < word)
    return any(draft.is_set_off(at) and draft.relations[at] != "conj" for at in phrases)


RULES = (infinitives, aims, clefts)
