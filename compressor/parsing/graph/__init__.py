"""A graph-based tagger and parser that reads the vectors of spaCy's small model, and errs less than it."""
