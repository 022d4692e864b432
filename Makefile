PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-windows lint bench soak docs

demo: .venv/.program
	@$(BIN)/fatelog demo

test: .venv/.tools
	$(BIN)/python -m pytest -n auto

# The first run downloads a Windows build of Python.
test-windows: .venv/.tools
	tests/support/wine.sh -m pytest -n auto $(OPTIONS)

lint: .venv/.tools node_modules/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings .
	node tests/support/television.mjs

bench: .venv/.tools
	$(BIN)/python -m benchmarks $(OPTIONS)
	$(BIN)/python -m benchmarks.keystrokes
	$(BIN)/python -m benchmarks.ways

soak: .venv/.tools
	$(BIN)/python -m tests.support.soak $(OPTIONS)

# Rewrites the command reference, the schema and the samples' recaps.
docs: .venv/.tools
	$(BIN)/python -m docs.generate

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.program: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.program

node_modules/.tools: package-lock.json
	npm ci --silent
	@touch $@
