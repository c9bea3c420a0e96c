# `make serve`, `make lab` and `make hub` are in the file that a student copy shares.
include grader/install.mk

PYTEST = $(BIN)/python -m pytest -q -n auto --dist worksteal
VERIFY ?= --seeds 1 --draws 20
DEV := .venv/installed-dev $(BIN)/configurable-http-proxy

.PHONY: quick test exhaustive lint bench lock newest

quick: .venv/installed-dev
	$(PYTEST) -m "not slow and not lessons"

# The build runs every lesson, so pytest need not. The browser tests then read what it built.
test: $(DEV)
	$(BIN)/grader build
	$(PYTEST) -m "not lessons"
	$(BIN)/grader verify $(VERIFY) $$($(BIN)/python tests/sampling.py 0.12)
	$(BIN)/grader verify --mutants --sample 1 $$($(BIN)/python tests/sampling.py 0.05)
	$(BIN)/python -m tests.book.run_nbval

# The same, with everything that `make test` only takes a sample of.
exhaustive:
	SAMPLE_SEED=all $(MAKE) test VERIFY="--seeds 3 --draws 300"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.lint_scripts

bench: $(DEV)
	$(BIN)/python benchmarks/check_speed.py
	$(BIN)/python benchmarks/observe_overhead.py
	$(BIN)/python benchmarks/show_speed.py
	$(BIN)/python benchmarks/explain_overhead.py
	$(BIN)/python benchmarks/diagnosis_rate.py
	$(BIN)/python benchmarks/patch_rate.py
	$(BIN)/python -m benchmarks.patch_safety
	$(BIN)/python -m benchmarks.counterexample_rate
	$(BIN)/python benchmarks/build_speed.py
	$(BIN)/python benchmarks/page_speed.py
	$(BIN)/python benchmarks/lesson_load.py
	$(BIN)/python benchmarks/install_speed.py
	$(BIN)/python benchmarks/hub_size.py
	$(BIN)/python benchmarks/review_speed.py
	$(BIN)/grader verify --mutants
	$(BIN)/python benchmarks/class_speed.py

# Renews the one set of versions that everything installs. Run `.ci/run` before you commit it.
lock: | $(TOOLS)
	"$(UV)" pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--upgrade --custom-compile-command "make lock" pyproject.toml --output-file $(LOCK)

# Tries the newest JAX and libraries that $(PYTHON) can have, with no lock and no upper limit.
NEWEST := .venv/newest
newest: | $(TOOLS)
	"$(UV)" venv --quiet --seed --clear --python $(PYTHON) $(NEWEST)
	"$(UV)" pip install --quiet --python $(NEWEST) -e ".[test]" equinox flax optax diffrax numpyro
	$(NEWEST)/bin/python -c 'import jax; print("JAX", jax.__version__)'
	$(NEWEST)/bin/python -m pytest -q -rs -n auto --dist worksteal \
		tests/book tests/judge tests/notebook tests/tracing tests/debugger
	$(NEWEST)/bin/grader verify --seeds 1 --draws 20
	$(NEWEST)/bin/python -c 'import diffrax, equinox, flax.linen, flax.nnx, numpyro, optax'

.venv/installed-dev: .venv/installed
	$(INSTALL) -e ".[dev]"
	touch $@
