"""Trigram scores from a KenLM model, and the means to build one."""

from compressor.language_model.model import LanguageModel

__all__ = ["LanguageModel"]
