"""The words that show a sentence to lean on the one before: "but", "this", "another"."""

import re

from compressor.compress import Source
from compressor.parsing.conversion.words import REPORTING, TIMES, word_set
from compressor.syntax import ROOT, Sentence
from summarizer.discourse.things import DEMONSTRATIVES

_CONNECTIVES = word_set(
    """also however meanwhile moreover furthermore nevertheless nonetheless therefore thus consequently
    additionally likewise similarly separately conversely hence accordingly afterward afterwards"""
)
_OPENING_CONNECTIVES = word_set(
    """but and or nor so yet still then instead plus indeed otherwise later earlier finally next first second
    third elsewhere again rather besides here example instance addition contrast result meantime fact hand
    start response reply return turn"""
)
_LINKING_OPENING = re.compile(
    r"(?:If (?:so|not)|Even (?:so|then)|What(?:'s|’s| is) more|Worse(?: still)?|Better (?:yet|still)"
    r"|There|Inside|Outside|Nearby|Upstairs|Downstairs|To be sure|Either way|In any case|As such"
    r"|Since then|(?:\w+ ){1,4}(?:later|earlier|afterwards?|before)),"
    r"|(?:(?:But|And|Though|Just) not|Not) (?:before|without|because|if|when)\b"
    r"|At (?:issue|stake) (?:is|was|are|were)\b"
)
_SPECIMENS = word_set("example reason result answer catch problem definition point")
_CLOSING_CONNECTIVES = word_set("too well either though instead")
_LINKS = frozenset({("for", "example"), ("for", "instance"), ("after", "all")})
_COMPLETE_PAIRS = frozenset(
    {("also", "known"), ("also", "called"), ("also", "spelled"), ("instead", "of"), ("rather", "than")}
)
_COMPARISONS = word_set("such another other others same latter similar both neither remaining")
_PARTS = word_set("one two three some many most all each none several first second last rest")
_PAIRED = word_set("side party house chamber parent hand arm leg foot eye end direction way sex time")
_PLACING = word_set("be come finish rank place")
_PLACES = word_set("second third fourth fifth sixth seventh eighth ninth tenth next last")
SELF_EVIDENT = TIMES | word_set(
    "world government police public internet sun moon earth past future air ground"
)


def is_a_reply(source: Source) -> bool:
    """As '"Twice a week," she said' is, to a question in the sentence before."""
    tokens, root = source.sentence.tokens, source.sentence.root
    if tokens[root].lemma not in REPORTING or not any(found.is_quotation for found in source.enclosures):
        return False
    return sum(token.upos in ("VERB", "AUX") for token in tokens) == 1


def is_connective(sentence: Sentence, index: int) -> bool:
    tokens = sentence.tokens
    token, word = tokens[index], tokens[index].text.lower()
    following = tokens[index + 1].text if index + 1 < len(tokens) else "."
    if (word, following) in _COMPLETE_PAIRS:
        return False
    if word in _CONNECTIVES or (not index and token.relation == "mark" and token.head == sentence.root):
        return True
    if index == sentence.root and _LINKING_OPENING.match(sentence.text):
        return True
    if word in _SPECIMENS and following == ":":  # "The latest example:"
        return True
    if not index and (
        (word, following) == ("speaking", "of") or (word == "which" and "?" not in sentence.text)
    ):
        return True
    if word == "time" and [before.text.lower() for before in tokens[index - 2 : index]] == ["at", "the"]:
        return not any(child > index and tokens[child].upos != "PUNCT" for child in sentence.children[index])
    if (
        word in _CLOSING_CONNECTIVES
        and following in ",."
        and (word != "well" or tokens[index - 1].text == "as")
    ):
        return True
    if (tokens[index - 1].text.lower(), word) in _LINKS and following == ",":
        return True
    if word not in _OPENING_CONNECTIVES:
        return False
    before = [earlier for earlier in tokens[:index] if earlier.text.isalnum()]
    if token.upos == "NOUN":  # "For example," or "As a result,"
        return following == "," and 0 < len(before) <= 3 and before[0].upos == "ADP"
    is_dated = token.head != ROOT and tokens[token.head].text.lower() in TIMES  # "Earlier this week"
    return not before and not is_dated and token.relation not in ("amod", "compound", "det", "flat")


def pointed_at(sentence: Sentence, index: int) -> int | None:
    """The noun that "this" or "another" goes with, or the word itself if it stands alone."""
    tokens = sentence.tokens
    token, word = tokens[index], tokens[index].text.lower()
    if (
        word in ("both", "such")
        and tokens[index + 1 :]
        and tokens[index + 1].upos in ("AUX", "VERB", "PUNCT")
    ):
        return index if all(before.relation != "nsubj" for before in tokens[:index]) else None  # "Both are"
    if word == "so" and tokens[index - 1].lemma == "do" and tokens[index - 1].upos == "VERB":
        return None if any(before.upos == "VERB" for before in tokens[: index - 1]) else index
    if token.upos == "NUM" and index and tokens[index - 1].text.lower() == "all":  # "does all three"
        is_named = any(
            after.upos in ("NOUN", "PROPN", "ADJ") or after.text == "of"
            for after in tokens[index + 1 : index + 2]
        )
        if not is_named and token.relation != "nummod":
            return index
    # After the verb, what a comparison refers to is most likely in the same sentence.
    is_comparison = word in _COMPARISONS and index < sentence.root
    if word in ("other", "others") and tokens[index - 1].text in ("and", "or"):
        phrase = token.head if token.relation == "amod" else index
        is_comparison &= tokens[phrase].relation != "conj"  # "cod and other fish"
    if word == "similar" and token.relation == "amod":
        is_comparison = all(after.text not in ("to", "as") for after in tokens[index:])
    if word in ("both", "same") and not is_comparison:
        is_comparison = _is_unexplained(sentence, index)
    is_before_noun = token.head == index + 1 and tokens[token.head].xpos == "NNS"
    is_before_noun |= token.head == index + 2 and tokens[index + 1].text in ("a", "an")
    is_before_noun |= tokens[index - 1].text.lower() == "no"  # "no such power"
    if word == "such" and is_before_noun:
        is_comparison = all(after.text != "as" for after in tokens[index:])  # "such towns as Leeds"
    is_part = (
        (word in _PARTS or token.upos == "NUM") and token.relation == "nsubj" and token.head == sentence.root
    )
    if word not in DEMONSTRATIVES and not is_comparison and not is_part:
        return None
    if token.xpos in ("WDT", "IN") or token.relation in ("case", "mark", "cc", "advmod"):
        return None
    if token.relation in ("det", "amod"):
        is_here_and_now = word == "this" and tokens[token.head].lemma.lower() in SELF_EVIDENT
        is_here_and_now |= (word, tokens[token.head].text) == ("these", "days")
        after = tokens[token.head + 1 : token.head + 2]
        is_defined = word in ("that", "those") and any(
            at.xpos.startswith("W") for at in after
        )  # "that day when"
        return None if is_here_and_now or is_defined else token.head
    is_described = any(
        at > index and tokens[at].relation in ("acl", "nmod") for at in sentence.children[index]
    )
    return None if is_described else index  # "those who stayed"


def _is_unexplained(sentence: Sentence, index: int) -> bool:
    """Whether "both hospitals" or "the same case" has nothing in its own sentence to go by."""
    tokens, noun = sentence.tokens, sentence.tokens[index].head
    if tokens[index].relation not in ("det", "amod") or tokens[noun].lemma in _PAIRED:
        return False
    is_explained = any(after.text in ("as", "and", ":", "--", "—") for after in tokens[noun:])
    is_explained |= any(at > noun and tokens[at].upos != "PUNCT" for at in sentence.children[noun])
    is_explained |= any(before.relation == "conj" for before in tokens[:index])
    return not is_explained and all(before.lemma != tokens[noun].lemma for before in tokens[:index])


def is_a_placing(sentence: Sentence) -> bool:
    """As "Leeds was fourth" is, in a ranking that the sentence before names."""
    tokens, root = sentence.tokens, sentence.root
    place = root + 1 if tokens[root].lemma in _PLACING else root
    if place + 1 >= len(tokens) or tokens[place].text not in _PLACES:
        return False
    return tokens[place + 1].text in (".", ",", "with", "and", "behind") and tokens[place - 1].upos != "DET"
