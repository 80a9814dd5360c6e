"""The words that a later sentence refers back to, and that a summary must therefore keep.

Without them "Lee said" names a stranger, and "he" passes for whoever is left.
"""

from collections.abc import Sequence
from itertools import chain

from compressor.compress import Source
from summarizer.discourse import names, things
from summarizer.discourse.people import find_mentions
from summarizer.discourse.pronouns import Pronouns


def find_introductions(sources: Sequence[Source]) -> list[tuple[int, ...]]:
    """For each sentence, the tokens that must stay."""
    sentences = [source.sentence for source in sources]
    mentions = find_mentions(sentences)
    pronouns = Pronouns(sources, mentions)
    found: list[set[int]] = [set() for _ in sources]
    for number, index in chain(
        names.full_names(sentences, mentions),
        names.short_names(sentences),
        names.spelled_out(sentences),
        things.first_mentions(sentences),
        (name for at in range(len(sources)) for _, name in things.bodies_meant(sentences, at)),
        things.topics(sentences),
        things.last_clauses(sources),
        *map(pronouns.meant_before, range(1, len(sources))),
    ):
        found[number].add(index)
    return [tuple(sorted(tokens)) for tokens in found]
