"""Builds a language model from a user's text, for the command and the Luigi task."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from compressor.errors import SettingError
from summarizer.training.outputs import prepare_output
from summarizer.training.recipe import option


@dataclass(frozen=True, kw_only=True)
class LanguageRecipe:
    min_word_count: int = option(3, "rarer words become <unk>")
    min_count: int = option(2, "rarer bigrams and trigrams are pruned")
    heldout: str | None = option(None, "text to report perplexity on, beside the shipped model's")
    build_binary: str = option("build_binary", "KenLM's program, which an output in .klm needs")

    def __post_init__(self) -> None:
        for name in ("min_word_count", "min_count"):
            if getattr(self, name) < 1:
                raise SettingError(f"{name} is {getattr(self, name)}; give 1 or more")


def build(sources: Sequence[Path], output: Path, recipe: LanguageRecipe) -> str:
    """Write the model, and say what was written."""
    from compressor.language_model import LanguageModel
    from compressor.language_model.build import build_language_model
    from compressor.language_model.corpus import read_sentences

    prepare_output(output, sources)
    heldout = list(read_sentences([Path(recipe.heldout).expanduser()])) if recipe.heldout else None
    build_language_model(
        sources,
        output,
        min_word_count=recipe.min_word_count,
        min_count=recipe.min_count,
        build_binary=recipe.build_binary,
    )
    models = {"this model": LanguageModel(output), "the shipped model": LanguageModel()}
    lines = [f"Wrote {output}: {output.stat().st_size:,} bytes"]
    if heldout is not None:
        for name, model in models.items():
            found = model.perplexity(heldout)
            lines.append(
                f"Perplexity of {name}: {found.all_tokens:.1f} ({found.unknown_share:.1%} of tokens unknown)"
            )
    return "\n".join(lines)
