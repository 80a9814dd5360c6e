"""One sentence: parsing, language model, features, constraints, inference, learning and surface text."""

__version__ = "0.1.0"
