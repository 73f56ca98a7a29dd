PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(shell find src/triktrak/engine/kernels -name '*.py')
TORCH ?= torch==2.13.0

.PHONY: play test lint soak site site-to-test wheel bench screenshot gallery reference

play: .venv/.playable .venv/.compiled
	@$(BIN)/triktrak $(ARGS)

# By default the files with few tests, which are the slow ones, would be left until the end.
test: .venv/.testable .venv/.compiled site-to-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.testable node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python ui-types/openapi.py | node_modules/.bin/openapi-typescript \
		--default-non-nullable=false --output ui-types/api.d.ts
	node_modules/typescript-7/bin/tsc
	node_modules/.bin/prettier --check ui ui-types sitebuild/*.mjs

soak: .venv/.testable .venv/.compiled site-to-test
	$(BIN)/python -m pip install --quiet --disable-pip-version-check '$(TORCH)'
	$(BIN)/pytest -m 'soak or device' $(ARGS)

site: .venv/.testable .venv/.compiled node_modules/.installed
	$(BIN)/python -m sitebuild $(ARGS)

# The site is built before the tests, whose processes would race to do it. Without npm they skip it.
site-to-test: .venv/.testable .venv/.compiled node_modules/.installed
	@if [ -d node_modules/pyodide ]; then $(BIN)/python -m sitebuild; fi

wheel: .venv/.testable
	$(BIN)/python -m build --wheel

bench: .venv/.playable
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
	$(BIN)/python benchmarks/compare.py --chart docs/strength.svg $(ARGS)

screenshot: .venv/.testable
	PYTHONPATH=benchmarks $(BIN)/python tests/screenshot.py docs/board.jpg

gallery: .venv/.testable .venv/.compiled
	TRIKTRAK_PICTURES=build/gallery $(BIN)/pytest tests/pages/test_layout.py -m '' -k 'longest and not site'

# The pins come first: if a pinned name has gone, nothing is written.
reference: .venv/.testable
	PYTHONPATH=benchmarks $(BIN)/python tests/surface.py
	PYTHONPATH=benchmarks $(BIN)/python tests/manual.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "triktrak needs Python 3.11 or later: run make with PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.playable: pyproject.toml | $(BIN)/python
	@echo "Installing into .venv and compiling the engine. This takes a minute or two, only once."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@ .venv/.compiled

.venv/.testable: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.playable .venv/.compiled

# Installing compiles the kernels. This does so again after one of them has changed.
.venv/.compiled: $(KERNELS) src/triktrak/engine/prebuild.py | .venv/.playable
	@echo "Compiling the engine, which has changed. This takes a minute or two."
	@$(BIN)/python -m triktrak.engine.prebuild
	@touch $@

# Without npm, the tests that need its packages are skipped.
node_modules/.installed: package.json
	@if command -v npm >/dev/null; then npm install --silent --no-audit --no-fund && touch $@; \
	else echo "npm was not found, so the tools that check the board are not installed."; fi
