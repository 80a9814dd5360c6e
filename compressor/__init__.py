"""One sentence: parsing, language model, features, constraints, inference, learning and surface text."""

from pathlib import Path

from compressor.cache import place_kernels

__version__ = "0.34.0"

place_kernels(Path(__file__).parent)  # before anything imports Numba
