"""Sentences that only say who or what a name is, as "Ann Lee is a pilot" does, not why the story has it."""

from collections.abc import Iterator, Sequence

from compressor.syntax import Sentence
from summarizer.discourse.people import Mention
from summarizer.discourse.pronouns import Place, is_person_noun, subject_of


def portraits(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> dict[int, frozenset[Place]]:
    """Each such sentence after the opening, and the earlier mentions of its subject. A newcomer has none."""
    return {
        mention.sentence: frozenset(
            (earlier.sentence, earlier.tokens[-1])
            for earlier in mentions
            if earlier.sentence < mention.sentence and earlier.person == mention.person
        )
        for mention in mentions
        if mention.sentence and _is_portrayed(sentences[mention.sentence], mention.tokens)
    }


def newcomers(sentences: Sequence[Sentence]) -> Iterator[int]:
    """The later sentences that only say what a new name stands for: "Zandor is the state oil company"."""
    said: set[str] = set()
    for number, sentence in enumerate(sentences):
        tokens, subject = sentence.tokens, subject_of(sentence)
        if number and subject is not None and tokens[subject].upos == "PROPN":
            name = {tokens[at].text for at in sentence.subtrees[subject]}
            after = " ".join(token.text for token in tokens[len(name) : len(name) + 2])
            is_defined = after in ("is a", "is an", "is the") and tokens[sentence.root].upos == "NOUN"
            if is_defined and name.isdisjoint(said) and all(word[0].isupper() for word in name):
                yield number
        said.update(token.text for token in tokens)


def _is_portrayed(sentence: Sentence, name: range) -> bool:
    after = " ".join(token.text for token in sentence.tokens[name.stop : name.stop + 2])
    is_described = after in ("is a", "is an", "was a", "was an") and subject_of(sentence) in name
    return is_described and is_person_noun(sentence.tokens[sentence.root])
