"""The user's cache folder, where downloaded models are kept, and compiled kernels if need be."""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from compressor.errors import ModelError

logger = logging.getLogger(__name__)


def cache_dir() -> Path:
    """`BLUEPENCIL_CACHE` if it is set, else the platform's usual place. It may not exist yet."""
    import platformdirs

    chosen = os.environ.get("BLUEPENCIL_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("bluepencil")


def place_kernels(package: Path) -> None:
    """Numba keeps compiled code beside its source, else in a home folder, which a service may not have."""
    if not os.access(package, os.W_OK):
        os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "kernels"))


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of this name, which `fill` writes on first use.

    The folder appears whole or not at all, and of several processes only one fills it.
    """
    folder = cache_dir() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    partial = folder.with_name(f"{name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not folder.is_dir():
                logger.info("Fetching %s into %s; this happens once", name, folder.parent)
                shutil.rmtree(partial, ignore_errors=True)  # left by a process that was killed
                partial.mkdir()
                try:
                    fill(partial)
                    partial.rename(folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"cannot write {folder}: {error}. Set BLUEPENCIL_CACHE to a folder that you can write"
        ) from error
    return folder
