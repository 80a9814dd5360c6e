"""Finding Stanza's English model, downloading it, and loading it."""

import hashlib
import importlib.util
import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from compressor.cache import cache_dir, cached_folder
from compressor.errors import ModelError

if TYPE_CHECKING:
    from stanza import Pipeline

PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
INDEX_TIMEOUT_SECONDS = 30


def find_installed(model_dir: Path | None) -> Path | None:
    """The folder with a whole English model: `model_dir` if given, else Stanza's own or our cache."""
    version = _resources_version()
    if version is None:
        return None
    if model_dir:
        return model_dir if _is_whole(model_dir) else None
    own = os.environ.get("STANZA_RESOURCES_DIR") or (
        platformdirs.user_cache_path("stanza", "StanfordNLP", version) / "resources"
    )
    return next(filter(_is_whole, (Path(own), cache_dir() / f"stanza-en-{version}")), None)


def load_pipeline(model_dir: Path | None) -> tuple["Pipeline", str]:
    """The pipeline, and a name for its model that depends on the files' content alone."""
    version = _resources_version()
    if version is None:
        raise ModelError("Stanza is not installed: run `pip install stanza`, or use the parser spacy")
    folder = find_installed(model_dir)
    if model_dir and not folder:
        raise ModelError(
            f"{model_dir} holds no English Stanza model: expected resources.json, and a .pt file "
            f"in each of en/{', en/'.join(PROCESSORS)}"
        )
    folder = folder or cached_folder(f"stanza-en-{version}", _download)
    import stanza

    try:
        index = json.loads((folder / "resources.json").read_text(encoding="utf-8"))["en"]
        files = {processor: _model_file(folder, processor, index) for processor in PROCESSORS}
        # A model that the index lists gets its word vectors through it; a home-trained one is a path.
        paths: dict[str, Any] = {
            f"{processor}_model_path": str(file)
            for processor, file in files.items()
            if file.stem not in index.get(processor, {})
        }
        pipeline = stanza.Pipeline(
            "en",
            dir=str(folder),
            package=None,
            processors={processor: file.stem for processor, file in files.items()},
            tokenize_no_ssplit=True,
            download_method=None,
            use_gpu=False,
            logging_level="ERROR",
            **paths,
        )
    except Exception as error:  # a damaged file can fail in any of Stanza's or torch's readers
        raise ModelError(
            f"cannot load the Stanza model in {folder}: {error!r}. Replace it, or delete it if it is cached"
        ) from error
    digest = hashlib.sha256()
    for file in files.values():
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return pipeline, f"en_{files['depparse'].stem}-{digest.hexdigest()[:8]}"


def _resources_version() -> str | None:
    """The version of the models that the installed Stanza wants, read without its slow import."""
    package = importlib.util.find_spec("stanza")
    if package is None or package.origin is None:
        return None
    source = Path(package.origin).with_name("_version.py").read_text(encoding="utf-8")
    return re.findall(r"__resources_version__\s*=\s*['\"](.+?)['\"]", source)[0]


def _is_whole(folder: Path) -> bool:
    return (folder / "resources.json").is_file() and all(
        any((folder / "en" / processor).glob("*.pt")) for processor in PROCESSORS
    )


def _model_file(folder: Path, processor: str, index: dict[str, Any]) -> Path:
    """Stanza's default where it is present, else the first by name."""
    default = index.get("packages", {}).get("default", {}).get(processor)
    return min((folder / "en" / processor).glob("*.pt"), key=lambda file: (file.stem != default, file.name))


def _download(folder: Path) -> None:
    import requests
    import stanza
    from stanza.resources import common

    site = os.environ.get("STANZA_RESOURCES_URL", common.DEFAULT_RESOURCES_URL)
    try:
        # Stanza's own request for the index has no timeout.
        response = requests.get(
            f"{site}/resources_{common.DEFAULT_RESOURCES_VERSION}.json", timeout=INDEX_TIMEOUT_SECONDS
        )
        response.raise_for_status()
        (folder / "resources.json").write_bytes(response.content)
        stanza.download(
            "en", str(folder), processors=",".join(PROCESSORS), download_json=False, logging_level="ERROR"
        )
    except Exception as error:  # from requests, the model hub's client or Stanza's checksums
        raise ModelError(
            f"cannot download Stanza's English model: {error}. Try again, name a folder that holds it, "
            "or use the parser spacy"
        ) from error
