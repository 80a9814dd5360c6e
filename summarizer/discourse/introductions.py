"""The words that a later sentence refers back to, and that a summary must therefore keep.

Without them "Lee said" names a stranger, and "he" passes for whoever is left.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from compressor.compress import Source
from compressor.syntax import Sentence
from summarizer.discourse import things
from summarizer.discourse.people import Mention, find_mentions
from summarizer.discourse.pronouns import Place, Pronouns

_NAMING_VERBS = frozenset({"call", "name", "nickname", "dub", "know", "refer"})


def find_introductions(sources: Sequence[Source]) -> list[tuple[int, ...]]:
    """For each sentence, the tokens that must stay."""
    sentences = [source.sentence for source in sources]
    mentions = find_mentions(sentences)
    pronouns = Pronouns(sources, mentions)
    found: list[set[int]] = [set() for _ in sources]
    for number, index in chain(
        _full_names(sentences, mentions),
        _given_names(sentences),
        things.first_mentions(sentences),
        things.topics(sentences),
        things.last_clauses(sources),
        *map(pronouns.meant_before, range(1, len(sources))),
    ):
        found[number].add(index)
    return [tuple(sorted(tokens)) for tokens in found]


def _full_names(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> Iterator[Place]:
    """Of the full mentions before the first use of a part alone, the one nearest its sentence's root."""
    full: dict[tuple[str, ...], list[Mention]] = {}
    settled = set()
    for mention in mentions:
        if mention.is_full:
            full.setdefault(mention.person, []).append(mention)
        elif mention.person not in settled and _stands_alone(sentences[mention.sentence], mention.tokens):
            settled.add(mention.person)
            best = min(full[mention.person], key=lambda m: _depth(sentences[m.sentence], m.tokens))
            if best.sentence < mention.sentence:
                yield from ((best.sentence, best.tokens[0]), (best.sentence, best.tokens[-1]))


def _depth(sentence: Sentence, tokens: range) -> int:
    return min(len(sentence.ancestors[index]) for index in tokens)


def _stands_alone(sentence: Sentence, tokens: range) -> bool:
    """As a person's name does, and "the Lee report" or "in Washington" does not."""
    top = min(tokens, key=lambda index: len(sentence.ancestors[index]))
    before = (sentence.tokens[child] for child in sentence.children[top] if child < top)
    is_thing = any(token.relation == "det" or token.text.lower() == "in" for token in before)
    return sentence.tokens[top].relation not in ("compound", "amod") and not is_thing


def _given_names(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """As in "a rebel group, Zandor,", "known as Zandor" and "the port authority (PA)"."""
    given: dict[str, Place | None] = {}
    for number, sentence in enumerate(sentences):
        for index, token in enumerate(sentence.tokens):
            if token.upos != "PROPN":
                continue
            if token.text not in given:
                is_short_form = token.text.isupper() and sentence.tokens[index - 1].text == "("
                head = sentence.tokens[token.head]
                is_name = token.relation == "appos" and head.upos == "NOUN"
                is_name |= token.relation in ("xcomp", "obl") and head.lemma in _NAMING_VERBS
                given[token.text] = (number, index) if is_short_form or is_name else None
            elif (place := given[token.text]) and place[0] < number:
                is_alone = all(sentence.tokens[at].relation != "flat" for at in sentence.children[index])
                if token.text.isupper() or (token.relation == "nsubj" and is_alone):
                    given[token.text] = None
                    yield place
