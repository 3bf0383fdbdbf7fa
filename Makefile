PYTHON ?= python3
BIN := .venv/bin

OLDEST_TESTS ?= tests/test_readme.py tests/core tests/corpus tests/formats/readers tests/review/test_server.py

.PHONY: demo test lint oldest peers

demo: .venv/.product
	$(BIN)/lexiloom build src/lexiloom/data/example.tmx -o demo

test: .venv/.test
	$(BIN)/pytest

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The tests that touch each library, with the oldest release of each that is allowed.
oldest: .venv/.lint
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip install --quiet --python .venv/oldest --resolution lowest-direct --all-extras -r pyproject.toml -e .
	$(BIN)/uv pip install --quiet --python .venv/oldest --group test
	NUMBA_CACHE_DIR=.venv/oldest/kernels .venv/oldest/bin/pytest -p no:cacheprovider $(OLDEST_TESTS)

# The tools that the benchmarks compare with. They need a C compiler.
peers: .venv/.test .venv/.peers

.venv/.product: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/.test: .venv/.product
	$(BIN)/pip install --quiet --editable ".[ko,zh,ja,cluster,neural]" --group test
	touch $@

.venv/.lint .venv/.peers: .venv/.%: .venv/.product
	$(BIN)/pip install --quiet --group $*
	touch $@
