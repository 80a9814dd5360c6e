"""Finds what a pronoun stands for, by agreement and position."""

import re
from collections.abc import Iterator, Sequence

from compressor.compress import Source
from compressor.parsing.conversion.words import REPORTING, TIMES, TITLES
from compressor.syntax import Sentence, Token, has_child
from summarizer.discourse.people import Mention, has_flat_part

Place = tuple[int, int]  # a sentence and a token in it

KINDS = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her", "hers"), "she"),
    **dict.fromkeys(("they", "them", "their", "theirs"), "they"),
    **dict.fromkeys(("it", "its"), "it"),
}
_OPPOSITES = {"he": "she", "she": "he"}
_DIRECTING = frozenset({"to", "at", "against"})
_PEOPLE = """man woman boy girl child baby teen wife husband son friend victim suspect official star student
resident pilot aide witness person champion patient nurse host agent deputy uncle aunt native veteran
duke duchess actress"""
_PERSON_NOUNS = TITLES | frozenset(_PEOPLE.split())
_PERSON_ENDING = re.compile(r"..(?:[^t]er|ster|[^o]or|ist|ian|man|ee)$")


def is_person_noun(token: Token) -> bool:
    lemma = token.lemma.lower().removeprefix("co-").removeprefix("ex-")
    return lemma in _PERSON_NOUNS or bool(_PERSON_ENDING.search(lemma))


def is_quoted(source: Source, index: int) -> bool:
    return any(found.is_quotation and index in found.inside for found in source.enclosures)


def subject_of(sentence: Sentence) -> int | None:
    children = sentence.children[sentence.root]
    return next((child for child in children if sentence.tokens[child].relation == "nsubj"), None)


def is_empty_subject(sentence: Sentence, index: int) -> bool:
    """Parsers miss many an "it" that stands for nothing: "it is clear that", "it is years since"."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    if head.upos == "ADJ" and tokens[token.head - 1].text == "so":
        return False  # "it was so strong that trees fell" tells of a result
    if token.text.lower() != "it" or token.relation != "nsubj":
        return token.relation == "expl"
    if [word.text.lower() for word in tokens[index - 1 : index + 3]] == ["when", "it", "comes", "to"]:
        return True
    markers = {
        tokens[child].text
        for clause in sentence.children[token.head]
        for child in sentence.children[clause]
        if clause > token.head and tokens[child].relation == "mark"
    }
    predicate = tokens[token.head + 1] if head.lemma == "be" and markers else head
    if predicate.lemma.lower() in TIMES:
        return not markers.isdisjoint(("before", "since", "until"))
    is_reported = token.deprel == "nsubj:pass" and head.lemma in REPORTING
    return "that" in markers and (head.upos == "ADJ" or is_reported)


def _is_acted_on(sentence: Sentence, pronoun: int) -> bool:
    """As in "spoke to him", but not "took it with him", where he may be the subject."""
    token = sentence.tokens[pronoun]
    if token.relation == "obl" and sentence.tokens[token.head].upos == "VERB":
        return sentence.tokens[pronoun - 1].text in _DIRECTING
    return token.relation in ("obj", "iobj")


def _clause_of_doer(sentence: Sentence, verb: int) -> int:
    """The verb whose subject this one shares: "left" for "call" in "left and tried to call"."""
    tokens = sentence.tokens
    while tokens[verb].relation in ("conj", "xcomp") and not has_child(sentence, verb, "nsubj"):
        if tokens[verb].relation == "xcomp" and has_child(sentence, tokens[verb].head, "obj", "iobj", "obl"):
            break  # in "asked police to protect him", the police protect
        verb = tokens[verb].head
    return verb


def _is_another(sentence: Sentence, noun: int, pronoun: int) -> bool:
    """In "Lee saw him", he is not Lee; nor is he in "Lee said she heard what he heard"."""
    tokens = sentence.tokens
    if tokens[noun].relation != "nsubj":
        return False
    verb = tokens[pronoun].head
    if _is_acted_on(sentence, pronoun) and tokens[noun].head == _clause_of_doer(sentence, verb):
        return True
    opposite = _OPPOSITES.get(KINDS[tokens[pronoun].text.lower()])
    return any(
        KINDS.get(token.text.lower(), "") == opposite and token.relation == "nsubj"
        for token in tokens[noun + 1 : pronoun]
    )


class Pronouns:
    def __init__(self, sources: Sequence[Source], mentions: Sequence[Mention]) -> None:
        self._sources = sources
        self._names = {(mention.sentence, index) for mention in mentions for index in mention.tokens}

    def antecedents(self, number: int, index: int) -> list[frozenset[Place]]:
        """A brief needs one of each set, from this sentence or the one before. In doubt a set is empty."""
        kind = KINDS[self._sources[number].sentence.tokens[index].text.lower()]
        own = self._in_sentence(number, index, kind)
        if own is not None:
            return [frozenset({(number, own)})]
        found = [frozenset(self._subjects_before(number, kind))]
        if kind in ("he", "she") and number:
            # With one of two people cut, the reader would take the other for certain.
            named = [(number - 1, at) for at in self._agreeing(number - 1, kind)]
            found += [frozenset({place}) for place in named if place in self._names]
        return found

    def meant_before(self, number: int) -> Iterator[Place]:
        """The words of the sentence before that this one's "he", "she" or "they" may well stand for."""
        source, firsts = self._sources[number], dict[str, int]()
        for index, token in enumerate(source.sentence.tokens):
            if (kind := KINDS.get(token.text.lower(), "it")) != "it":
                firsts.setdefault(kind, index)
        for kind, index in firsts.items():
            is_vague = kind == "they" and (index != subject_of(source.sentence) or is_quoted(source, index))
            if is_vague or self._in_sentence(number, index, kind) is not None:
                continue
            for at in self._likely(number - 1, kind):
                # Who is named in a quotation is seldom the "he" that goes on speaking.
                if is_quoted(source, index) or not is_quoted(self._sources[number - 1], at):
                    yield number - 1, at

    def _likely(self, number: int, kind: str) -> list[int]:
        sentence = self._sources[number].sentence
        tokens, subject, agreeing = sentence.tokens, subject_of(sentence), self._agreeing(number, kind)
        kinds = {KINDS.get(token.text.lower()) for token in tokens}
        if subject in agreeing and (kind == "they" or kind in kinds):
            return [subject]
        if kind in kinds:
            return []
        if kind == "they":
            return [at for at in agreeing if tokens[at].relation in ("nsubj", "obj")]
        actors = [at for at in agreeing if tokens[at].relation == "nsubj" and tokens[at].xpos != "NNPS"]
        if subject in agreeing and _OPPOSITES[kind] not in kinds:
            return [at for at in actors if at == subject or (number, at) in self._names]
        return actors + [at for at in agreeing if has_flat_part(sentence, at)]

    def _in_sentence(self, number: int, index: int, kind: str) -> int | None:
        source = self._sources[number]
        sentence, tokens = source.sentence, source.sentence.tokens
        subject, agreeing = subject_of(sentence), self._agreeing(number, kind)
        if not is_quoted(source, index):
            agreeing = [at for at in agreeing if not is_quoted(source, at)]
        agreeing = [at for at in agreeing if not _is_another(sentence, at, index)]
        earlier = [at for at in agreeing if at < index]
        subjects = [at for at in earlier if tokens[at].relation == "nsubj"]
        if subjects:
            return subjects[-1]
        if earlier and index != subject:
            return earlier[-1]
        # "In her speech, Ada Voss said" looks ahead.
        in_clause = any(tokens[above].relation in ("ccomp", "nsubj") for above in sentence.ancestors[index])
        looks_ahead = index != subject and not in_clause and not is_quoted(source, index)
        return subject if looks_ahead and subject in agreeing else None

    def _subjects_before(self, number: int, kind: str) -> Iterator[Place]:
        """The subject of the sentence before, and what that stands for if it is the same pronoun."""
        for before in reversed(range(number)):
            sentence = self._sources[before].sentence
            subject = subject_of(sentence)
            if subject is None or subject not in self._agreeing(before, kind):
                return
            yield before, subject
            if sentence.tokens[subject].upos != "PRON":
                return

    def _agreeing(self, number: int, kind: str) -> list[int]:
        sentence = self._sources[number].sentence
        return [index for index in range(len(sentence)) if self._agrees(number, index, kind)]

    def _agrees(self, number: int, index: int, kind: str) -> bool:
        sentence = self._sources[number].sentence
        token = sentence.tokens[index]
        if token.upos == "PRON":
            return KINDS.get(token.text.lower()) == kind
        if token.upos not in ("NOUN", "PROPN") or token.relation in ("compound", "flat"):
            return False
        if token.lemma.lower() in TIMES:
            return False
        if kind == "they":
            return token.xpos.endswith("S") or has_child(sentence, index, "conj")
        if token.xpos == "NNS":
            return False
        if kind == "it":
            is_named = has_flat_part(sentence, index) and (number, index) in self._names
            return token.lemma.lower() not in _PERSON_NOUNS and not is_named
        is_bare = all(sentence.tokens[child].relation != "det" for child in sentence.children[index])
        is_lone_name = token.upos == "PROPN" and token.relation == "nsubj" and is_bare
        return (number, index) in self._names or is_person_noun(token) or is_lone_name
