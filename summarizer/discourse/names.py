"""The mentions that explain a later surname, short name or set of initials."""

import re
from collections.abc import Iterator, Sequence

from compressor.constraints.draft import Need
from compressor.parsing.conversion.words import TITLES
from compressor.syntax import Sentence
from summarizer.discourse.people import Mention
from summarizer.discourse.pronouns import Place

_ACTING = ("nsubj", "nsubj:pass", "nmod:poss")
_FEWEST_INITIALS = 3
_INITIALS = re.compile(r"\b[A-Z]{3,6}\b")
_LONG_NAME = re.compile(r"\b[A-Z][a-z]+(?: (?:(?:of|for|and) )?[A-Z][a-z]+){1,6}")
_NAMING_VERBS = frozenset({"call", "name", "nickname", "dub", "know", "refer"})


def full_names(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> Iterator[Place]:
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


def telling_titles(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> Iterator[tuple[int, Need]]:
    """Where two people share a surname, only "Mr" or "President" says which one it is."""
    first_names: dict[str, set[str]] = {}
    for mention in mentions:
        first_names.setdefault(mention.person[-1], set()).add(mention.person[0])
    for mention in mentions:
        first, before = mention.tokens[0], sentences[mention.sentence].tokens[: mention.tokens[0]][-1:]
        is_titled = any(token.text.lower().rstrip(".") in TITLES for token in before)
        if is_titled and not mention.is_full and len(first_names[mention.person[-1]]) > 1:
            yield mention.sentence, ((first,), (first - 1,))


def _depth(sentence: Sentence, tokens: range) -> int:
    return min(len(sentence.ancestors[index]) for index in tokens)


def _stands_alone(sentence: Sentence, tokens: range) -> bool:
    """As a person's name does, and "the Lee report" or "in Washington" does not."""
    top = min(tokens, key=lambda index: len(sentence.ancestors[index]))
    before = (sentence.tokens[child] for child in sentence.children[top] if child < top)
    is_thing = any(token.relation == "det" or token.text.lower() == "in" for token in before)
    return sentence.tokens[top].relation not in ("compound", "amod") and not is_thing


def short_names(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """Where a name is given that later acts alone."""
    given: dict[str, Place | None] = {}
    for number, sentence in enumerate(sentences):
        for index, token in enumerate(sentence.tokens):
            if token.upos != "PROPN":
                continue
            if token.text not in given:
                given[token.text] = (number, index) if _is_given(sentence, index) else None
            elif (place := given[token.text]) and place[0] < number:
                is_alone = all(sentence.tokens[at].upos != "PROPN" for at in sentence.children[index])
                if token.text.isupper() or (token.deprel in _ACTING and is_alone):
                    given[token.text] = None
                    yield place


def _is_given(sentence: Sentence, index: int) -> bool:
    """As in "a rebel group, Zandor,", "known as Zandor", "Zandor Mining" and "the port authority (PA)"."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    if token.relation == "appos" and head.upos == "NOUN":
        return True
    if token.relation in ("xcomp", "obl") and head.lemma in _NAMING_VERBS:
        return True
    if tokens[index - 1].text in ("(", "aka"):
        return True
    return not token.text.isupper() and any(
        other.upos == "PROPN" for other in (*tokens[index - 1 : index], *tokens[index + 1 : index + 2])
    )


def spelled_out(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """A "Carrow Port Authority" before the first "CPA", with no brackets to link them."""
    names: dict[str, Place] = {}
    used = set()
    for number, sentence in enumerate(sentences):
        for found in _LONG_NAME.finditer(sentence.text):
            words = found[0].split()
            last = next((at for at, token in enumerate(sentence.tokens) if token.end >= found.end()), 0)
            for parts in (words, [word for word in words if word.istitle()]):
                initials = "".join(word[0] for word in parts).upper()
                for start in range(len(initials) - _FEWEST_INITIALS + 1):
                    names.setdefault(initials[start:], (number, last))
        for word in _INITIALS.findall(sentence.text):
            if word not in used and word in names and names[word][0] < number:
                yield names[word]
            used.add(word)
