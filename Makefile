# Needs only Python 3.11 to 3.14 and make. Each target sets up what it uses in .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: bench bench-features bench-isolation bench-parked soak mutants demo test test-ui e2e chaos outage churn lint crds lock

demo: .venv/.product
	@$(BIN)/latchwork demo

test: lint
	$(BIN)/pytest $(ARGS)

# Needs chromium and chromedriver on PATH.
test-ui: .venv/.tools
	$(BIN)/pytest tests/ui/browser $(ARGS)

# Needs root and the packages in tests/e2e/node/packages.txt, or E2E_KUBECONFIG: see docs/testing.md.
e2e: .venv/.tools
	tests/e2e/run $(ARGS)

# The simulator: see docs/guarantees.md.
soak: .venv/.tools
	PYTHONPATH=tests $(BIN)/python -m sim --first 1000 --count 100000 $(ARGS)

mutants: .venv/.tools
	$(BIN)/pytest tests/sim/catch_mutants.py --verbose -rP

# Each starts a cluster of its own: see docs/testing.md.
chaos: .venv/.tools
	PYTHONPATH=tests $(BIN)/python -m chaos.storm $(ARGS)

outage churn: .venv/.tools
	PYTHONPATH=tests $(BIN)/python -m chaos.$@ $(ARGS)

# Run these on an idle machine. ARGS=--help lists the choices, and docs/performance.md gives the method.
bench: .venv/bench/.installed
	@.venv/bench/bin/python -m benchmarks.compare $(ARGS)

bench-features bench-isolation bench-parked: .venv/.product
	@$(BIN)/python -m benchmarks.$(@:bench-%=%) $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

crds: .venv/.product
	$(BIN)/latchwork crds --out crds
	$(BIN)/latchwork crds --out charts/latchwork/files
	$(BIN)/latchwork schema > schema/latchwork.json
	$(BIN)/python -c 'from latchwork.api.generate.reference import page; print(page(), end="")' > docs/reference.md

# Keeps the versions already locked; `make lock ARGS=--upgrade` moves them.
lock: | $(BIN)/pip
	$(PIP) uv
	$(COMPILE) --all-extras --group dev --output-file requirements/dev.txt $(ARGS)
	$(COMPILE) --constraint requirements/dev.txt --output-file requirements/runtime.txt
	$(COMPILE) requirements/bench.in --all-extras --constraint requirements/dev.txt --output-file requirements/bench.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Latchwork needs Python 3.11 to 3.14: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.product: requirements/dev.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Latchwork and its locked dependencies into .venv"
	@$(PIP) --constraint requirements/dev.txt --editable '.[local]'
	@touch $@

.venv/.tools: .venv/.product
	@echo "Installing the locked test tools into .venv"
	@$(PIP) --requirement requirements/dev.txt
	@# The tests start hundreds of processes, which may not be allowed to keep what they compile.
	@$(BIN)/python -m compileall -qq -j0 .venv/lib operator || true
	@touch $@

# An environment of its own, so that neither the tests nor the product can come to need a peer's library.
.venv/bench/.installed: requirements/bench.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Latchwork, DBOS and Temporal's SDK into .venv/bench"
	@$(PYTHON) -m venv .venv/bench
	@.venv/bench/bin/python -m pip install --quiet --disable-pip-version-check --requirement $< --editable .
	@touch $@
