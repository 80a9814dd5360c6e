"""Nouns that take up an event which was told in other words: "struck", then "the collision"."""

from collections.abc import Iterator, Sequence

from compressor.syntax import Sentence
from summarizer.discourse.pronouns import Place

# Each of the nouns may stand for any word of its line.
_FAMILIES = (
    ("collision crash accident wreck", "collide strike hit ram smash plough plow overturn derail skid"),
    ("blast explosion bombing", "explode detonate bomb blow"),
    ("shooting gunfire shootout", "shoot shot gun gunman gunshot"),
    ("blaze fire", "burn flame ablaze wildfire arson"),
    ("quake earthquake tremor", ""),
    ("killing slaying murder", "kill slay assassinate assassination homicide"),
    ("theft robbery burglary heist", "steal rob burgle thief robber burglar"),
    ("abduction kidnapping", "abduct kidnap"),
    ("protest demonstration rally", "protester demonstrator demonstrate"),
    ("walkout stoppage", "strike"),
    ("takeover acquisition purchase", "buy acquire"),
    ("lawsuit suit", "sue"),
    ("resignation", "resign quit"),
    ("allegation accusation claim", "allege accuse"),
    ("study survey poll", "research researcher report"),
    ("denial", "deny"),
    ("apology", "apologise apologize"),
)
_TELLINGS = {
    noun: frozenset(f"{nouns} {others}".split()) for nouns, others in _FAMILIES for noun in nouns.split()
}


def tellings(sentences: Sequence[Sentence], number: int, noun: int) -> Iterator[Place]:
    """The earlier words that tell of the event which this noun names."""
    words = _TELLINGS.get(sentences[number].tokens[noun].lemma.lower())
    if words is None:
        return
    for at, sentence in enumerate(sentences[: number + 1]):
        for index, token in enumerate(sentence.tokens):
            if token.lemma.lower() in words and (at, index) < (number, noun):
                yield at, index
