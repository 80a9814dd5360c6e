"""Measures systems against reference compressions, as the two papers do."""
