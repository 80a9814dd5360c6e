"""Training: from pairs of sentences and their compressions to a model's weights."""
