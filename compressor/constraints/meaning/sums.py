"""A sum or a price keeps whose it is, what it is for and how it was reckoned."""

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.complements import is_adjunct
from compressor.constraints.narrowing import hold


def reckonings(draft: Draft) -> None:
    """A figure "before costs" or "at constant prices" is another figure without that."""
    for phrase in draft.labelled("obl", "nmod"):
        if draft.listed(phrase, "reckonings") and draft.marker(phrase) in ("before", "after", "at"):
            clause = draft.predicate_over(phrase)
            for number in filter(draft.is_figure, draft.nodes):
                if draft.clause_of(number) == clause and phrase not in draft.sentence.ancestors[number]:
                    draft.need("quantity", number, phrase)


def terms_of_prices(draft: Draft) -> None:
    """A price "on the black market" or "with a trade-in" is not the usual one."""
    for phrase in draft.phrases("price_terms"):
        if draft.marker(phrase[-1]) in ("on", "in", "with"):
            for number in [at for at in draft.nodes_before(phrase[0]) if draft.is_figure(at)][-1:]:
                draft.need_all("quantity", number, phrase)


def outlays(draft: Draft) -> None:
    """By position: to spend money "meant for schools" is no news without "on cars"."""
    for verb in draft.places("spend", "spends", "spent", "spending"):
        for money in draft.below(verb, "obj"):
            if draft.xpos[money + 1 : money + 2] in (["VBN"], ["VBD"]):
                later = (at for at in draft.places("on") if at > money)
                uses = [at for at in later if not draft.listed(draft.heads[at], "times")]
                draft.need_all("restriction", verb, uses[:1])


def purposes_of_outlays(draft: Draft) -> None:
    """That a firm invested $9m says little without "to develop a vaccine"."""
    for purpose in (at for at in draft.labelled("advcl") if draft.marker(at) == "to"):
        verb = draft.heads[purpose]
        if draft.lemmas[verb] in ("invest", "spend") and any(map(draft.has_figure, draft.below(verb, "obj"))):
            draft.attach("restriction", purpose)


def owners_of_sums(draft: Draft) -> None:
    """It is the market "for downloads" that is worth $20m, and the opening "of the film" that made $9m."""
    for index in (at for at in draft.dependents if draft.xpos[at] == "$"):
        head = draft.heads[index]
        if draft.relations[index] in ("nummod", "compound", "amod"):
            draft.need_all("restriction", index, [at for at in draft.below(head, "nmod") if at > head][:1])
            if draft.words[head + 1 : head + 2] == ["for"]:  # wherever the parser attached it
                draft.need("restriction", index, head + 1)
    for index in (at for at in draft.nodes if draft.xpos[at] == "$"):
        predicate = draft.clause_of(index)
        if draft.has(predicate, "cop") or draft.listed(predicate, "verbs_of_amounting"):
            for subject in draft.below(predicate, "nsubj"):
                hold(draft, subject, whole=True)


def sources_of_sums(draft: Draft) -> None:
    """A firm that lost $9m "on its Asian routes" may have made a profit in all."""
    for verb, *_ in draft.phrases("verbs_of_earning"):
        for amount in (at for at in draft.below(verb, "obj") if draft.xpos[at] == "$"):
            phrases = (*draft.below(verb, "obl"), *draft.below(amount, "nmod"))
            sources = [at for at in phrases if at > amount and draft.marker(at) in ("on", "from", "in", "at")]
            draft.need_all("restriction", amount, [at for at in sources if not is_adjunct(draft, at)][:1])


def kinds_of_sums(draft: Draft) -> None:
    """By position: $9m "in savings" or "in 1990 dollars" is not so much money."""
    for unit in (at for at in draft.nodes if draft.has(at, "nummod") and not draft.listed(at, "times")):
        after = _past_brackets(draft, max(unit, *draft.below(unit, "nummod")) + 1)
        is_sum = draft.xpos[unit] == "$" or draft.listed(unit, "units")
        if is_sum and draft.words[after - 1 : after + 1] == [")", "of"]:
            draft.need("quantity", unit, draft.heads[after])
        if is_sum and draft.words[after : after + 1] == ["in"]:
            kind = draft.heads[after]
            if draft.upos[kind] == "NOUN" and not draft.has(kind, "det") and not draft.listed(kind, "times"):
                draft.need("quantity", unit, kind)
    for money in draft.places("dollars", "prices", "money", first=1):
        if draft.is_year(money - 1) or draft.words[money - 2 : money] == ["today", "'s"]:
            for number in (at for at in range(money) if draft.xpos[at] == "$"):
                draft.need("quantity", number, money)


def _past_brackets(draft: Draft, index: int) -> int:
    """A sum goes on after its conversion: "$9m (£5m) in savings"."""
    closer = draft.find((")",), index) if draft.words[index : index + 1] == ["("] else None
    return index if closer is None else closer + 1


RULES = (
    reckonings,
    terms_of_prices,
    outlays,
    purposes_of_outlays,
    owners_of_sums,
    sources_of_sums,
    kinds_of_sums,
)
