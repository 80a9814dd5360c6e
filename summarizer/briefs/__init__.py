"""A document's story within a budget of words."""
