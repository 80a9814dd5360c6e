"""The chance that a sentence of a brief puzzles a reader who has only the sentences before it."""
