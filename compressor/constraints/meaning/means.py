"""A deed keeps the means, or the cost, by which a reader would judge it."""

from compressor.constraints.draft import Draft
from compressor.constraints.meaning.crime import is_crime

_NAME = "contrast"
_COSTS = ("cost", "expense", "price", "risk")
_INSTRUMENTAL = frozenset({"with", "on", "under", "using", "through"})
_FALSE = frozenset({"bogus", "counterfeit", "fake", "false", "falsified", "forged", "fraudulent", "stolen"})


def _ways(draft: Draft) -> list[int]:
    """Each verb of a "by doing" that follows its deed. The tagger takes a bare one for a noun."""
    clauses = (at for at in draft.labelled("advcl", "acl", "obl") if draft.words[at].endswith("ing"))
    return [at for at in clauses if draft.marker(at) == "by" and draft.heads[at] < at]


def infringements(draft: Draft) -> None:
    """That a firm "violated her privacy" is a bare slur without "by sharing her records"."""
    for way in _ways(draft):
        deed = draft.predicate_over(way)
        is_record = draft.has_object(deed, ("record", "records"))
        if draft.listed(deed, "verbs_of_infringing") and not is_record:
            draft.need("cause", deed, way)


def foul_means(draft: Draft) -> None:
    """Who won "by cheating", or came in "on a forged passport", did not simply win or come in."""
    for way in (at for at in _ways(draft) if draft.opens(at, "foul_means") or is_crime(draft, at)):
        draft.need(_NAME, draft.predicate_over(way), way)
    for sign in (at for at in draft.labelled("amod") if draft.words[at] in _FALSE):
        tool = draft.heads[sign]
        phrase = draft.heads[tool] if draft.relations[tool] == "obj" else tool
        if draft.relations[phrase] in ("obl", "advcl") and draft.first_word(phrase) in _INSTRUMENTAL:
            draft.need(_NAME, draft.heads[phrase], sign)


def costs(draft: Draft) -> None:
    """To cut crime "at the cost of liberty" is not all gain."""
    for noun in draft.places(*_COSTS, first=2):
        is_traded = draft.words[noun - 2 : noun] == ["at", "the"] and draft.has(noun, "nmod", "acl")
        if is_traded and (deed := draft.predicate_over(noun)) < noun:
            draft.need_all(_NAME, deed, draft.below(noun, "nmod", "acl")[:1])


RULES = (infringements, foul_means, costs)
