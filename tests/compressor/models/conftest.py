import pytest

from compressor.compress import Compressor
from compressor.constraints import Rulebook
from compressor.language_model import LanguageModel
from compressor.models import load_model
from summarizer.api import background_idf
from summarizer.pipeline import sources_of


@pytest.fixture(scope="session")
def source_of(parser):
    return lambda text: sources_of(parser.parse([text]), [0], background_idf())[0]


@pytest.fixture(scope="session")
def compressor_of():
    language_model = LanguageModel()

    def build(model, constraints="none"):
        model = load_model(model) if isinstance(model, str) else model
        return Compressor(model=model, language_model=language_model, rulebook=Rulebook(constraints))

    return build
