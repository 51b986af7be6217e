PYTHON ?= python3
BIN := .venv/bin
MARKS ?= not slow
VERSIONS ?= lowest-direct highest
UV_INSTALL = $(BIN)/uv pip install --quiet --system-certs --only-binary :all:
# Tests start many interpreters, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-all test-versions check check-web

play: .venv/.played
	@$(BIN)/duel $(ARGS)

test: .venv/.developed
	$(BIN)/pytest -n 4 --no-loadscope-reorder -m "$(MARKS)" $(ARGS)

# The slow tests too, with PostgreSQL and Valkey started from installed binaries.
test-all: .venv/.developed
	$(BIN)/python -m tests.support.services $(MAKE) test MARKS=

# The tests on the lowest and on the newest versions that pyproject.toml allows. VERSIONS may name one of them.
# The engines are compiled first, or the tests would race to replace what another numba has cached.
test-versions: .venv/.developed
	set -e; for versions in $(VERSIONS); do \
		$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/$$versions; \
		$(UV_INSTALL) --python .venv/$$versions --resolution $$versions --editable '.[cluster]'; \
		$(UV_INSTALL) --python .venv/$$versions --group dev; \
		.venv/$$versions/bin/duel warm; \
		$(MAKE) test BIN=.venv/$$versions/bin; \
	done

check: .venv/.developed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-web:
	cd client && npm ci --no-audit --no-fund && npm run check

# Each stamp is written last, so a failed or interrupted install is done again from the start.
.venv/.played: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Duel needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "Setting up .venv. This takes a minute, once."
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	@touch $@

.venv/.developed: .venv/.played requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@
