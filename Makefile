# Each target sets up what it needs in .venv, so any of them can be the first command run on a fresh clone.
PYTHON ?= python3
BIN := .venv/bin
PYTEST_ARGS ?= -n auto --dist worksteal

.PHONY: demo test lint bench faults

demo: .venv/has-service
	$(BIN)/recap demo $(if $(PORT),--port $(PORT))

test: .venv/has-everything
	$(BIN)/pytest $(PYTEST_ARGS)

lint: .venv/has-everything
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-everything
	$(BIN)/python -m benchmarks $(NAMES)

faults: .venv/has-everything
	$(BIN)/python -m tests.faults

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-service: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-everything: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv, with the statistics and the test tools. This happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[analysis,dev]'
	@touch .venv/has-service $@

# For `recap network` and `recap imputers`. Without it, their tests skip.
.venv/has-learned: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv, with the statistics, the neural networks and the test tools. This happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[analysis,learned,dev]'
	@touch .venv/has-service .venv/has-everything $@
