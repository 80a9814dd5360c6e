"""The words that a later sentence refers back to, and that a summary must therefore keep.

Without them "Lee said" names a stranger, and "he" passes for whoever is left.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from compressor.compress import Source
from summarizer.discourse import groups, names, things
from summarizer.discourse.people import find_mentions
from summarizer.discourse.pronouns import Pronouns
from summarizer.discourse.roles import role_needs


def with_introductions(sources: Sequence[Source]) -> list[Source]:
    """One document's sentences, each with the words that must stay."""
    sentences = [source.sentence for source in sources]
    mentions = find_mentions(sentences)
    pronouns = Pronouns(sources, mentions)
    found: list[set[int]] = [set() for _ in sources]
    for number, index in chain(
        names.full_names(sentences, mentions),
        names.short_names(sentences),
        names.spelled_out(sentences),
        things.first_mentions(sentences),
        things.sole_mentions(sentences),
        things.ages(sentences),
        things.recent_mentions(sentences),
        groups.members_meant(sentences),
        groups.totals_meant(sentences),
        things.descriptions_meant(sentences),
        (name for at in range(len(sources)) for _, name in things.bodies_meant(sentences, at)),
        things.topics(sentences),
        things.last_clauses(sources),
        *map(pronouns.meant_before, range(1, len(sources))),
    ):
        found[number].add(index)
    is_story = len(sources) > 1  # a sentence alone comes from a context that its reader knows
    roles = [list(role_needs(sentence)) if is_story else [] for sentence in sentences]
    for number, need in names.telling_titles(sentences, mentions):
        roles[number].append(need)
    return [
        replace(source, introductions=tuple(sorted(tokens)), roles=tuple(needs))
        for source, tokens, needs in zip(sources, found, roles, strict=True)
    ]
