"""Further training pairs for the small models: news sentences as `neural` compresses them."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from scipy.special import expit
from tqdm import tqdm

from compressor.cache import cache_dir
from compressor.compress import Source
from compressor.language_model.corpus import read_texts
from compressor.types import Length
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings
from summarizer.training.corpus import Item

_ARTICLES = 600
_TOKENS = range(6, 61)


def relabelled(path: Path, *, work: Path | None = None) -> list[Item]:
    """From a seeded sample of the articles. The encoder is slow, so its answers are kept in `work`."""
    teacher = Summarizer(Settings(model="neural", constraints="none", parser="spacy"))
    texts = list(dict.fromkeys(read_texts(path)))
    random.Random(0).shuffle(texts)
    saved = (work or cache_dir()) / f"relabelled-{teacher.compressor.model.signature}.json"
    saved.parent.mkdir(parents=True, exist_ok=True)
    known = json.loads(saved.read_text(encoding="utf-8")) if saved.exists() else {}

    items, documents = [], Summarizer(Settings(parser="spacy")).read_all(texts[:_ARTICLES], fit_idf([]))
    for number, document in enumerate(tqdm(documents, unit="article", disable=None)):
        pairs = zip(document.segments, document.sources, strict=True)
        sources = [s for piece, s in pairs if piece.kind == "sentence" and len(s.sentence) in _TOKENS]
        if new := [source for source in sources if _key(source) not in known]:
            known.update(zip(map(_key, new), _compressed(teacher, new), strict=True))
            saved.with_suffix(".partial").write_text(json.dumps(known), encoding="utf-8")
            saved.with_suffix(".partial").replace(saved)
        items += [
            Item(f"{number}.{at}", str(number), source, (tuple(known[_key(source)]),))
            for at, source in enumerate(sources)
        ]
    return items


def _key(source: Source) -> str:
    return " ".join(token.text for token in source.sentence.tokens)


def _compressed(teacher: Summarizer, sources: Sequence[Source]) -> list[tuple[bool, ...]]:
    """Each keeps as many tokens as the encoder expects an editor to."""
    found = []
    for source in teacher.compressor.prepare(sources):
        assert source.prediction is not None, "the teacher is a neural model"
        length = max(1, round(expit(source.prediction.keep).sum()))
        found.append(teacher.compress(source, Length(length, length, "tokens")).keep)
    return found
