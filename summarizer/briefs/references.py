"""The words of a sentence that lean on others, and where those others are."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from compressor.compress import Source
from compressor.parsing.conversion.words import GIVEN_NAMES, word_set
from compressor.syntax import ROOT, Sentence, has_child
from summarizer.briefs.cautions import is_set_off
from summarizer.briefs.concepts import stems
from summarizer.discourse.afterthoughts import is_afterthought
from summarizer.discourse.aliases import names_meant, unnamed_speakers
from summarizer.discourse.events import tellings
from summarizer.discourse.links import SELF_EVIDENT, is_a_placing, is_a_reply, is_connective, pointed_at
from summarizer.discourse.passages import passage_of
from summarizer.discourse.people import Mention, find_mentions
from summarizer.discourse.portraits import newcomers, portraits
from summarizer.discourse.pronouns import (
    KINDS,
    Place,
    Pronouns,
    is_empty_subject,
    is_person_noun,
    is_quoted,
    subject_of,
)
from summarizer.discourse.roles import roles_of
from summarizer.discourse.scenes import scene_of
from summarizer.discourse.things import belongings_meant, bodies_meant

_NARRATOR = word_set("i me my")
_WRITERS = word_set("we us our")
_COURTESIES = word_set("Mr Mrs Ms Miss")
_SPEAKERS = _NARRATOR | _WRITERS | word_set("you your")
_INTRODUCING = word_set("a an another")
_EVENTS = word_set(
    """accident announcement arrest attack blast case cause collision crash decision explosion hearing
    incident investigation killing move operation ruling shooting trial verdict victim vote"""
)
_GROUPS = word_set("group team gang crew party")
_CLAIMS = word_set("allegation accusation claim")
# These stand for something told before in other words, wherever they are in their sentence.
_STAND_INS = word_set(
    """newspaper paper magazine station broadcaster outlet website couple pair duo trio question shot
    photo picture passage brother sister visit denial apology study survey poll"""
).union(_CLAIMS)
_MOST_SENTENCES_BACK = 5
_RARE = 5.7  # idf; readers know a commoner name, such as a country's
_DESCRIPTIONS = ("nmod", "acl", "appos", "compound", "amod", "nummod", "ccomp")


class Reference(NamedTuple):
    """If the token stays, so does one of its antecedents."""

    name: str
    token: int
    antecedents: frozenset[Place]
    is_adjacent: bool = False  # no other sentence of the brief may come between
    is_hard: bool = True  # otherwise it may go unresolved, at a cost


class References:
    def __init__(self, sources: Sequence[Source], paragraphs: Sequence[int] = ()) -> None:
        """`paragraphs` has the paragraph of each source, if there are several."""
        self._sources, self._paragraphs = sources, paragraphs or [0] * len(sources)
        self._sentences = [source.sentence for source in sources]
        self._mentions = find_mentions(self._sentences)
        self._pronouns = Pronouns(sources, self._mentions)
        self._portraits = portraits(self._sentences, self._mentions)
        self._locations = {name for sentence in self._sentences for name in _locations(sentence)}
        self._said: dict[str, list[Place]] = {}
        for number, source in enumerate(sources):
            for index, token in enumerate(source.sentence.tokens):
                if token.upos in ("NOUN", "PROPN", "VERB"):
                    self._said.setdefault(stems(token.text), []).append((number, index))

    def of(self, number: int) -> list[Reference]:
        found = list(self._names(number))
        for noun, name in bodies_meant(self._sentences, number):
            if not self._said_before(number, noun):
                found.append(Reference("description", noun, frozenset({name})))
        for noun, first in belongings_meant(self._sentences, number):
            found.append(Reference("description", noun, frozenset({first})))
        for noun, name in names_meant(self._sentences, number):
            found.append(Reference("alias", noun, frozenset({name}), is_adjacent=True))
        root = self._sentences[number].root
        if (scene := scene_of(self._sentences, number)) is not None:
            found.append(Reference("scene", root, frozenset({scene}), is_adjacent=True))
        if (passage := passage_of(self._sentences, self._paragraphs, number)) is not None:
            found.append(Reference("scene", root, frozenset({passage})))
        if is_a_reply(self._sources[number]) or is_a_placing(self._sentences[number]):
            found.append(Reference("pointer", root, self._sentence_before(number), is_adjacent=True))
        if names := self._portraits.get(number):
            found.append(Reference("name", root, names))
        for index in range(len(self._sources[number].sentence)):
            found += self._references(number, index)
        # What the article's opening leaves unexplained, the brief has not left out.
        return [reference for reference in found if number or reference.antecedents]

    def half_introductions(self) -> set[int]:
        """The sentences that bring in a party, and leave the name or the part in the story to the next."""
        found = {number for number, names in self._portraits.items() if not names}
        found.update(newcomers(self._sentences))
        return found | {0} if self._withholds_name() else found

    def _withholds_name(self) -> bool:
        """Whether the opening tells of a "he" or "she" whom the second sentence is the first to name."""
        opening = self._sentences[0]
        subject = subject_of(opening)
        is_pronoun = subject is not None and opening.tokens[subject].text.lower() in ("he", "she")
        return is_pronoun and [mention.sentence for mention in self._mentions[:1]] == [1]

    def _names(self, number: int) -> Iterator[Reference]:
        for at, mention in enumerate(self._mentions):
            if mention.sentence != number:
                continue
            first, last = mention.tokens[0], mention.tokens[-1]
            full = [m for m in self._mentions[: at + 1] if m.is_full and m.person == mention.person]
            yield Reference("full-name", last, frozenset((m.sentence, m.tokens[0]) for m in full))
            for namesake in self._namesakes(mention, self._mentions[:at]):
                yield Reference("full-name", last, namesake)
            if mention.is_full:
                yield Reference("full-name", first, frozenset({(number, last)}))
                if roles := frozenset(place for m in full for place in self._roles(m)):
                    yield Reference("role", last, roles, is_hard=False)
                is_new_subject = len(full) == 1 and subject_of(self._sentences[number]) in mention.tokens
                if is_new_subject and not roles and (meant := unnamed_speakers(self._sentences, number)):
                    yield Reference("name", last, meant)

    def _namesakes(self, mention: Mention, earlier: Sequence[Mention]) -> Iterator[frozenset[Place]]:
        """Where two share a surname, "Mrs Hale" may not be the one Hale whom the brief has named."""
        title = self._sentences[mention.sentence].tokens[: mention.tokens[0]][-1:]
        if not mention.is_full and any(token.text.rstrip(".") in _COURTESIES for token in title):
            kin = [m for m in earlier if m.is_full and m.person[-1] == mention.person[-1]]
            for name in sorted({m.person[0] for m in kin} - {mention.person[0]}):
                yield frozenset((m.sentence, m.tokens[0]) for m in kin if m.person[0] == name)

    def _full_name_ahead(self, index: int) -> frozenset[Place]:
        """A standfirst may use a surname before the story gives the name. No brief can resolve that."""
        surname = self._sentences[0].tokens[index].text
        later = (m for m in self._mentions if m.sentence and m.person[-1] == surname)
        return frozenset((m.sentence, m.tokens[0]) for m in later if m.is_full)

    def _roles(self, mention: Mention) -> Iterator[Place]:
        sentence = self._sources[mention.sentence].sentence
        return ((mention.sentence, role) for name in mention.tokens for role in roles_of(sentence, name))

    def _references(self, number: int, index: int) -> Iterator[Reference]:
        source = self._sources[number]
        sentence, token = source.sentence, source.sentence.tokens[index]
        word = token.text if token.text in ("US", "IT") else token.text.lower()
        if word in KINDS:
            if not is_empty_subject(sentence, index):
                for antecedents in self._pronouns.antecedents(number, index):
                    meant = antecedents or self._taken_back(number)
                    yield Reference("pronoun", index, meant, is_adjacent=True)
        elif is_connective(sentence, index):
            # "He won and also set a record" needs only its own first clause.
            above = (sentence.tokens[at] for at in sentence.ancestors[index])
            own = frozenset((number, clause.head) for clause in above if clause.relation == "conj")
            yield Reference("connective", index, own or self._sentence_before(number), is_adjacent=True)
        elif (noun := pointed_at(sentence, index)) is not None:
            said = frozenset(place for place in self._said_before(number, noun) if place[0] >= number - 1)
            yield Reference("pointer", index, said or self._sentence_before(number), is_adjacent=True)
        elif word == "the" and token.head != ROOT:
            yield from self._description(number, token.head)
        elif self._is_bare_name(number, index):
            said = self._said_before(number, index)
            if not said and not number:
                said = self._full_name_ahead(index)
            if said:
                yield Reference("name", index, said)
        elif word in _SPEAKERS and token.upos == "PRON" and not is_quoted(source, index):
            # Notices and advice speak to the reader, and are not the story.
            is_addressed = word == "you" and index == subject_of(sentence)
            yield Reference("speaker", index, self._narrator(word), is_hard=word in _WRITERS or is_addressed)

    def _taken_back(self, number: int) -> frozenset[Place]:
        """The "it" of "It is false" is the whole sentence before."""
        is_reply = number and is_afterthought(self._sentences[number].text, self._sentences[number - 1].text)
        return self._sentence_before(number) if is_reply else frozenset()

    def _narrator(self, word: str) -> frozenset[Place]:
        """An article that opens with "I" or "we" has a writer who may go on."""
        opening, kin = self._sources[0], _NARRATOR if word in _NARRATOR else _WRITERS
        return frozenset(
            (0, index)
            for index, token in enumerate(opening.sentence.tokens)
            if word in kin and token.text.lower() in kin and not is_quoted(opening, index)
        )

    def _is_bare_name(self, number: int, index: int) -> bool:
        """A rare name that acts or owns something, with no word to say who or what it is."""
        source = self._sources[number]
        token = source.sentence.tokens[index]
        if token.upos != "PROPN" or token.deprel not in ("nsubj", "nsubj:pass", "nmod:poss"):
            return False
        tokens, children = source.sentence.tokens, source.sentence.children[index]
        ages = [at for at in children if tokens[at].text.isdigit() and tokens[at - 1].text == ","]
        parts = {tokens[at].relation for at in children if at not in ages}  # an age does not say who
        is_unknown = source.salience.idf[index] > _RARE or token.text.lower() in GIVEN_NAMES or bool(ages)
        return is_unknown and token.text not in self._locations and parts <= {"case", "punct", "conj", "acl"}

    def _description(self, number: int, noun: int) -> Iterator[Reference]:
        """An attack must be mentioned before "the attack", unless words of its own say which."""
        sentence = self._sources[number].sentence
        token = sentence.tokens[noun]
        is_elliptical = token.upos in ("ADJ", "NUM") and token.relation == "nsubj"  # "the most recent"
        if is_elliptical and not has_child(sentence, noun, "nmod", "acl"):
            yield Reference("pointer", noun, self._sentence_before(number), is_adjacent=True)
        is_person = token.xpos in ("NN", "NNP") and token.relation == "nsubj" and is_person_noun(token)
        is_common = token.upos == "NOUN" and token.text.islower() and token.lemma.lower() not in SELF_EVIDENT
        if not is_common and not is_person:
            return
        said = self._since_introduced(self._said_before(number, noun))
        said = said or frozenset(tellings(self._sentences, number, noun))
        parts = (
            _saying_which(sentence, noun, with_names=not is_person) if number else _describing(sentence, noun)
        )
        is_subject = token.relation == "nsubj" and (noun < sentence.root or token.head == sentence.root)
        if is_subject:
            which = {place for at in parts for place in self._told_by(number, noun, at)}
        else:
            which = {(number, at) for at in parts}
        if said and self._leans_on_opening(*min(said)):
            said |= self._sentence_before(1)
        is_explained, is_stand_in = bool(said or which), token.lemma in _STAND_INS
        if not is_explained:
            named = [m for m in self._mentions if m.sentence < number and m.is_full]
            if is_person and named:  # "the striker" is whoever was named last
                said = frozenset({(named[-1].sentence, named[-1].tokens[-1])})
            else:  # "the damage" follows from the event just told; some nouns from the opening too
                said = self._sentence_before(number)
                if (not is_subject and not is_stand_in) or token.lemma in _EVENTS:
                    said |= self._sentence_before(min(number, 1))
        if is_subject:  # further back, it may well be another film or another law
            said = frozenset(place for place in said if place[0] >= number - _MOST_SENTENCES_BACK)
        is_hard = is_subject or is_explained or is_stand_in or token.deprel == "nmod:poss"
        yield Reference("description", noun, said | which, is_hard=is_hard)

    def _told_by(self, number: int, noun: int, part: int) -> frozenset[Place]:
        """Where a modifier says which. "The Carrow group" and "the group of nine" may only point back."""
        sentence = self._sentences[number]
        is_name = part < noun and sentence.tokens[part].upos == "PROPN"
        is_size = sentence.tokens[noun].lemma in _GROUPS and has_child(sentence, part, "nummod")
        earlier = self._said_before(number, part if is_name else noun)
        if earlier and (is_size or (is_name and min(earlier)[0] == number - 1)):
            return earlier
        return frozenset({(number, part)})

    def _leans_on_opening(self, number: int, noun: int) -> bool:
        """A plain "the patient" in the second sentence is the opening's "nurse", and so is a later one."""
        sentence = self._sentences[number]
        if number != 1 or sentence.tokens[noun].upos != "NOUN":
            return False
        parts = (sentence.tokens[at].text.lower() for at in sentence.children[noun])
        return "the" in parts and not _saying_which(sentence, noun, with_names=True)

    def _since_introduced(self, places: frozenset[Place]) -> frozenset[Place]:
        """After "a second film", "the film" is no longer the first."""
        introductions = (
            (at, index)
            for at, index in places
            for sentence in [self._sources[at].sentence]
            if sentence.tokens[index].relation in ("nsubj", "obj", "obl", "nmod")
            and any(sentence.tokens[child].text.lower() in _INTRODUCING for child in sentence.children[index])
        )
        last = max(introductions, default=(0, 0))
        return frozenset(place for place in places if place >= last)

    def _sentence_before(self, number: int) -> frozenset[Place]:
        return frozenset({(number - 1, self._sources[number - 1].sentence.root)} if number else ())

    def _said_before(self, number: int, noun: int) -> frozenset[Place]:
        places = self._said.get(stems(self._sources[number].sentence.tokens[noun].text), ())
        return frozenset(place for place in places if place < (number, noun))


def _describing(sentence: Sentence, noun: int) -> list[int]:
    return [
        at
        for at in sentence.children[noun]
        if sentence.tokens[at].relation in _DESCRIPTIONS
        if sentence.tokens[at].relation != "acl" or not is_set_off(sentence, at)
    ]


def _saying_which(sentence: Sentence, noun: int, *, with_names: bool) -> list[int]:
    """Of the words before a noun, only a name does."""
    parts = _describing(sentence, noun)
    if sentence.tokens[noun].lemma in _CLAIMS:  # "denied the claim on the radio" does not say which
        parts = [
            at for at in parts if sentence.tokens[sentence.subtrees[at][0]].text not in ("on", "in", "at")
        ]
    return [at for at in parts if at > noun or (with_names and sentence.tokens[at].text[0].isupper())]


def _locations(sentence: Sentence) -> Iterator[str]:
    """What something is "in" is a place, which needs no introduction."""
    for before, token in pairwise(sentence.tokens):
        is_whole = token.upos == "PROPN" and token.deprel in ("obl", "nmod")
        if is_whole and before.text.lower() == "in":
            yield token.text
