import os
from pathlib import Path

import hypothesis
import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The third-party corpora beside the checkout. CI must have them; elsewhere their tests skip."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the corpora in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def parser():
    from compressor.parsing import load_parser

    return load_parser("spacy")
