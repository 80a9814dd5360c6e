"""Summaries of whole documents."""
