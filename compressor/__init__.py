"""Compression of one sentence: parsing, scoring, constraints, inference and surface text."""
