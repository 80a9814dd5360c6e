"""Subjects that stand for a name, as "the winger" and "the Dutch brewer" do."""

from collections.abc import Iterator, Sequence

from compressor.parsing.conversion.words import REPORTING
from compressor.syntax import Sentence, Token, has_child
from summarizer.discourse.pronouns import Place, is_person_noun, subject_of

# Those that `is_person_noun` cannot tell by their endings.
_PEOPLE = frozenset({
    "architect", "athlete", "back", "boss", "center", "centre", "chef", "chief", "coach", "forward", "guard",
    "lock", "model", "poet", "prop", "seed", "wing",
})  # fmt: skip
_NATIONAL_ENDINGS = ("an", "ese", "ine", "i", "lander")
_NATIONALS = frozenset({
    "Briton", "Croat", "Czech", "Dane", "Finn", "Greek", "Pole", "Scot", "Serb", "Slovak", "Spaniard",
    "Swede", "Swiss", "Turk",
})  # fmt: skip
_PARTICIPANTS = ("nsubj", "nsubj:pass", "obj", "obl:agent")


def names_meant(sentences: Sequence[Sentence], number: int) -> Iterator[tuple[int, Place]]:
    """Such a subject, and each name that the sentence before brings into the story.

    Without that name, the reader would take the subject for someone named earlier.
    """
    sentence = sentences[number]
    noun = subject_of(sentence)
    if number < 2 or noun is None or not _is_alias(sentence, noun):
        return
    known = {token.text for earlier in sentences[: number - 1] for token in earlier.tokens}
    before = sentences[number - 1]
    for index, token in enumerate(before.tokens):
        if token.upos == "PROPN" and token.deprel in _PARTICIPANTS and not _is_alias(before, index):
            rest = (at for at in before.children[index] if before.tokens[at].relation == "flat")
            if before.tokens[max(rest, default=index)].text not in known:
                yield noun, (number - 1, index)


def unnamed_speakers(sentences: Sequence[Sentence], number: int) -> frozenset[Place]:
    """Whom a new name may stand for: the speaker in "a minister said", in the sentence before."""
    if not number:
        return frozenset()
    before = sentences[number - 1]
    return frozenset(
        (number - 1, index)
        for index, token in enumerate(before.tokens)
        if token.relation == "nsubj" and before.tokens[token.head].lemma in REPORTING
        if token.xpos == "NN" and _is_person(token) and not has_child(before, index, "appos")
    )


def _is_person(token: Token) -> bool:
    return is_person_noun(token) or token.lemma.lower() in _PEOPLE


def _is_alias(sentence: Sentence, noun: int) -> bool:
    token, parts = sentence.tokens[noun], [sentence.tokens[at] for at in sentence.children[noun]]
    if token.xpos not in ("NN", "NNP", "JJ") or not any(part.text.lower() == "the" for part in parts):
        return False
    if any(part.relation in ("flat", "appos", "nmod") for part in parts):
        return False
    if token.text.istitle():  # "the unseeded Swede", but not "the Treasury" or "the Home Office"
        return token.text.endswith(_NATIONAL_ENDINGS) or token.text in _NATIONALS
    is_national = any(part.relation == "amod" and part.text.istitle() for part in parts)
    return is_national or _is_person(token)
