PYTHON ?= python3
BIN := .venv/bin
# Flags for the server or for pytest: make run ARGS="--port 5050"
ARGS ?=
# The tests that need no browser and no server process.
QUICK := tests/room tests/rules tests/service tests/web/test_api.py
# The tests start hundreds of servers, and each would compile the whole program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev install quick test lint bench faults cluster words sounds vendor screenshots types translations
.PHONY: package package-windows test-packages

run: .venv/runtime
	$(BIN)/python app.py $(ARGS)

dev: .venv/development
	$(BIN)/watchfiles "$(BIN)/python app.py --debug-payloads $(ARGS)" app.py game templates static wordlists

install: .venv/development node_modules

quick: .venv/development
	$(BIN)/python -m pytest -n 2 --dist worksteal $(QUICK) $(ARGS)

test: install
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

package: .venv/runtime
	$(BIN)/python -m tools.package

package-windows: .venv/runtime
	$(BIN)/python -m tools.package windows

# A lesson against each download in dist/.
test-packages: .venv/development
	$(BIN)/python -m pytest -n 2 --dist loadgroup tests/package $(ARGS)

bench: .venv/development
	$(BIN)/python -m bench.load $(ARGS)

faults: .venv/development
	$(BIN)/python -m bench.faults $(ARGS)

cluster: .venv/runtime
	$(BIN)/python -m tools.cluster $(ARGS)

words: .venv/runtime
	$(BIN)/python -m tools.build_words

sounds: .venv/runtime
	$(BIN)/python -m tools.build_sounds

vendor: install
	$(BIN)/python -m tools.vendor

types: .venv/runtime
	$(BIN)/python -m tools.view_types

translations: .venv/development
	$(BIN)/python -m tools.translations

screenshots: install
	$(BIN)/python -m tools.screenshots $(ARGS)

.venv/runtime: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Wordroom needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/development: .venv/runtime pyproject.toml
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	@touch $@

# Only the accessibility tests and the JavaScript linter need Node.
node_modules: package.json
	@if command -v npm >/dev/null; then npm install --no-package-lock --no-audit --no-fund && touch $@; \
	else echo "Node.js is not installed, so the accessibility tests will be skipped."; fi
