"""What stands between commas, dashes or brackets looks spare, and may be all that qualifies a claim.

These rules go by position, since parsers attach such a stretch almost anywhere.
"""

from compressor.constraints.draft import DASHES, EDGES, SUBJECTS, Draft
from compressor.constraints.meaning.statements import statement
from compressor.enclosures import quoted_tokens
from compressor.surface import final_stop

_LONGEST = 9  # words; a longer one tells something of its own
_SHORT = 5  # words; no part of so few is spare
_LONGEST_LABEL = 3  # words
_GROUNDING = frozenset({"on", "by", "from", "to", "at", "upon"})
_FILLERS = frozenset({"i", "we", "you"})  # "you know", "I mean"
_VOTES = frozenset({"vote", "ballot", "precinct", "count", "counting", "box", "cent", "percent", "%"})
_INCLUDING = frozenset({"including", "inclusive", "included"})
_CONCEDING = frozenset({"with", "though", "although", "while"})
_REVEALING = frozenset({"actually", "really", "reality", "fact", "truth"})


def _mark_before(draft: Draft, aside: list[int]) -> str:
    return draft.words[aside[0] - 1] if aside[0] else ""


def _starts(draft: Draft, aside: list[int], list_name: str) -> bool:
    return any(phrase[0] == aside[0] for phrase in draft.phrases(list_name))


def _gives_grounds(draft: Draft, aside: list[int]) -> bool:
    """As "based on the complaint", "by her own count" and "(ministry figures)" do."""
    opener, top = draft.words[aside[0]], draft.top(aside)
    is_open = opener in _GROUNDING or _mark_before(draft, aside) == "("
    is_ground = draft.listed(top, "grounds") and draft.upos[top] in ("NOUN", "ADJ")
    return _starts(draft, aside, "sourcing_openers") or (is_open and is_ground)


def _is_a_manner_of_telling(draft: Draft, aside: list[int]) -> bool:
    """As in "as set out in the charge", "as things stand" and "as the port sees it"."""
    if draft.words[aside[0]] != "as" or len(aside) < 2 or draft.in_phrase(aside[0], "idioms"):
        return False
    last = aside[-1]
    is_elliptical = draft.xpos[last] in ("VBZ", "VBP") or draft.words[last] in ("it", "them")
    is_participle = draft.xpos[aside[1]] == "VBN" or draft.words[aside[1]].endswith("ed")
    return is_participle or is_elliptical


def _is_a_closing_label(draft: Draft, aside: list[int]) -> bool:
    """A headline may give its source after a dash."""
    is_last = aside[-1] == draft.nodes[-1] and final_stop(draft.sentence) is None
    is_name = len(aside) <= _LONGEST_LABEL and draft.sentence.tokens[aside[0]].text[0].isupper()
    return is_last and is_name and _mark_before(draft, aside) in DASHES


def _is_a_proviso(draft: Draft, aside: list[int]) -> bool:
    """As "fitness permitting" and "speaking hypothetically" are."""
    words = [draft.words[at] for at in aside]
    if len(words) == 2 and "speaking" in words and any(draft.listed(at, "hedges") for at in aside):
        return True
    ends = any(phrase[-1] == aside[-1] for phrase in draft.phrases("proviso_ends"))
    return ends and not any(map(draft.is_finite, aside))


def _is_an_exception(draft: Draft, aside: list[int]) -> bool:
    """As in "the region is calm, outside the capital"."""
    root = draft.sentence.root
    is_after_a_state = aside[0] > root and draft.has(root, "cop") and _mark_before(draft, aside) == ","
    return is_after_a_state and draft.words[aside[0]] in ("outside", "beyond", "besides")


def _calls_it_disputed(draft: Draft, aside: list[int]) -> bool:
    return draft.words[aside[0]] == "despite" and any(draft.listed(at, "denials") for at in aside)


_QUALIFIERS = (
    ("attribution", _gives_grounds),
    ("attribution", _is_a_manner_of_telling),
    ("attribution", _is_a_closing_label),
    ("condition", _is_a_proviso),
    ("condition", _is_an_exception),
    ("contrast", _calls_it_disputed),
)


def qualifiers(draft: Draft) -> None:
    for aside in draft.asides:
        if len(aside) > _LONGEST and not _starts(draft, aside, "sourcing_openers"):
            continue
        for name in (name for name, holds in _QUALIFIERS if holds(draft, aside)):
            top = draft.top(aside)
            draft.need_all(name, statement(draft, top), aside if len(aside) <= _SHORT else (aside[0], top))


def closing_reports(draft: Draft) -> None:
    """A last clause with only a comma to join it reports the rest, whatever its verb: ", counsel averred"."""
    for aside in (found for found in draft.asides[-1:] if found[-1] == draft.nodes[-1]):
        first, verb = aside[0], draft.top(aside)
        is_speech = draft.words[first] in _FILLERS or first in quoted_tokens(draft.enclosures)
        if _mark_before(draft, aside) != "," or is_speech:
            continue
        if _may_report(draft, aside):
            draft.need("attribution", statement(draft, verb), verb)
        elif draft.relations[verb] == "appos":  # ", a nurse recounted by phone" passes for a noun phrase
            for clause in (at for at in draft.below(verb, "acl") if at == verb + 1):
                if draft.listed(clause, "reporting_verbs") and draft.xpos[clause] in ("VBN", "VBD"):
                    draft.need("attribution", statement(draft, verb), clause)


def _may_report(draft: Draft, aside: list[int]) -> bool:
    verb = draft.top(aside)
    is_tensed = draft.is_finite(verb) or draft.xpos[verb] == "VBN"  # the tagger mistakes many a past
    is_clause = draft.spans[verb][0] == aside[0] and is_tensed and draft.has(verb, *SUBJECTS)
    is_linked = draft.has(verb, "cc", "mark") or draft.relations[verb] in ("acl", "advcl")
    is_state = draft.has(verb, "cop") or draft.lemmas[verb] in ("be", "have") or draft.xpos[verb] == "VBG"
    is_saying = any(draft.listed(at, "reporting_verbs") for at in aside) or draft.words[aside[-1]] == "it"
    return is_clause and not is_linked and (is_saying or not is_state)


def disownings(draft: Draft) -> None:
    """A later ", a rumour that has spread" or "; that is the union's view" makes the rest someone's claim."""
    root = draft.sentence.root
    for aside in (found for found in draft.asides if found[0] > root):
        first = draft.words[aside[0]]
        for noun in (at for at in aside[: 3 if first in ("a", "an") else 1] if draft.listed(at, "hearsay")):
            for clause in (at for at in draft.below(noun, "acl") if draft.spans[at][0] == noun + 1):
                draft.need("attribution", statement(draft, noun), clause)
        if first in ("that", "this", "so", "such") and _mark_before(draft, aside) in (";", *DASHES):
            rest = (at for at in draft.nodes if at > aside[0])
            sources = [
                at for at in rest if draft.listed(at, "reporting_verbs") or draft.listed(at, "outlooks")
            ]
            draft.need_all("attribution", root, sources[:1])


def exemptions(draft: Draft) -> None:
    """A ban "with waivers for taxis", or "though doctors are exempt", is no full ban."""
    for aside in (found for found in draft.asides if draft.words[found[0]] in _CONCEDING):
        for word in [found[-1] for found in draft.phrases("exemptions") if found[0] in aside][:1]:
            draft.need("condition", statement(draft, draft.top(aside)), word)


def unmaskings(draft: Draft) -> None:
    """A pistol, "which was a toy," or "actually a lighter", is no pistol."""
    for aside in (found for found in draft.asides if len(found) <= _LONGEST):
        top, ending = draft.top(aside), aside[-2:]
        if draft.relations[top] not in ("appos", "acl"):
            continue
        is_fake = any(draft.listed(at, "fakes") for at in ending)
        is_fake |= [draft.words[at] for at in ending] in (["not", "real"], ["not", "genuine"])
        is_revealed = not _REVEALING.isdisjoint(draft.words[aside[0] : top])
        if is_fake or (is_revealed and draft.relations[top] == "appos"):
            for noun in (draft.heads[top], *draft.nodes_before(aside[0])[-1:]):
                draft.need_all("identity", noun, aside)


def inclusions(draft: Draft) -> None:
    """A fee "including bonuses", or a toll "including the missing", is less without them."""
    for aside in draft.asides:
        if not _INCLUDING.isdisjoint(draft.words[aside[0] : aside[-1] + 1]):
            doubts = [at for at in aside if draft.listed(at, "extras") or draft.listed(at, "reckonings")]
            for figure in [at for at in draft.nodes_before(aside[0]) if draft.is_figure(at)][-1:]:
                draft.need_all("quantity", figure, doubts)


def partial_counts(draft: Draft) -> None:
    """A lead "with half the votes counted" is not the result."""
    for *_, last in draft.phrases("counting_states"):
        for start in [at for at in draft.places("with", "after") if at < last][-1:]:
            if not _VOTES.isdisjoint(draft.lemmas[start:last]) and EDGES.isdisjoint(draft.words[start:last]):
                draft.need_all("condition", statement(draft, draft.heads[start]), (start, last))


RULES = (qualifiers, closing_reports, disownings, exemptions, unmaskings, inclusions, partial_counts)
