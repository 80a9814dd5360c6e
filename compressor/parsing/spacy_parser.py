"""The spaCy parser.

The model reads *pieces*, cut and spelled like its training data. A token is one piece or several:
"long-term" is three.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from compressor.parsing import spacy_model
from compressor.parsing.base import Parser, Span, joined_spans
from compressor.parsing.conversion import REVISION, Node, convert
from compressor.parsing.spelling import plain_text, plain_tokens
from compressor.syntax import ROOT, Sentence, Token

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH_SIZE = 64
_CLITIC_NORMS = {"n't": "not", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have"}
_NEGATED_NORMS = {"ca": "can", "wo": "will", "sha": "shall"}
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}]+|n't|'(s|re|m|ll|ve|d)", re.IGNORECASE)
_NO_SPACE_AFTER = re.compile(r"[(\[{£€#]|[A-Z]*\$")
_DASHES = {"—": "--", "–": "-", "…": "..."}


@dataclass(slots=True)
class _Piece:
    text: str
    norm: str
    space_after: bool
    token: int


class SpacyParser(Parser):
    name = "spacy"

    def __init__(self, model_dir: Path | None = None) -> None:
        self._pipeline = spacy_model.load_pipeline(model_dir)
        import spacy

        meta = self._pipeline.meta
        release = ".".join(spacy.about.__version__.split(".")[:2])
        self.signature = f"spacy-{release}/en_{meta['name']}-{meta['version']}/ud-{REVISION}"
        index = self._pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index", {})  # type: ignore[attr-defined]
        self._common_words = frozenset(word for pos in ("noun", "adj") for word in index.get(pos, ()))

    def _parse(self, texts: Sequence[str]) -> list[Sentence]:
        return self._run(texts, [self._cut_text(text) for text in texts])

    def _parse_tokens(self, rows: Sequence[Sequence[str]]) -> list[Sentence]:
        cuts = [(joined_spans(row), self._cut_tokens(row)) for row in rows]
        return self._run([" ".join(row) for row in rows], cuts)

    def _cut_text(self, text: str) -> tuple[list[Span], list[_Piece]]:
        plain = plain_text(text)
        spans: list[Span] = []
        pieces = []
        for found in self._pipeline.tokenizer(plain):
            if found.is_space:
                continue
            start, end = found.idx, found.idx + len(found)
            if spans and spans[-1][1] == start and _is_at_inner_hyphen(plain, start):
                spans[-1] = (spans[-1][0], end)
            else:
                spans.append((start, end))
            pieces.append(_Piece(found.text, found.norm_, plain[end : end + 1] == " ", len(spans) - 1))
        return spans, pieces

    def _cut_tokens(self, row: Sequence[str]) -> list[_Piece]:
        words = plain_tokens(list(row))
        pieces = []
        for index, (word, space) in enumerate(zip(words, _natural_spaces(row, words), strict=True)):
            norm = _CLITIC_NORMS.get(word.lower())
            if [following.lower() for following in words[index + 1 : index + 2]] == ["n't"]:
                norm = _NEGATED_NORMS.get(word.lower(), word.lower())
            if norm:
                pieces.append(_Piece(word, norm, space, index))
                continue
            for found in self._pipeline.tokenizer(word):
                if not found.is_space:
                    pieces.append(_Piece(found.text, found.norm_, bool(found.whitespace_), index))
            pieces[-1].space_after = space
        return pieces

    def _run(self, texts: Sequence[str], cuts: list[tuple[list[Span], list[_Piece]]]) -> list[Sentence]:
        docs = self._pipeline.pipe((self._doc(pieces) for _, pieces in cuts), batch_size=_BATCH_SIZE)
        sentences = []
        for text, (spans, pieces), doc in zip(texts, cuts, docs, strict=True):
            nodes = _nodes(doc, pieces)
            convert(nodes, self._common_words)
            tokens = (
                Token(
                    text[start:end],
                    start,
                    end,
                    n.lemma,
                    n.upos,
                    n.xpos,
                    n.head.index if n.head else ROOT,
                    n.label,
                )
                for (start, end), n in zip(spans, nodes, strict=True)
            )
            sentences.append(Sentence(text, tuple(tokens)))
        return sentences

    def _doc(self, pieces: list[_Piece]) -> "Doc":
        from spacy.tokens import Doc

        doc = Doc(
            self._pipeline.vocab,
            words=[_DASHES.get(piece.text, piece.text) for piece in pieces],
            spaces=[piece.space_after for piece in pieces[:-1]] + [False],
            sent_starts=[True] + [False] * (len(pieces) - 1),
        )
        for token, piece in zip(doc, pieces, strict=True):
            if piece.text not in _DASHES:
                token.norm_ = piece.norm
        return doc


def _is_at_inner_hyphen(text: str, position: int) -> bool:
    return any(
        at > 0 and text[at] == "-" and text[at - 1].isalnum() and text[at + 1 : at + 2].isalnum()
        for at in (position - 1, position)
    )


def _natural_spaces(row: Sequence[str], words: list[str]) -> list[bool]:
    """Whether running text would have a space after each token, which is one of the model's features."""
    spaces = [True] * len(words)
    is_open = {'"': False, "'": False}
    for index, word in enumerate(words):
        opens, closes = bool(_NO_SPACE_AFTER.fullmatch(word)), bool(_NO_SPACE_BEFORE.fullmatch(word))
        if word in is_open:
            if row[index] == '"':
                opens = not is_open[word] and index + 1 < len(words)
            elif row[index] == "'":
                opens = not is_open[word] and not (index and words[index - 1].endswith("s"))
            else:
                opens = row[index] in ("``", "`", "“", "‘", "«")
            is_open[word], closes = opens, not opens
        elif word == "-" and 0 < index < len(words) - 1:
            opens = closes = False
        if opens:
            spaces[index] = False
        if closes and index:
            spaces[index - 1] = False
    return spaces


def _nodes(doc: "Doc", pieces: list[_Piece]) -> list[Node]:
    """spaCy's tree over tokens. The highest piece speaks for its token, which rules out cycles."""
    parts: list[list] = [[] for _ in range(pieces[-1].token + 1)]
    for found, piece in zip(doc, pieces, strict=True):
        parts[piece.token].append(found)
    tops = [min(part, key=lambda p: sum(1 for _ in p.ancestors)) if part[1:] else part[0] for part in parts]
    nodes = []
    for index, (part, top) in enumerate(zip(parts, tops, strict=True)):
        word, lemma = top.text, top.lemma_ or top.text
        if part[1:]:
            word = "".join(p.text for p in part)
            lemma = "".join(
                lemma if p.i == top.i else p.text if p.pos_ == "PROPN" else p.lower_ for p in part
            )
        tagged = top if top.pos_ != "PUNCT" else next((p for p in part if p.pos_ != "PUNCT"), top)
        nodes.append(Node(index, word, lemma, tagged.pos_, tagged.tag_, top.dep_))
    for node, top in zip(nodes, tops, strict=True):
        if top.head.i != top.i:
            node.attach(nodes[pieces[top.head.i].token])
    return nodes
