"""The pretrained encoder: found by name or in a folder, and read token by token."""

import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from transformers import AutoConfig, AutoModel, AutoTokenizer

from compressor.errors import ModelError
from compressor.neural.types import Architecture
from compressor.parsing.spelling import spaced_tokens

logger = logging.getLogger(__name__)

_FILES = ["config.json", "model*.safetensors*", "tokenizer*", "special_tokens_map.json", "vocab*", "merges*"]


class Pieces(NamedTuple):
    ids: list[int]  # between the tokenizer's marks for the start and the end
    firsts: list[int]  # for each position, the index of its first piece


def find_encoder(name: str) -> Path:
    """A folder, or a model of Hugging Face. One that is already in its cache needs no network."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    if name.startswith(("/", ".", "~")):
        raise ModelError(f"the encoder's folder {folder} does not exist")
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        found = [try_to_load_from_cache(name, file) for file in ("model.safetensors", "tokenizer.json")]
        if all(isinstance(path, str) for path in found) and Path(str(found[0])).with_name(_FILES[0]).exists():
            return Path(str(found[0])).parent
        logger.info("Fetching the encoder %s from Hugging Face; this happens once", name)
        return Path(snapshot_download(name, allow_patterns=_FILES, etag_timeout=30))
    except Exception as error:  # the hub's client raises those of its HTTP library too
        raise ModelError(
            f"cannot fetch the encoder {name} from Hugging Face: {error}. "
            "Check the name and the network, or give a folder that holds it with --encoder"
        ) from error


def count_layers(name: str) -> int:
    with _reading(folder := find_encoder(name)):
        return int(AutoConfig.from_pretrained(folder).num_hidden_layers)


class Encoder(torch.nn.Module):
    def __init__(self, name: str, layers: int) -> None:
        super().__init__()
        with _reading(folder := find_encoder(name)):
            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            config = AutoConfig.from_pretrained(folder, num_hidden_layers=layers)
            config.attention_probs_dropout_prob = 0.0  # it would rule out the fast attention kernel
            self.model, loaded = AutoModel.from_pretrained(
                folder, config=config, dtype=torch.float32, use_safetensors=True, output_loading_info=True
            )
            if lacking := sorted(key for key in loaded["missing_keys"] if "pooler" not in key):
                raise ValueError(f"it lacks the weights {lacking[0]}")
            if self._tokenizer.cls_token_id is None or self._tokenizer.sep_token_id is None:
                raise ValueError("it is no encoder of BERT's kind")
            self.model.pooler = None
            self._cutter = self._tokenizer.backend_tokenizer
            self._cutter.no_truncation()
            self._cutter.no_padding()
            self._cutter.encode_special_tokens = True  # "<s>" in an article is text
            self.width: int = config.hidden_size
            self.window: int = config.max_position_embeddings - 2  # RoBERTa's positions begin at 2
        self._ids_of = lru_cache(maxsize=50_000)(self._cut)

    def fingerprint(self) -> str:
        """A digest of a sample of every weight, and of how a text is cut."""
        digest = hashlib.sha256(repr(self.pieces(["Bluepencil", "wo", "n't", "cut", "1984", "."])).encode())
        for sample in sorted(p.detach().flatten()[::997].numpy().tobytes() for p in self.model.parameters()):
            digest.update(sample)
        return digest.hexdigest()[:12]

    def pieces(self, tokens: Sequence[str]) -> Pieces:
        """Spaced as running text would be, so that raw and tokenized sentences read alike."""
        return self.pieces_of_forms(spaced_tokens(tokens))

    def pieces_of_forms(self, forms: Iterable[str]) -> Pieces:
        """A form is a token after its space, if it has one."""
        ids, firsts = [self._tokenizer.cls_token_id], [0]
        for form in forms:
            firsts.append(len(ids))
            ids += self._ids_of(form)
        return Pieces([*ids, self._tokenizer.sep_token_id], [*firsts, len(ids)])

    def _cut(self, text: str) -> list[int]:
        # One text at a time starts no threads, which a fork would lose.
        return self._cutter.encode(text, add_special_tokens=False).ids or [self._tokenizer.unk_token_id]

    def forward(self, batch: Sequence[Pieces]) -> torch.Tensor:
        """[sentence, position, width], padded. A sentence too long for the encoder is read in windows."""
        windows = [list(_windows(len(pieces.ids), self.window)) for pieces in batch]
        rows = [
            torch.tensor(pieces.ids[start : start + self.window])
            for pieces, found in zip(batch, windows, strict=True)
            for start, _ in found
        ]
        pad, device = torch.nn.utils.rnn.pad_sequence, self.model.device
        ids = pad(rows, batch_first=True, padding_value=self._tokenizer.pad_token_id).to(device)
        mask = pad([torch.ones_like(row) for row in rows], batch_first=True).to(device)
        states = iter(self.model(input_ids=ids, attention_mask=mask).last_hidden_state)
        joined = [
            torch.cat([next(states)[used] for _, used in found])[pieces.firsts]
            for pieces, found in zip(batch, windows, strict=True)
        ]
        return pad(joined, batch_first=True)


def checked_encoder(architecture: Architecture, place: str | None) -> tuple[Encoder, Architecture]:
    """`place` names a copy. The architecture comes back with the encoder's fingerprint."""
    encoder = Encoder(place or architecture.encoder, architecture.layers)
    found = replace(architecture, fingerprint=encoder.fingerprint())
    if architecture.fingerprint not in ("", found.fingerprint):
        raise ModelError(
            f"the model was trained on the encoder {architecture.encoder}, and "
            f"{place or 'what is there now'} has other weights; name a copy of it with --encoder"
        )
    return encoder, found


def _windows(size: int, window: int) -> Iterator[tuple[int, slice]]:
    """Where each window starts, and the part of it that is used. They overlap, to give that part context."""
    margin, done = window // 4, 0
    while done < size:
        start = max(0, done - margin)
        end = size if start + window >= size else start + window - margin
        yield start, slice(done - start, end - start)
        done = end


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    """Silences the library's report of the layers left out, and names the folder in any fault."""
    log: Any = transformers.utils.logging
    verbosity, had_bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    log.disable_progress_bar()
    try:
        yield
    except Exception as error:  # a damaged file can fail in any of the library's readers
        raise ModelError(
            f"cannot load the encoder in {folder}: {error}. "
            "It needs config.json, model.safetensors and the tokenizer's files"
        ) from error
    finally:
        log.set_verbosity(verbosity)
        if had_bars:
            log.enable_progress_bar()
