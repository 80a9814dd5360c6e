"""Finding spaCy's English model, fetching it, and loading it."""

import asyncio
import importlib.util
import shutil
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from compressor.cache import cached_folder
from compressor.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
VERSION = "3.8.0"
CHANNEL = "conda-forge"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
TIMEOUT_SECONDS = 300


def load_pipeline(model_dir: Path | None) -> "Language":
    folder = find(model_dir)
    config = (folder / "config.cfg").read_text(encoding="utf-8", errors="replace")
    with _torch_hidden(unless="transformer" in config):
        import spacy
    try:
        pipeline = spacy.load(folder, exclude=["ner", "senter"])
    except Exception as error:  # a damaged file can fail in any of spaCy's readers
        raise ModelError(
            f"cannot load the spaCy model in {folder}: {error}. Replace it, or delete it if it is cached"
        ) from error
    if pipeline.lang != "en" or not {"tagger", "parser", "lemmatizer"} <= set(pipeline.pipe_names):
        raise ModelError(
            f"the spaCy model in {folder} is not English with a tagger, parser and lemmatizer, like {MODEL}"
        )
    return pipeline


def find(model_dir: Path | None) -> Path:
    if model_dir is None:
        package = importlib.util.find_spec(MODEL)
        installed = package and package.origin
        model_dir = Path(installed).parent if installed else fetch()
    # A model's Python package keeps the model one folder down.
    for config in (model_dir / "config.cfg", *sorted(model_dir.glob("*/config.cfg"))):
        if config.is_file():
            return config.parent
    raise ModelError(f"{model_dir} holds no spaCy model: expected a folder with a config.cfg")


def fetch() -> Path:
    """The pinned model's folder in the cache, downloaded on first use."""
    return cached_folder(f"{MODEL}-{VERSION}", _fill)


def _fill(folder: Path) -> None:
    scratch = folder / "download"
    try:
        # In a thread of its own, since the caller may be running an event loop already.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(lambda: asyncio.run(asyncio.wait_for(_download(scratch), TIMEOUT_SECONDS))).result()
    except Exception as error:  # rattler's errors share no base class
        raise ModelError(
            f"cannot fetch {MODEL} {VERSION} from {CHANNEL}: {str(error) or 'timed out'}. Try again, "
            f"install it with `python -m spacy download {MODEL}`, or name a folder that holds it"
        ) from error
    for entry in (scratch / "package" / "site-packages" / MODEL / f"{MODEL}-{VERSION}").iterdir():
        entry.rename(folder / entry.name)
    shutil.rmtree(scratch)


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = bytes.fromhex(SHA256)
    found = await Gateway(cache_dir=scratch / "index").query(
        [CHANNEL], ["noarch"], [f"spacy-model-{MODEL} =={VERSION}"], recursive=False
    )
    urls = [record.url for records in found for record in records if record.sha256 == wanted]
    if not urls:
        raise ValueError("no package there has the pinned checksum")
    received, _ = await download_and_extract(Client(), urls[0], scratch / "package", wanted)
    if received != wanted:
        raise ValueError("the download does not have the pinned checksum")


class _TorchRefuser:
    """An import finder that refuses torch to the thread that made it."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "torch" and threading.get_ident() == self._thread:
            raise ModuleNotFoundError(name=name)


@contextmanager
def _torch_hidden(*, unless: bool) -> Iterator[None]:
    """spaCy imports torch wherever it is installed, which triples its start-up, and works without."""
    refuser = _TorchRefuser()
    if not unless:
        sys.meta_path.insert(0, refuser)
    try:
        yield
    finally:
        if not unless:
            sys.meta_path.remove(refuser)
