"""A run's report: one HTML file that needs nothing else."""

from summarizer.report.page import stamp_of, write_report

__all__ = ["stamp_of", "write_report"]
