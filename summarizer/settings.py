"""The settings that decide an output, shared by the job, the command and the Python API."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str = "joint"
    solver: str = "auto"
    constraints: str = "all"
    rates: str = "paper"
    rate: float | None = None
    parser: str = "auto"
    parser_model: str | None = None
    language_model: str | None = None
