"""Checks where a long piece of work will be written, before it begins."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from compressor.errors import SettingError


def prepare_output(output: Path, inputs: Iterable[Path]) -> None:
    """Make the file's folder, and refuse a file that cannot or must not be replaced."""
    try:
        if output.exists() and not output.is_file():
            raise SettingError(f"the output {output} is not a file; give a file's name")
        if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
            raise SettingError(f"the output {output} is also an input; write to another file")
        output.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=output.parent).close()
    except OSError as error:
        raise SettingError(f"cannot write {output}: {error.strerror}") from error
