"""Model files: NumPy's zip format with a JSON header, and never a pickle."""

import hashlib
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from compressor.errors import ModelError

FORMAT = "bluepencil-model"
VERSION = 1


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
        contents: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8), **self.arrays}
        partial = path.with_name(path.name + ".partial")
        try:
            with partial.open("wb") as file:
                np.savez_compressed(file, **contents)
            partial.replace(path)
        except OSError as error:
            raise ModelError(f"cannot write the model to {path}: {error.strerror}") from error

    @classmethod
    def read(cls, path: Path) -> "ModelFile":
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
                arrays = dict(stored)
            header = json.loads(arrays.pop("header").tobytes())
            if header.pop("format") != FORMAT:
                raise ValueError("it has another format")
            version, kind = header.pop("version"), header.pop("kind")
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ModelError(f"{path} is not a readable Bluepencil model: {error}") from error
        if version > VERSION:
            raise ModelError(
                f"{path} has format version {version}, and this release reads {VERSION}; upgrade"
            )
        return cls(kind, header, arrays)
