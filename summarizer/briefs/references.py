"""The words of a sentence that lean on others, and where those others are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from compressor.compress import Source
from compressor.parsing.conversion.words import TIMES, TITLES
from compressor.syntax import ROOT
from summarizer.briefs.concepts import stems
from summarizer.briefs.people import find_mentions

Place = tuple[int, int]  # a sentence and a token in it


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PRONOUNS = {
    **dict.fromkeys(_words("he him his"), "he"),
    **dict.fromkeys(_words("she her hers"), "she"),
    **dict.fromkeys(_words("they them their theirs"), "they"),
    **dict.fromkeys(_words("it its"), "it"),
}
_SPEAKERS = _words("i me my we us our you your")
_CONNECTIVES = _words(
    """also however meanwhile moreover furthermore nevertheless nonetheless therefore thus consequently
    additionally likewise similarly separately conversely besides hence accordingly afterward afterwards"""
)
_OPENING_CONNECTIVES = _words(
    """but and or nor so yet still then instead plus indeed otherwise later earlier finally next second third
    elsewhere again rather though example instance addition contrast result meantime here both neither"""
)
_POINTERS = _words("this that these those such another other others same latter similar")
_PERSON_NOUNS = TITLES | _words(
    """man woman boy girl child baby teen wife husband son friend victim suspect official star student
    resident pilot judge coach aide witness person couple champion patient nurse host agent deputy uncle aunt"""
)
_PERSON_ENDING = re.compile(r".{3}(?:er|or|ist|ian|man|ee)$")
_SELF_EVIDENT = TIMES | _words(
    "world government police public internet sun moon earth past future air ground"
)
_DESCRIPTIONS = ("nmod", "acl", "appos", "compound", "amod", "nummod", "ccomp")


class Reference(NamedTuple):
    """If the token stays, so does one of its antecedents."""

    name: str
    token: int
    antecedents: frozenset[Place]
    is_adjacent: bool = False  # no other sentence of the brief may come between
    is_hard: bool = True  # otherwise it may go unresolved, at a cost


class References:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._mentions = find_mentions([source.sentence for source in sources])
        self._people = {(m.sentence, index) for m in self._mentions for index in m.tokens}
        self._nouns: dict[str, list[Place]] = {}
        for number, source in enumerate(sources):
            for index, token in enumerate(source.sentence.tokens):
                if token.upos in ("NOUN", "PROPN", "VERB"):
                    self._nouns.setdefault(stems(token.text), []).append((number, index))

    def of(self, number: int) -> list[Reference]:
        found = [*self._names(number)]
        for index in range(len(self._sources[number].sentence)):
            reference = self._reference(number, index)
            # What the article's opening leaves unexplained, the brief has not left out.
            if reference and (number or reference.antecedents):
                found.append(reference)
        return found

    def _names(self, number: int) -> Iterator[Reference]:
        for at, mention in enumerate(self._mentions):
            if mention.sentence != number:
                continue
            first, last = mention.tokens[0], mention.tokens[-1]
            full = (m for m in self._mentions[: at + 1] if m.is_full and m.person == mention.person)
            yield Reference("full-name", last, frozenset((m.sentence, m.tokens[0]) for m in full))
            if mention.is_full:
                yield Reference("full-name", first, frozenset({(number, last)}))

    def _reference(self, number: int, index: int) -> Reference | None:
        source = self._sources[number]
        token = source.sentence.tokens[index]
        word = token.text if token.text in ("US", "IT") else token.text.lower()
        if word in _PRONOUNS and not self._is_dummy(number, index):
            return Reference("pronoun", index, frozenset(self._antecedents(number, index)), is_adjacent=True)
        if word in _CONNECTIVES or (word in _OPENING_CONNECTIVES and self._opens(number, index)):
            if word in _CONNECTIVES and (clause := self._earlier_clause(number, index)) is not None:
                return Reference("connective", index, frozenset({(number, clause)}))
            return Reference("connective", index, self._sentence_before(number), is_adjacent=True)
        if word in _POINTERS and token.upos in ("DET", "PRON", "ADJ", "NOUN"):
            return self._pointer(number, index)
        if word == "the" and token.head != ROOT:
            return self._description(number, token.head)
        if word in _SPEAKERS and token.upos == "PRON" and not is_quoted(source, index):
            return Reference("speaker", index, frozenset(), is_hard=False)
        return None

    def _opens(self, number: int, index: int) -> bool:
        sentence = self._sources[number].sentence
        token = sentence.tokens[index]
        before = [t for t in sentence.tokens[:index] if t.text.isalnum()]
        if token.upos == "NOUN":  # "For example", "As a result"
            is_bare = all(
                child <= index + 1 and sentence.tokens[child].relation != "nmod"
                for child in sentence.children[index]
            )
            return is_bare and bool(before) and all(t.upos in ("ADP", "DET") for t in before)
        return (
            not before
            and token.relation not in ("amod", "compound", "det", "flat")
            and (token.head == ROOT or sentence.tokens[token.head].text.lower() not in TIMES)
        )

    def _earlier_clause(self, number: int, index: int) -> int | None:
        """As in "he won and also set a record"."""
        sentence = self._sources[number].sentence
        conjuncts = (
            above for above in sentence.ancestors[index] if sentence.tokens[above].relation == "conj"
        )
        return next((sentence.tokens[conjunct].head for conjunct in conjuncts), None)

    def _sentence_before(self, number: int) -> frozenset[Place]:
        return frozenset({(number - 1, self._sources[number - 1].sentence.root)} if number else ())

    def _pointer(self, number: int, index: int) -> Reference | None:
        sentence = self._sources[number].sentence
        token = sentence.tokens[index]
        is_modifier = token.relation in ("det", "amod") and token.head != ROOT
        noun = token.head if is_modifier else index
        if token.xpos in ("WDT", "IN") or (
            token.text.lower() == "this" and sentence.tokens[noun].lemma.lower() in TIMES
        ):
            return None
        if not is_modifier and any(
            child > index and sentence.tokens[child].relation in ("acl", "nmod", "fixed")
            for child in sentence.children[index]
        ):
            return None  # "those who", "such as"
        if token.text.lower() not in ("this", "that", "these", "those") and index > sentence.root:
            return None  # what it contrasts with is most likely in this sentence
        if token.relation in ("case", "mark"):
            return None
        named = {place for place in self._said_before(number, noun) if place[0] >= number - 1}
        return Reference(
            "pointer", index, frozenset(named) or self._sentence_before(number), is_adjacent=True
        )

    def _description(self, number: int, noun: int) -> Reference | None:
        """ "The attack" wants an attack mentioned before it, or words of its own that say which."""
        sentence = self._sources[number].sentence
        token = sentence.tokens[noun]
        if token.upos != "NOUN" or token.lemma.lower() in _SELF_EVIDENT or token.text[0].isupper():
            return None
        said = self._said_before(number, noun)
        own = {
            (number, child)
            for child in sentence.children[noun]
            if sentence.tokens[child].relation in _DESCRIPTIONS
            if child > noun or sentence.tokens[child].text[0].isupper() or not (said or number)
        }
        is_subject = token.relation == "nsubj" and noun < sentence.root
        if not said and not own:  # "the victim" follows from an event that the opening tells
            said = self._sentence_before(number) | self._sentence_before(min(number, 1))
        return Reference("description", noun, frozenset(said | own), is_hard=is_subject)

    def _said_before(self, number: int, noun: int) -> frozenset[Place]:
        places = self._nouns.get(stems(self._sources[number].sentence.tokens[noun].text), ())
        return frozenset(place for place in places if place < (number, noun))

    def _is_dummy(self, number: int, index: int) -> bool:
        """As in "it is hard to say"."""
        tokens = self._sources[number].sentence.tokens
        return tokens[index].relation == "expl"

    def _antecedents(self, number: int, index: int) -> Iterable[Place]:
        source = self._sources[number]
        sentence = source.sentence
        token = sentence.tokens[index]
        kind = _PRONOUNS[token.text.lower()]
        subject = self._subject(number)
        earlier = [at for at in self._agreeing(number, kind) if at < index]
        if not is_quoted(source, index):
            earlier = [at for at in earlier if not is_quoted(source, at)]
        if index == subject:  # only a name in an opening clause can come before it
            earlier = [at for at in earlier if sentence.tokens[at].relation == "nsubj"]
        if earlier:
            subjects = [at for at in earlier if sentence.tokens[at].relation == "nsubj"]
            return [(number, (subjects or earlier)[-1])]
        if (
            token.deprel == "nmod:poss"
            and subject in self._agreeing(number, kind)
            and not is_quoted(source, index)
        ):
            if (
                subject is not None
                and subject != token.head
                and not any(
                    sentence.tokens[above].relation in ("ccomp", "nsubj")
                    for above in sentence.ancestors[index]
                )
            ):
                return [(number, subject)]  # "In her speech, Ada Voss said"
        return self._subjects_before(number, kind)

    def _subjects_before(self, number: int, kind: str) -> Iterator[Place]:
        """The subject of the sentence before, and what that stands for if it is the same pronoun."""
        for before in reversed(range(number)):
            subject, agreeing = self._subject(before), self._agreeing(before, kind)
            if subject is None or subject not in agreeing:
                return
            yield before, subject
            if self._sources[before].sentence.tokens[subject].upos != "PRON":
                return

    def _subject(self, number: int) -> int | None:
        sentence = self._sources[number].sentence
        return next(
            (c for c in sentence.children[sentence.root] if sentence.tokens[c].relation == "nsubj"), None
        )

    def _agreeing(self, number: int, kind: str) -> list[int]:
        sentence = self._sources[number].sentence
        found = []
        for index, token in enumerate(sentence.tokens):
            if token.upos == "PRON":
                agrees = _PRONOUNS.get(token.text.lower()) == kind
            elif token.upos not in ("NOUN", "PROPN") or token.relation in ("compound", "flat"):
                continue
            elif kind == "they":
                agrees = token.xpos.endswith("S") or any(
                    sentence.tokens[child].relation == "conj" for child in sentence.children[index]
                )
            elif token.xpos == "NNS" or token.lemma.lower() in TIMES:
                continue
            elif kind == "it":
                agrees = token.lemma.lower() not in _PERSON_NOUNS
            else:
                lemma = token.lemma.lower()
                agrees = (number, index) in self._people or lemma in _PERSON_NOUNS
                agrees |= bool(_PERSON_ENDING.search(lemma)) or (token.upos, token.relation) == (
                    "PROPN",
                    "nsubj",
                )
            if agrees:
                found.append(index)
        return found


def is_quoted(source: Source, index: int) -> bool:
    return any(found.is_quotation and index in found.inside for found in source.enclosures)
