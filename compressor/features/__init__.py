"""The features of tokens, trigrams and arcs: section 2.3 of Thadani and McKeown, over UD trees."""
