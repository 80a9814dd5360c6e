PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: run test lint install

# Summarize the bundled sample and show some of it. Both flags are given so that no luigi.cfg redirects it.
run: $(INSTALLED)
	$(BIN)/luigi --module tasks SummarizeCorpus \
		--source summarizer/sources/data/sample.rss --database sqlite:///bluepencil-sample.db
	@echo
	@$(BIN)/bluepencil show --database sqlite:///bluepencil-sample.db

test: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: $(INSTALLED)

$(INSTALLED): setup.py constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[dev,neural,postgresql]"
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
