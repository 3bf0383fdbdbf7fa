PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint peers

demo: .venv/.product
	$(BIN)/lexiloom build src/lexiloom/data/example.tmx -o demo

test: .venv/.test
	$(BIN)/pytest

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The tools that the benchmarks compare with. They need a C compiler.
peers: .venv/.test .venv/.peers

.venv/.product: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.test: .venv/.product
	$(BIN)/pip install --quiet --editable ".[ko,zh,ja,cluster]" --group test
	touch $@

.venv/.lint .venv/.peers: .venv/.%: .venv/.product
	$(BIN)/pip install --quiet --group $*
	touch $@
