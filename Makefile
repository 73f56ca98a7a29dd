PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint soak

play: .venv/.playable
	@$(BIN)/triktrak play $(ARGS)

test: .venv/.testable
	$(BIN)/pytest $(ARGS)

lint: .venv/.testable
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/.testable
	$(BIN)/pytest -m soak $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "triktrak needs Python 3.11 or later: run make with PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.playable: pyproject.toml | $(BIN)/python
	@echo "Installing into .venv; this is done only once."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.testable: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.playable
