PYTHON ?= python3
BIN := .venv/bin
BOARD := src/triktrak/web/static

.PHONY: play test lint soak bench screenshot reference

play: .venv/.playable
	@$(BIN)/triktrak $(ARGS)

test: .venv/.testable node_modules/.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/.testable node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/prettier --check $(BOARD)

soak: .venv/.testable node_modules/.installed
	$(BIN)/pytest -m soak $(ARGS)

bench: .venv/.playable
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
	$(BIN)/python benchmarks/compare.py --chart docs/strength.svg $(ARGS)

screenshot: .venv/.testable
	$(BIN)/python tests/screenshot.py docs/board.png

reference: .venv/.testable
	$(BIN)/python tests/manual.py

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

# Without npm, the tests that need its packages are skipped.
node_modules/.installed: package.json
	@if command -v npm >/dev/null; then npm install --silent --no-audit --no-fund && touch $@; \
	else echo "npm was not found, so the tools that check the board are not installed."; fi
