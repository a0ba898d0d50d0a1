PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell grep -rl --include='*.py' '^\# cython:' src) $(shell find src -name '*.pxd')

.PHONY: setup demo test test-slow lint soak mayhem bench scaling planted bite fuzz fairness playthroughs reference api installs lock clean

setup: .venv/built

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt
	touch $@

.venv/built: .venv/installed pyproject.toml setup.py $(COMPILED)
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --no-build-isolation --reinstall -e .
	$(BIN)/python -m compileall -q src
	touch $@

demo: setup
	$(BIN)/houserule playtest biomorph

test: setup
	$(BIN)/pytest -n 2 -m "not slow"

test-slow: setup
	$(BIN)/pytest -n 2 -m slow

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: setup
	$(BIN)/python -m benchmarks.soak

mayhem: setup
	$(BIN)/python -m benchmarks.mayhem

bench: setup
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.habits
	$(BIN)/python -m benchmarks.serving

scaling: setup
	status=0; for each in cores memory big_armies patch_cost overhead; do $(BIN)/python -m benchmarks.$$each || status=1; done; exit $$status

planted: setup
	status=0; for each in ablation sweep exploits prices; do $(BIN)/python -m benchmarks.$$each || status=1; done; exit $$status

bite: setup
	$(BIN)/python -m scripts.bite

fuzz: setup
	$(BIN)/python -m benchmarks.fuzz

fairness: setup
	$(BIN)/python -m benchmarks.fairness

playthroughs: setup
	REWRITE_PLAYTHROUGHS=1 $(BIN)/pytest -q tests/test_conformance.py -k playthrough

reference: setup
	$(BIN)/python -m scripts.hook_reference
	$(BIN)/python -m scripts.patch_reference

installs: .venv/installed
	$(BIN)/python -m scripts.installs

api: setup
	ACCEPT_API=1 $(BIN)/pytest -q tests/api/test_promise.py

lock: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --extra dev pyproject.toml -o requirements.txt

clean:
	rm -rf .venv build src/*.egg-info
	find src -name '*.so' -delete
