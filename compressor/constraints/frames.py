"""A phrase before the subject can set the frame in which a statement holds, or say whose view it is."""

from collections.abc import Iterator

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning import is_general, negations
from compressor.constraints.restriction import hold, is_date

_LONGEST_LABEL = 4  # tokens
_SETTINGS = frozenset(
    {"in", "under", "at", "on", "for", "among", "within", "outside", "during", "as", "with"}
)


def _openings(draft: Draft) -> Iterator[tuple[int, int]]:
    """Each phrase that comes before its predicate's subject, and that predicate."""
    for phrase in draft.labelled("obl", "advmod"):
        predicate = draft.heads[phrase]
        subject = draft.child(predicate, *SUBJECTS)
        is_command = draft.xpos[predicate] == "VB" and predicate == draft.sentence.root
        if phrase < predicate and (is_command if subject is None else phrase < subject):
            yield phrase, predicate


def viewpoints(draft: Draft) -> None:
    """As in "to her critics, the plan is a fraud" and "by one report, he won"."""
    for phrase, _ in _openings(draft):
        marker, is_someone = draft.marker(phrase), draft.xpos[phrase] in ("NNP", "NNPS", "NNS", "PRP", "DT")
        is_source = marker == "per" or (marker == "by" and draft.upos[phrase] == "NOUN")
        if (is_source or (marker in ("to", "for") and is_someone)) and not draft.listed(phrase, "times"):
            draft.attach("attribution", phrase)


def speaker_labels(draft: Draft) -> None:
    """An interview or a list of quotations puts the speaker's name first, with a colon."""
    colon = draft.find((":",), 1)
    if colon is not None and colon <= _LONGEST_LABEL and draft.upos[colon - 1] == "PROPN":
        for index in range(colon + 1):
            draft.need_any("attribution", (), (index,))


def settings(draft: Draft) -> None:
    """What is denied or called usual "in a small town" is not so everywhere."""
    negated = {above for phrase in negations(draft) for above in _bearers(draft, draft.governor(phrase))}
    for phrase, predicate in _openings(draft):
        if is_date(draft, phrase) or draft.in_phrase(phrase, "idioms"):
            continue
        marker = draft.marker(phrase)
        is_sweeping = predicate in negated or _is_of_a_kind(draft, predicate)
        is_kind = draft.upos[phrase] == "NOUN" and not draft.determiners(phrase) and marker in ("in", "for")
        is_loose = draft.listed(phrase, "loose_openings") or draft.listed(phrase, "times")
        is_sweeping |= is_kind and not is_loose and is_general(draft, predicate)
        is_period = draft.listed(phrase, "periods") or draft.listed(phrase, "times")
        if marker == "of" or (is_sweeping and (marker in _SETTINGS or (is_period and predicate in negated))):
            draft.attach("restriction", phrase)
            hold(draft, phrase)


def _bearers(draft: Draft, index: int) -> Iterator[int]:
    """A negated word, and those that it completes: "it seems that they have little to add"."""
    yield index
    if draft.relations[index] in ("obj", "nsubj", "ccomp", "xcomp", "csubj"):
        yield from _bearers(draft, draft.heads[index])


def _is_of_a_kind(draft: Draft, predicate: int) -> bool:
    """Whether a clause is a command, or says what holds at any time of whatever its subject describes."""
    subject = draft.child(predicate, "nsubj")
    if subject is None:
        return not draft.has(predicate, *SUBJECTS)
    is_open = all(draft.words[at] in ("a", "an", "any", "every", "all") for at in draft.determiners(subject))
    is_timeless = is_general(draft, predicate) and draft.xpos[predicate] not in ("VBN", "VBG")
    return is_timeless and is_open and (draft.upos[subject] == "NOUN" or draft.words[subject] == "you")


def suppositions(draft: Draft) -> None:
    """With a modal or present verb, "without their help" is a condition."""
    for phrase in draft.labelled("obl", "advcl"):
        if draft.marker(phrase) == "without" and is_general(draft, draft.heads[phrase]):
            draft.attach("condition", phrase)
    for verb in (draft.heads[at] for at in draft.labelled("aux") if draft.words[at] == "would"):
        for owner in (verb, *draft.below(verb, "obj")):  # "would sell it for a fair price"
            terms = [at for at in draft.below(owner, "obl", "nmod") if draft.marker(at) == "for"]
            draft.need_all("condition", verb, terms[:1])
    for index in draft.nodes:
        if draft.words[index] == "without" and draft.words[index - 1] in ("that", "but", "and"):
            modals = [at for at in range(index, draft.size) if draft.xpos[at] == "MD"]
            for modal in modals[:1]:  # wherever the parser attached it
                draft.need("condition", modal, index)


RULES = (settings, suppositions, viewpoints, speaker_labels)
