"""Model files: arrays with a JSON header, in NumPy's zip format or as safetensors, and never a pickle."""

import hashlib
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from compressor.errors import ModelError
from compressor.neural import require_libraries

FORMAT = "bluepencil-model"
VERSION = 1
NEURAL = "neural"  # the one kind that is stored as safetensors


@dataclass(frozen=True)
class ModelFile:
    kind: str
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    @property
    def digest(self) -> str:
        found = hashlib.sha256(json.dumps([self.kind, self.header], sort_keys=True).encode())
        for name in sorted(self.arrays):
            found.update(self.arrays[name].tobytes())
        return found.hexdigest()[:12]

    def write(self, path: Path) -> None:
        header = json.dumps({"format": FORMAT, "version": VERSION, "kind": self.kind, **self.header})
        partial = path.with_name(path.name + ".partial")
        try:
            (_write_safetensors if self.kind == NEURAL else _write_zip)(partial, header, self.arrays)
            partial.replace(path)
        except OSError as error:
            raise ModelError(f"cannot write the model to {path}: {error.strerror}") from error

    @classmethod
    def read(cls, path: Path) -> "ModelFile":
        try:
            text, arrays = (_read_safetensors if is_safetensors(path) else _read_zip)(path)
            header = json.loads(text)
            if not isinstance(header, dict) or header.pop("format") != FORMAT:
                raise ValueError("it has another format")
            version, kind = int(header.pop("version")), str(header.pop("kind"))
        except (OSError, ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ModelError(f"{path} is not a readable Bluepencil model: {error}") from error
        if version > VERSION:
            raise ModelError(
                f"{path} has format version {version}, and this release reads {VERSION}; upgrade"
            )
        return cls(kind, header, arrays)


def is_safetensors(path: Path) -> bool:
    """Such a file opens with its table's length in eight bytes, and then the table."""
    try:
        with path.open("rb") as file:
            return file.read(10)[4:] == b'\0\0\0\0{"'
    except OSError as error:
        raise ModelError(f"cannot read the model {path}: {error.strerror}") from error


def _write_zip(path: Path, header: str, arrays: dict[str, np.ndarray]) -> None:
    contents: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8), **arrays}
    with path.open("wb") as file:
        np.savez_compressed(file, **contents)


def _read_zip(path: Path) -> tuple[bytes, dict[str, np.ndarray]]:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
        arrays = dict(stored)
    return arrays.pop("header").tobytes(), arrays


def _write_safetensors(path: Path, header: str, arrays: dict[str, np.ndarray]) -> None:
    from safetensors.numpy import save

    path.write_bytes(save({name: np.ascontiguousarray(a) for name, a in arrays.items()}, {FORMAT: header}))


def _read_safetensors(path: Path) -> tuple[bytes, dict[str, np.ndarray]]:
    require_libraries()
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, "numpy") as stored:
            if FORMAT not in (metadata := stored.metadata() or {}):
                raise ValueError("it holds other weights; an encoder's folder goes after --encoder")
            return metadata[FORMAT].encode(), {name: stored.get_tensor(name) for name in list(stored.keys())}
    except SafetensorError as error:
        raise ValueError(error) from error
