"""The spaCy parser.

The model reads *pieces*, cut and spelled like its training data. A token is one piece or several:
"long-term" is three.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from compressor.parsing import spacy_model
from compressor.parsing.base import Parser, Span, joined_spans
from compressor.parsing.conversion import REVISION, Node, convert
from compressor.parsing.graph.model import GraphParser
from compressor.parsing.readings import Reading, readings_of
from compressor.parsing.spelling import is_inside_word, natural_spaces, plain_text, plain_tokens
from compressor.syntax import ROOT, Rival, Sentence, Token

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH_SIZE = 64
_CLITIC_NORMS = {"n't": "not", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have"}
_NEGATED_NORMS = {"ca": "can", "wo": "will", "sha": "shall"}
_WHOLE = re.compile(
    r"(?i:anti|co|de|ex|inter|mid|multi|neo|non|pan|post|pre|pro|re|semi|sub|un)-\w+|[\d.,]+m"
)
# spaCy leaves "2014,while", "sales,40" and "rupees($9m" whole, which hides a word from the parser.
_UNSPACED_MARKS = (r"(?<=\d)[,;](?=[A-Za-z]{2})", r"(?<=[a-z]{2})[,;](?=\d)", r"(?<=[a-z]{2})\((?=[$£€\d])")
_BOUND = frozenset({
    "ROOT", "nsubj", "nsubjpass", "csubj", "expl", "dobj", "dative", "pobj", "pcomp", "attr", "acomp", "oprd",
    "ccomp", "xcomp", "aux", "auxpass", "neg", "prt", "mark",
})  # fmt: skip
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
        self.pipeline = spacy_model.load_pipeline(model_dir)
        import spacy

        infixes = spacy.util.compile_infix_regex([*(self.pipeline.Defaults.infixes or ()), *_UNSPACED_MARKS])
        self.pipeline.tokenizer.infix_finditer = infixes.finditer  # type: ignore[union-attr]
        meta = self.pipeline.meta
        release = ".".join(spacy.about.__version__.split(".")[:2])
        self._graph = GraphParser.for_pipeline(self.pipeline)
        model = f"en_{meta['name']}-{meta['version']}" + (f"+{self._graph.signature}" if self._graph else "")
        self.signature = f"spacy-{release}/{model}/ud-{REVISION}"
        self._cut_word = lru_cache(maxsize=50_000)(self._tokenize)
        index = self.pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index", {})  # type: ignore[attr-defined]
        for pos in list(index):
            index[pos] = frozenset(index[pos])  # spaCy stores lists, and would scan one for each new word
        self._dictionary = frozenset(word for pos in ("noun", "adj") for word in index.get(pos, ()))

    def _parse(self, texts: Sequence[str]) -> list[Sentence]:
        return self._run(texts, [self._cut_text(text) for text in texts])

    def _parse_tokens(self, rows: Sequence[Sequence[str]]) -> list[Sentence]:
        cuts = [(joined_spans(row), self._cut_tokens(row)) for row in rows]
        return self._run([" ".join(row) for row in rows], cuts)

    def _cut_text(self, text: str) -> tuple[list[Span], list[_Piece]]:
        plain = plain_text(text)
        spans: list[Span] = []
        pieces = []
        for found in self.pipeline.tokenizer(plain):
            if found.is_space:
                continue
            start, end = found.idx, found.idx + len(found)
            if spans and spans[-1][1] == start and is_inside_word(plain, start):
                spans[-1] = (spans[-1][0], end)
            else:
                spans.append((start, end))
            pieces.append(_Piece(found.text, found.norm_, plain[end : end + 1] == " ", len(spans) - 1))
        return spans, _join_affixes(pieces)

    def _cut_tokens(self, row: Sequence[str]) -> list[_Piece]:
        words = plain_tokens(list(row))
        pieces = []
        for index, (word, space) in enumerate(zip(words, natural_spaces(row, words), strict=True)):
            norm = _CLITIC_NORMS.get(word.lower())
            if [following.lower() for following in words[index + 1 : index + 2]] == ["n't"]:
                norm = _NEGATED_NORMS.get(word.lower(), word.lower())
            if norm:
                pieces.append(_Piece(word, norm, space, index))
                continue
            pieces += [_Piece(*piece, index) for piece in self._cut_word(word)]
            pieces[-1].space_after = space
        return _join_affixes(pieces)

    def _tokenize(self, word: str) -> list[tuple[str, str, bool]]:
        found = self.pipeline.tokenizer(word)
        return [(piece.text, piece.norm_, bool(piece.whitespace_)) for piece in found if not piece.is_space]

    def _run(self, texts: Sequence[str], cuts: list[tuple[list[Span], list[_Piece]]]) -> list[Sentence]:
        batches = (cuts[first : first + _BATCH_SIZE] for first in range(0, len(cuts), _BATCH_SIZE))
        read = (found for batch in batches for found in self._read([self._doc(p) for _, p in batch]))
        sentences = []
        for text, (spans, pieces), readings in zip(texts, cuts, read, strict=True):
            nodes = _nodes(readings, pieces)
            convert(nodes, self._dictionary)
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
            sentences.append(Sentence(text, tuple(tokens), _rivals(readings, pieces)))
        return sentences

    def _read(self, docs: list["Doc"]) -> list[list[Reading]]:
        return self._graph.read(docs) if self._graph else list(map(readings_of, self.pipeline.pipe(docs)))

    def doc_of(self, text: str) -> "Doc":
        """A sentence's pieces, as the model reads them."""
        return self._doc(self._cut_text(text)[1])

    def _doc(self, pieces: list[_Piece]) -> "Doc":
        from spacy.tokens import Doc

        doc = Doc(
            self.pipeline.vocab,
            words=[_DASHES.get(piece.text, piece.text) for piece in pieces],
            spaces=[piece.space_after for piece in pieces[:-1]] + [False],
            sent_starts=_sentence_starts(pieces),
        )
        for token, piece in zip(doc, pieces, strict=True):
            if piece.text not in _DASHES:
                token.norm_ = piece.norm
        return doc


def _join_affixes(pieces: list[_Piece]) -> list[_Piece]:
    """The model reads "re-elected" and "5m" better whole."""
    joined: list[_Piece] = []
    for token, group in groupby(pieces, key=lambda piece: piece.token):
        parts = list(group)
        if parts[1:] and _WHOLE.fullmatch(word := "".join(part.text for part in parts)):
            parts = [_Piece(word, word.lower(), parts[-1].space_after, token)]
        joined += parts
    return joined


def _sentence_starts(pieces: list[_Piece]) -> list[bool | int | None]:
    """Only after a full stop may the model start afresh, as within a long quotation. None lets it."""
    starts: list[bool | int | None] = [True]
    has_stopped = False
    for previous, piece in pairwise(pieces):
        has_stopped = previous.text in (".", "!", "?") or (has_stopped and previous.text in ('"', "'", ")"))
        may_start = has_stopped and previous.space_after and not piece.text[0].islower()
        starts.append(None if may_start else False)
    return starts


def _nodes(readings: list[Reading], pieces: list[_Piece]) -> list[Node]:
    """spaCy's tree over tokens. The highest piece speaks for its token, which rules out cycles."""

    def ancestors(at: int) -> Iterator[int]:
        while readings[at].head != at:
            yield (at := readings[at].head)

    nodes, tops = [], []
    owners: dict[int, Node] = {}
    for index, group in groupby(range(len(pieces)), key=lambda at: pieces[at].token):
        part = list(group)
        top, word = part[0], "".join(readings[at].text for at in part)
        lemma = readings[top].lemma
        if part[1:]:
            # The stop of a token like "it." must not speak for the word.
            lettered = [at for at in part if any(map(str.isalnum, readings[at].text))]
            part = list(range(lettered[0], lettered[-1] + 1)) if lettered else part
            top = min(part, key=lambda at: len(list(ancestors(at))))
            lemma = "".join(readings[at].lemma if at == top else _plain(readings[at]) for at in part)
        tagged = readings[next((at for at in (top, *part) if readings[at].pos != "PUNCT"), top)]
        nodes.append(Node(index, word, lemma or word, tagged.pos, tagged.tag, readings[top].label))
        tops.append(top)
        owners |= dict.fromkeys(part, nodes[-1])
    for node, top in zip(nodes, tops, strict=True):
        node.attach(next((owners[above] for above in ancestors(top) if above in owners), None))
    return nodes


def _rivals(readings: list[Reading], pieces: list[_Piece]) -> tuple[Rival, ...]:
    """They stay in spaCy's scheme, where a preposition heads its object. The two stay or go together."""
    found = (
        Rival(piece.token, ROOT if head == at else pieces[head].token, label in _BOUND)
        for at, (reading, piece) in enumerate(zip(readings, pieces, strict=True))
        for head, label in reading.rivals
        if label != "punct"
    )
    return tuple(dict.fromkeys(rival for rival in found if rival.head != rival.dependent))


def _plain(reading: Reading) -> str:
    return reading.text if reading.pos == "PROPN" else reading.text.lower()
