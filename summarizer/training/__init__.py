"""Training a model on a corpus of documents, whose sentences need their salience."""
