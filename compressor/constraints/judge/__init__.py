"""A learned judge of cuts. It forbids those that look harmful, and overrules guesses that look needless."""
