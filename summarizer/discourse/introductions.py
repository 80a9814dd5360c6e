"""The words that a later sentence refers back to, and that a summary must therefore keep.

Without them "Lee said" names a stranger, and "he" passes for whoever is left.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from compressor.compress import Source
from compressor.parsing.conversion.words import TIMES
from compressor.syntax import Sentence
from summarizer.discourse.people import Mention, find_mentions
from summarizer.discourse.pronouns import Place, Pronouns

_DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
_SAYING_WHICH = frozenset({"nmod", "acl", "appos", "ccomp"})
_MOST_SENTENCES_BACK = 2


def find_introductions(sources: Sequence[Source]) -> list[tuple[int, ...]]:
    """For each sentence, the tokens that must stay."""
    sentences = [source.sentence for source in sources]
    mentions = find_mentions(sentences)
    pronouns = Pronouns(sources, mentions)
    found: list[set[int]] = [set() for _ in sources]
    for number, index in chain(
        _full_names(sentences, mentions),
        _given_names(sentences),
        _nouns(sentences),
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
    """As in "a rebel group, Aurora," and "the port authority (PA)"."""
    given: dict[str, Place | None] = {}
    for number, sentence in enumerate(sentences):
        for index, token in enumerate(sentence.tokens):
            if token.upos != "PROPN":
                continue
            if token.text not in given:
                is_short_form = token.text.isupper() and sentence.tokens[index - 1].text == "("
                is_name = token.relation == "appos" and sentence.tokens[token.head].upos == "NOUN"
                given[token.text] = (number, index) if is_short_form or is_name else None
            elif (place := given[token.text]) and place[0] < number:
                is_alone = all(sentence.tokens[at].relation != "flat" for at in sentence.children[index])
                if token.text.isupper() or (token.relation == "nsubj" and is_alone):
                    given[token.text] = None
                    yield place


def _nouns(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """What was first mentioned just before "those letters", or before "the letters" as a subject."""
    said: dict[str, list[Place]] = {}
    for number, sentence in enumerate(sentences):
        for index, token in enumerate(sentence.tokens):
            if token.upos != "NOUN" or token.relation == "compound" or token.lemma in TIMES:
                continue
            earlier = said.setdefault(token.lemma.lower(), [])
            if len(earlier) == 1 and _points_back(sentence, index):
                at, noun = earlier[0]
                if 0 < number - at <= _MOST_SENTENCES_BACK and _is_new(sentences[at], noun):
                    yield at, noun
            earlier.append((number, index))


def _is_new(sentence: Sentence, noun: int) -> bool:
    return _article(sentence, noun) != "the" or _says_which(sentence, noun)


def _points_back(sentence: Sentence, noun: int) -> bool:
    article = _article(sentence, noun)
    is_topic = article == "the" and sentence.tokens[noun].relation == "nsubj"
    return (is_topic or article in _DEMONSTRATIVES) and not _says_which(sentence, noun)


def _says_which(sentence: Sentence, noun: int) -> bool:
    return any(at > noun and sentence.tokens[at].relation in _SAYING_WHICH for at in sentence.children[noun])


def _article(sentence: Sentence, noun: int) -> str:
    parts = (sentence.tokens[child] for child in sentence.children[noun])
    return next((token.text.lower() for token in parts if token.deprel == "det"), "")
