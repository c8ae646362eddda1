PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
# Tests start `jupyter`, `nbgrader` and kernels by name.
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: demo test lint site benchmark lock

demo: .venv/main
	$(BIN)/heldout demo

# A chapter's cells share a kernel, so each file stays on one worker. The workers fill every core,
# and take the files in order, which leaves short ones for the end.
test: export OMP_NUM_THREADS := 1
test: .venv/dev
	$(BIN)/pytest --nbval --numprocesses auto --maxprocesses 8 --dist loadfile \
		--no-loadscope-reorder $(OPTIONS)

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

site: .venv/dev
	$(BIN)/sphinx-build --quiet --fail-on-warning --conf-dir docs . site

benchmark: .venv/dev
	$(BIN)/python -m benchmarks $(OPTIONS)

# Needs uv, and upgrades nothing that still fits.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.15 \
		--no-header --no-annotate --quiet --output-file requirements.lock

.venv/main: EXTRA :=
.venv/dev: EXTRA := [dev]
.venv/main .venv/dev: pyproject.toml requirements.lock
	@echo "Installing into .venv, which takes a minute or two."
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --no-compile --editable ".$(EXTRA)"
	@# pip would use one core, and compile the libraries' own tests. Some files are only samples.
	$(BIN)/python -m compileall -qq -j0 -x /tests/ .venv/lib autograder helpers 2>/dev/null || true
	touch $@
