import re
from pathlib import Path

from setuptools import find_packages, setup

HERE = Path(__file__).parent

(VERSION,) = re.findall(r'__version__ = "(.+)"', (HERE / "compressor/__init__.py").read_text("utf-8"))
PACKAGES = ["compressor", "summarizer", "db", "tasks"]

setup(
    name="bluepencil",
    version=VERSION,
    description="Shortens news by deleting words: exact sentence compression as a nightly batch job",
    long_description=(HERE / "README.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    python_requires=">=3.11",
    packages=find_packages(include=[*PACKAGES, *(f"{package}.*" for package in PACKAGES)]),
    package_data={"": ["data/**/*"]},
    include_package_data=False,
    install_requires=[
        "aiohttp>=3.12",
        "alembic>=1.13",
        "chardet>=7",
        "feedparser>=6.0.11",
        "filelock>=3.13",
        "ftfy>=6.2",
        "jinja2>=3.1",
        "kenlm>=0.3",
        "luigi>=3.8,<4",
        "lxml>=5",
        "markupsafe>=2.1",
        "matplotlib>=3.8",
        "mip>=2.0",
        "numba>=0.60",
        "numpy>=2.0",
        "platformdirs>=4",
        "protego>=0.4",
        "py-rattler>=0.30",
        "py3langid>=0.4",
        "python-dateutil>=2.9",
        "requests>=2.32",
        "scikit-learn>=1.7",
        "scipy>=1.13",
        "spacy>=3.8,<3.9",  # the pinned English model is built for 3.8
        "SQLAlchemy>=2.0.30,<3",
        "stanza>=1.10",
        "threadpoolctl>=3",
        "tqdm>=4.66",
        "trafilatura>=2.0",
        "yarl>=1.17",
    ],
    extras_require={
        "neural": ["huggingface_hub>=1", "peft>=0.18", "safetensors>=0.4", "torch>=2.6", "transformers>=5"],
        "postgresql": ["psycopg[binary]>=3.2"],
        "benchmarks": ["highsbox", "rouge-score", "sumy"],
        "dev": ["build", "hypothesis", "mypy", "playwright", "pytest", "pytest-xdist", "ruff"],
    },
    entry_points={"console_scripts": ["bluepencil = tasks.cli:main"]},
)
