"""The smallest real encoder, for tests that need no shipped neural model."""

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
