"""Splits and cleans news text: `segment(text)`."""

from summarizer.segmentation.document import segment

__all__ = ["segment"]
