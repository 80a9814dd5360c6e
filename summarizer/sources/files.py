"""The files that a path, a folder or a glob stands for."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


def is_glob(path: Path) -> bool:
    return any(sign in str(path) for sign in "*?[") and not os.path.lexists(path)


def find_files(path: Path) -> Iterator[tuple[Path, OSError | None]]:
    """In the order of their names, each once. A folder that cannot be listed comes with its error."""
    seen: set[str] = set()
    for match in sorted(glob.glob(str(path), recursive=True)) if is_glob(path) else [path]:  # noqa: PTH207
        yield from _walk(Path(match), seen)


def _walk(path: Path, seen: set[str]) -> Iterator[tuple[Path, OSError | None]]:
    pending = [path]
    while pending:
        path = pending.pop()
        try:
            is_folder = path.is_dir()
            # A link may lead back to a folder that is being read, and `**` matches a folder and its files.
            if (identity := os.path.realpath(path) if is_folder else str(path)) in seen:
                continue
            seen.add(identity)
            if is_folder:
                pending += sorted(filter(_is_visible, path.iterdir()), reverse=True)
                continue
        except OSError as error:
            yield path, error
        else:
            yield path, None


def _is_visible(path: Path) -> bool:
    return not path.name.startswith((".", "~$")) and path.name.lower() not in _SYSTEM_FILES
