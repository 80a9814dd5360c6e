"""Finding Stanza's English model, and downloading it."""

from pathlib import Path


def find_installed(model_dir: Path | None) -> Path | None:
    if model_dir and (model_dir / "resources.json").is_file():
        return model_dir
    return None
