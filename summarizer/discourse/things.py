"""The things and events that a document takes up again."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from compressor.compress import Source
from compressor.parsing.conversion.words import TIMES, TITLES
from compressor.surface import final_stop
from compressor.syntax import Sentence, Token, has_child
from summarizer.discourse.people import has_flat_part
from summarizer.discourse.pronouns import Place, is_quoted, subject_of

DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
_DEFINITE = DEMONSTRATIVES | {"the"}
_PARTS = ("compound", "flat")
_SAYING_WHICH = frozenset({"nmod", "acl", "appos", "ccomp"})
_EMPTY_NOUNS = frozenset({"way", "thing", "lot", "people", "world", "point", "end", "number", "part"})
_BODIES = frozenset({
    "agency", "airline", "band", "bank", "business", "carmaker", "charity", "club", "company", "firm",
    "group", "maker", "organisation", "organization", "party", "retailer", "side", "team", "union",
})  # fmt: skip
_AGE = re.compile(r"(\d\d?)(-year-olds?)?")
_MOST_SENTENCES_BACK = 12
_RECENT = 4  # sentences
_LATEST_OPENING = 4  # segments; a heading, a date and a dateline may come first
_LATEST_SUBJECT = 4  # tokens


def first_mentions(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """The only earlier mention of what a sentence calls "the letters" or "those letters"."""
    for (number, index), earlier in _repeats(sentences, ignored=_PARTS):
        sentence = sentences[number]
        if len(earlier) == 1 and sentence.tokens[index].upos == "NOUN" and _points_back(sentence, index):
            at, noun = earlier[0]
            if 0 < number - at <= _MOST_SENTENCES_BACK and _is_new(sentences[at], noun):
                yield at, noun


def sole_mentions(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """The only earlier "Carrow" before "the Carrow meeting", or "a letter" before "Lee's letter"."""
    for (number, index), earlier in _repeats(sentences):
        sentence, (at, first) = sentences[number], earlier[0]
        if len(earlier) == 1 and 0 < number - at <= _MOST_SENTENCES_BACK:
            is_new = _article(sentences[at], first) in ("a", "an")
            if _names_a_thing(sentence, index) or (is_new and _is_an_owned_subject(sentence, index)):
                yield at, first


def ages(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """Where the age of "the 19-year-old" was first given."""
    given: dict[str, Place] = {}
    for number, sentence in enumerate(sentences):
        for index, token in enumerate(sentence.tokens):
            if age := _AGE.fullmatch(token.text):
                place = given.setdefault(age[1], (number, index))
                is_noun = age[2] and token.relation not in ("amod", "compound")
                if place[0] < number and is_noun and _article(sentence, index) == "the":
                    yield place


def _names_a_thing(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    is_before_noun = token.relation == "compound" and sentence.tokens[token.head].upos == "NOUN"
    return token.text.istitle() and is_before_noun and _article(sentence, token.head) == "the"


def _is_an_owned_subject(sentence: Sentence, noun: int) -> bool:
    is_owned = any(sentence.tokens[at].deprel == "nmod:poss" for at in sentence.children[noun])
    return is_owned and sentence.tokens[noun].relation == "nsubj"


def recent_mentions(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """Any "the" leans on a noun that has only just come into the story. Its plainest mention stays."""
    for (number, index), earlier in _repeats(sentences):
        sentence = sentences[number]
        is_recent = earlier[0][0] >= number - _RECENT and earlier[-1][0] < number
        if is_recent and _article(sentence, index) in _DEFINITE and not _says_which(sentence, index):
            at, noun = min(earlier, key=lambda place: len(sentences[place[0]].ancestors[place[1]]))
            shared = _modifiers(sentence, index) & _modifiers(sentences[at], noun)
            if shared or _points_back(sentence, index):
                yield at, noun


def _repeats(
    sentences: Sequence[Sentence], ignored: Container[str] = ()
) -> Iterator[tuple[Place, list[Place]]]:
    """Each later mention of a thing, with those before it. Nouns with an `ignored` relation do not count."""
    said: dict[str, list[Place]] = {}
    for number, sentence in enumerate(sentences):
        for index, token in enumerate(sentence.tokens):
            if token.upos in ("NOUN", "PROPN") and token.relation not in ignored and _is_thing(token):
                if earlier := said.setdefault(token.lemma.lower(), []):
                    yield (number, index), earlier
                earlier.append((number, index))


def descriptions_meant(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """After "ten schools, half of which closed", "those schools" may be only the half."""
    for number, (before, sentence) in enumerate(pairwise(sentences)):
        for index, token in enumerate(sentence.tokens):
            is_pointed_at = token.xpos == "NNS" and _article(sentence, index) in DEMONSTRATIVES
            if is_pointed_at and not _says_which(sentence, index):
                same = [at for at, other in enumerate(before.tokens) if other.text == token.text]
                yield from ((number, at) for noun in same[-1:] for at in _describing(before, noun))


def bodies_meant(sentences: Sequence[Sentence], number: int) -> Iterator[tuple[int, Place]]:
    """A subject such as "the party", and each name in the sentence before that it may stand for.

    With one of two names cut, the reader would take the other for certain.
    """
    sentence = sentences[number]
    noun = subject_of(sentence)
    if not number or noun is None or sentence.tokens[noun].text not in _BODIES:
        return
    before = sentences[number - 1]
    if _points_back(sentence, noun) and sentence.tokens[noun].text not in _nouns(before):
        for index, token in enumerate(before.tokens):
            if (token.upos, token.relation) == ("PROPN", "nsubj") and not has_flat_part(before, index):
                yield noun, (number - 1, index)


def belongings_meant(sentences: Sequence[Sentence], number: int) -> Iterator[tuple[int, Place]]:
    """Each "his petition", and the "a petition" in the sentence before that first tells of it."""
    if not number:
        return
    sentence, before = sentences[number], sentences[number - 1]
    new = {lemma: at for lemma, at in _nouns(before).items() if _article(before, at) in ("a", "an")}
    for lemma, noun in _nouns(sentence).items():
        is_owned = any(sentence.tokens[at].xpos == "PRP$" for at in sentence.children[noun])
        if is_owned and lemma in new and _is_thing(sentence.tokens[noun]) and not _says_which(sentence, noun):
            yield noun, (number - 1, new[lemma])


def topics(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """The nouns of the opening sentence that the story comes back to."""
    openings = (
        number
        for number, sentence in enumerate(sentences[:_LATEST_OPENING])
        if sentence.tokens and subject_of(sentence) is not None and final_stop(sentence) is not None
    )
    if (number := next(openings, None)) is None:
        return
    later = {lemma for sentence in sentences[number + 1 :] for lemma in _nouns(sentence)}
    for lemma, index in _nouns(sentences[number]).items():
        token = sentences[number].tokens[index]
        is_attribute = (token.upos, token.relation) == ("NOUN", "compound") or lemma.rstrip(".") in TITLES
        if lemma in later and _is_thing(token) and not is_attribute:
            yield number, index


def last_clauses(sources: Sequence[Source]) -> Iterator[Place]:
    """A sentence that opens with a bare "this" or "that" comments on how the one before it ends."""
    for number, source in enumerate(sources[1:]):
        opening, before = source.sentence.tokens[:_LATEST_SUBJECT], sources[number]
        subject = next((at for at, token in enumerate(opening) if token.relation == "nsubj"), None)
        if subject is None or opening[subject].xpos != "DT" or source.sentence.children[subject]:
            continue
        if opening[subject].text.lower() in DEMONSTRATIVES:
            for clause in _trailing_clauses(before.sentence)[-1:]:
                if is_quoted(source, subject) == is_quoted(before, clause):
                    yield number, clause


def _trailing_clauses(sentence: Sentence) -> list[int]:
    return [
        index
        for index, token in enumerate(sentence.tokens)
        if token.relation in ("conj", "advcl", "parataxis") and index > token.head
        if token.upos == "VERB" or has_child(sentence, index, "cop")
    ]


def _nouns(sentence: Sentence) -> dict[str, int]:
    """Where each first stands."""
    found: dict[str, int] = {}
    for index, token in enumerate(sentence.tokens):
        if token.upos in ("NOUN", "PROPN"):
            found.setdefault(token.lemma.lower(), index)
    return found


def _is_thing(token: Token) -> bool:
    lemma = token.lemma.lower()
    return lemma not in TIMES and lemma not in _EMPTY_NOUNS


def _is_new(sentence: Sentence, noun: int) -> bool:
    is_named = sentence.tokens[noun].upos == "PROPN"  # "the Tarn Museum"
    return is_named or _article(sentence, noun) != "the" or _says_which(sentence, noun)


def _points_back(sentence: Sentence, noun: int) -> bool:
    """Apart from a subject, "the opening goal" needs no earlier goal."""
    article = _article(sentence, noun)
    is_plain = sentence.tokens[noun].relation == "nsubj" or all(
        sentence.tokens[at].relation not in ("amod", "compound") for at in sentence.children[noun]
    )
    return (article in DEMONSTRATIVES or (article == "the" and is_plain)) and not _says_which(sentence, noun)


def _says_which(sentence: Sentence, noun: int) -> bool:
    return bool(_describing(sentence, noun))


def _describing(sentence: Sentence, noun: int) -> list[int]:
    return [
        at for at in sentence.children[noun] if at > noun and sentence.tokens[at].relation in _SAYING_WHICH
    ]


def _modifiers(sentence: Sentence, noun: int) -> set[str]:
    parts = (sentence.tokens[child] for child in sentence.children[noun])
    return {token.text.lower() for token in parts if token.relation in ("amod", "compound")}


def _article(sentence: Sentence, noun: int) -> str:
    parts = (sentence.tokens[child] for child in sentence.children[noun])
    return next((token.text.lower() for token in parts if token.deprel == "det"), "")
