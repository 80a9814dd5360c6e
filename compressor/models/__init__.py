"""Models. Each turns the evidence about a sentence into a problem for the solvers."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Protocol

from compressor.errors import ModelError, SettingError
from compressor.evidence import Evidence
from compressor.models import cl08, linear, mln
from compressor.models.storage import ModelFile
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
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.npz"))}
    path = shipped.get(name) or Path(name).expanduser()
    if not path.is_file():
        raise SettingError(f"model is {name!r}; use {', '.join(shipped)} or the path of a model file")
    return path


def load_model(name: str) -> Model:
    """A shipped model by name, or a model file. It is read once a process, unless the file changes."""
    path = model_path(name)
    return _load(path.resolve(), path.stat().st_mtime_ns)


@cache
def _load(path: Path, _modified: int) -> Model:
    file = ModelFile.read(path)
    if file.kind not in _READERS:
        raise ModelError(f"{path} holds a model of kind {file.kind!r}, which this release lacks; upgrade")
    try:
        return _READERS[file.kind](file)
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{path} holds a damaged model of kind {file.kind!r}: {error!r}") from error
    except SettingError as error:  # a stored formula that this release cannot read
        raise ModelError(f"{path}: {error}") from error
