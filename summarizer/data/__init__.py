"""The shipped background idf table, and the command that rebuilds it."""
