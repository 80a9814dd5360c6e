"""Models. Each turns the evidence about a sentence into a problem for the solvers."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Protocol

from compressor.errors import ModelError, SettingError
from compressor.evidence import Evidence
from compressor.models import cl08, linear, mln, neural
from compressor.models.storage import ModelFile, is_safetensors
from compressor.problem import Problem, Terms

SHIPPED = Path(__file__).parent / "data"


class Model(Protocol):
    @property
    def signature(self) -> str: ...

    def problem(self, evidence: Evidence, terms: Terms) -> Problem: ...


_READERS: dict[str, Callable[[ModelFile], Model]] = {
    cl08.KIND: cl08.SignificanceModel.from_file,
    linear.KIND: linear.LinearModel.from_file,
    mln.KIND: mln.MarkovLogicNetwork.from_file,
}


def model_path(name: str) -> Path:
    shipped = {
        path.stem: path for path in sorted(SHIPPED.iterdir()) if path.suffix in (".npz", ".safetensors")
    }
    path = shipped.get(name) or Path(name).expanduser()
    if not path.is_file():
        raise SettingError(f"model is {name!r}; use {', '.join(shipped)} or the path of a model file")
    return path


def is_neural(name: str) -> bool:
    return is_safetensors(model_path(name))


def has_own_length(name: str) -> bool:
    """Whether the model is meant to run without a rate rule. No encoder is loaded to tell."""
    return is_neural(name) and bool(ModelFile.read(model_path(name)).header.get("own_length"))


def load_model(name: str, *, encoder: str | None = None) -> Model:
    """A shipped model by name, or a model file. It is read once a process, unless the file changes.

    `encoder` names another place for a neural model's encoder.
    """
    path = model_path(name)
    return _load(path.resolve(), path.stat().st_mtime_ns, encoder if is_safetensors(path) else None)


@cache
def _load(path: Path, _modified: int, encoder: str | None) -> Model:
    file = ModelFile.read(path)
    if file.kind not in (*_READERS, neural.KIND):
        raise ModelError(f"{path} holds a model of kind {file.kind!r}, which this release lacks; upgrade")
    try:
        if file.kind == neural.KIND:
            model = neural.NeuralModel.from_file(file, encoder)
            _ = model.network  # so that a missing encoder is found before any work is done
            return model
        return _READERS[file.kind](file)
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{path} holds a damaged model of kind {file.kind!r}: {error!r}") from error
    except SettingError as error:  # a stored formula that this release cannot read
        raise ModelError(f"{path}: {error}") from error
