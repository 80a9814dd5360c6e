"""What the model of puzzles sees: facts about a sentence, and about each of its words."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from compressor.compress import Source
from compressor.enclosures import quoted_tokens
from compressor.syntax import ROOT, Sentence
from summarizer.briefs.concepts import CONTENT_TAGS
from summarizer.briefs.references import Reference
from summarizer.briefs.stems import stems

EVERY_SENTENCE = "sentence"  # its weight is the intercept
_CORE = ("root", "nsubj", "obj")


class Describer:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._uses: dict[str, list[int]] = defaultdict(list)  # the sentences with each stem
        for number, source in enumerate(sources):
            for stem in {stems(token.text) for token in source.sentence.tokens}:
                self._uses[stem].append(number)

    def facts(self, number: int, references: Iterable[Reference]) -> list[list[str]]:
        """Those of each word of a sentence, and last those of the sentence."""
        source = self._sources[number]
        quoted, tokens = quoted_tokens(source.enclosures), source.sentence.tokens
        found = {
            index: [*_syntax(source.sentence, index, index in quoted), *self._history(number, index)]
            for index, token in enumerate(tokens)
            if stems(token.text)
        }
        for name, index, antecedents, *_ in references:
            back = min((number - at for at, _ in antecedents), default=-1)
            found.get(index, []).extend(
                [f"needs {name}", f"needs {name} {min(back, 2)} {tokens[index].relation}"]
            )
        return [*found.values(), self._of_sentence(number)]

    def _of_sentence(self, number: int) -> list[str]:
        sentence, opening = self._sources[number].sentence, self._sources[0].sentence
        return [
            EVERY_SENTENCE,
            f"position {min(number, 6)}",
            f"lateness {number.bit_length()}",
            f"sentences {len(self._sources).bit_length()}",
            f"tokens {min(len(sentence) // 5, 8)}",
            f"tense {sentence.tokens[sentence.root].xpos}",
            f"ending {sentence.tokens[-1].text}",
            *([f"opening {min(len(opening) // 5, 6)} {min(number, 3)}"] if number else []),
        ]

    def _history(self, number: int, index: int) -> list[str]:
        """How the rest of the article uses a content word."""
        source = self._sources[number]
        token = source.sentence.tokens[index]
        if token.upos not in CONTENT_TAGS:
            return []
        uses = self._uses[stems(token.text)]
        earlier, rarity = bisect_left(uses, number), min(int(source.salience.idf[index] / 1.5), 4)
        last = "never" if not earlier else "just" if uses[earlier - 1] == number - 1 else "once"
        later, role = min((len(uses) - earlier - 1).bit_length(), 3), _role(source.sentence, index)
        found = [
            f"said {last} {token.upos} {rarity}",
            f"said {last} {token.upos} {uses[0] == 0 < number} {later}",
            f"said {last} {token.upos} {role}",
            f"later {later} {rarity}",
        ]
        if token.upos in ("NOUN", "PROPN") and token.relation not in ("compound", "flat"):
            determiner, before, after = _noun_phrase(source.sentence, index)
            found += [
                f"noun {token.lemma.lower()} {determiner}",
                f"phrase {token.xpos} {determiner} {before} {after}",
                f"phrase {token.upos} {determiner} {after} {last} {role == 'nsubj 1'}",
                f"phrase {token.upos} {determiner} {before or after} {role}",
                f"phrase {token.upos} {before} {after} {rarity} {earlier > 0}",
            ]
        return found


def _syntax(sentence: Sentence, index: int, is_quoted: bool) -> list[str]:
    token = sentence.tokens[index]
    head = "" if token.head == ROOT else sentence.tokens[token.head].upos
    return [
        "word",
        f"word {token.lemma.lower()}",
        f"word {token.text.lower()} {token.relation} {min(index, 2)}",
        f"tag {token.xpos} {is_quoted} {min(index, 2)}",
        f"role {_role(sentence, index)} {token.upos}",
        f"arc {token.deprel} {head}",
    ]


def _role(sentence: Sentence, index: int) -> str:
    relation = sentence.tokens[index].relation
    return f"{relation} {min(len(sentence.ancestors[index]), 3)}" if relation in _CORE else relation


def _noun_phrase(sentence: Sentence, noun: int) -> tuple[str, bool, bool]:
    """Its determiner, and whether words before and after the noun say which it is."""
    determiner, before, after = "", False, False
    for child in (sentence.tokens[at] for at in sentence.children[noun]):
        if child.relation == "det" or child.deprel == "nmod:poss":
            determiner = child.text.lower() if child.relation == "det" else "'s"
        elif child.relation in ("amod", "compound", "flat") or child.deprel == "nmod:desc":
            before = True
        elif child.relation in ("nmod", "acl", "appos"):
            after = True
    return determiner, before, after
