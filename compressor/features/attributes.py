"""Describes each token with short strings, which the templates combine into features.

Stored models depend on these strings: add attributes freely, but never change one.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from compressor.syntax import ROOT, Sentence, Token
from compressor.types import Salience

TOKEN_ATTRIBUTES = (
    *("word", "lemma", "xpos", "upos", "deprel", "closed", "case", "side", "verb", "negation", "dependents"),
    *("depth", "size", "opener", "edge", "clause", "branch", "branch_size", "phrase", "phrase_size"),
    *("head_lemma", "head_xpos", "head_deprel", "head_case", "rank", "root_lemma"),
    *("place", "first", "last", "bracketed", "capitals", "stretch", "stretch_opener", "tf", "idf", "tf_idf"),
)

_CLAUSES = frozenset({"root", "ccomp", "xcomp", "advcl", "acl", "parataxis", "csubj", "appos", "conj"})
_PHRASES = _CLAUSES | {"nsubj", "obj", "iobj", "obl", "nmod", "advmod"}
_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM"})
_NEGATIONS = frozenset({"not", "n't", "no", "never", "neither", "nor", "none", "nothing", "without"})
_PAUSES = frozenset({",", ";", ":", "-"})
_SPELLINGS = {
    **dict.fromkeys(("``", "''", "“", "”"), '"'),
    **dict.fromkeys(("`", "‘", "’"), "'"),
    **dict.fromkeys(("--", "–", "—"), "-"),
    **dict.fromkeys(("-lrb-", "-lsb-", "["), "("),
    **dict.fromkeys(("-rrb-", "-rsb-", "]"), ")"),
}
_SIZES = (1, 2, 3, 5, 8, 13, 21)


def describe(sentence: Sentence, salience: Salience) -> list[tuple[str, ...]]:
    """For each token, the values of `TOKEN_ATTRIBUTES`."""
    tokens, count = sentence.tokens, len(sentence)
    words = [_spelling(token.text) for token in tokens]
    relations = [token.relation for token in tokens]
    lemmas = [token.lemma.lower() for token in tokens]
    closed = [t.xpos if t.upos in _OPEN_CLASSES else word for t, word in zip(tokens, words, strict=True)]
    sides = ["<" if index < token.head else ">" for index, token in enumerate(tokens)]
    sizes = [_bin(len(subtree), _SIZES) for subtree in sentence.subtrees]
    cases = [
        next((words[child] for child in children if tokens[child].deprel in ("case", "mark", "cc")), "")
        for children in sentence.children
    ]
    roles = [token.deprel + side + case for token, side, case in zip(tokens, sides, cases, strict=True)]
    stretches = _stretches(sentence, words, closed)

    rows: list[tuple[str, ...]] = []
    brackets = 0
    for index, token in enumerate(tokens):
        chain, subtree = (index, *sentence.ancestors[index]), sentence.subtrees[index]
        head = index if token.head == ROOT else token.head
        branch = chain[max(0, len(chain) - 2)]
        clause = next((member for member in chain if relations[member] in _CLAUSES), branch)
        phrase = next((member for member in chain if relations[member] in _PHRASES), branch)
        dependents = {relations[child] for child in sentence.children[index]} - {"punct"}
        peers = [child for child in sentence.children[head] if tokens[child].deprel == token.deprel]
        follows_comma = "," in (words[subtree[0] - 1], words[subtree[0]])
        brackets += words[index] == "("
        rows.append((
            words[index], lemmas[index], token.xpos, token.upos, token.deprel, closed[index], cases[index],
            sides[index], lemmas[index] if token.upos in ("VERB", "AUX") else "",
            str(words[index] in _NEGATIONS), " ".join(sorted(dependents)),
            _bin(len(chain), (1, 2, 3, 4, 5, 7)), sizes[index], closed[subtree[0]],
            f"{subtree[0] == 0} {subtree[-1] >= count - 2} {follows_comma}",
            roles[clause], roles[branch], sizes[branch], roles[phrase], sizes[phrase],
            lemmas[head], tokens[head].xpos, tokens[head].deprel + sides[head], cases[head],
            f"{index != min(peers, default=index)} {index != max(peers, default=index)}",
            lemmas[sentence.root],
            str(6 * index // count), _bin(index, (0, 1, 2, 4, 8)), _bin(count - index, (1, 2, 3, 5, 9)),
            str(brackets > 0), _capitals(tokens, index), *stretches[index],
            _bin(salience.tf[index], (0, 1, 2, 4, 8)), str(round(salience.idf[index] / 1.5)),
            str(round(salience.tf_idf[index] * 6)),
        ))  # fmt: skip
        brackets -= brackets > 0 and words[index] == ")"
    return rows


def _spelling(text: str) -> str:
    lower = text.lower()
    return "0" * min(len(text), 5) if text[0].isdigit() else _SPELLINGS.get(lower) or lower.replace("’", "'")


@cache
def _bin(value: int, edges: tuple[int, ...]) -> str:
    index = bisect_left(edges, value)
    return f"≤{edges[index]}" if index < len(edges) else f">{edges[-1]}"


def _capitals(tokens: Sequence[Token], index: int) -> str:
    """Where the token stands in a run of capitalized words."""
    if not tokens[index].text[0].isupper():
        return ""
    follows = index > 0 and tokens[index - 1].text[0].isupper()
    leads = index + 1 < len(tokens) and tokens[index + 1].text[0].isupper()
    return ("only", "last", "first", "inner")[2 * leads + follows]


def _stretches(sentence: Sentence, words: Sequence[str], closed: Sequence[str]) -> list[tuple[str, str]]:
    """For each token, the run between pauses that it stands in. This holds up where the parse is wrong."""
    found: list[tuple[str, str]] = []
    for index, word in enumerate(words):
        if index == len(words) - 1 or (word in _PAUSES and sentence.tokens[index].xpos != "HYPH"):
            start = len(found)
            side = "before" if index < sentence.root else "after" if start > sentence.root else "main"
            kind = f"{side} {start == 0} {index == len(words) - 1} {_bin(index + 1 - start, (2, 4, 7, 12))}"
            found += [(kind, f"{side} {closed[start]}")] * (index + 1 - start)
    return found
