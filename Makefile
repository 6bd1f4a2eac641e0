# Needs only Python 3.11 or newer: the first run makes its own environment in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GAMES ?=
PAPER ?=
FLAGS ?=
INPUTS ?=
EXAMPLE := docs/examples/deckwright-pairs

.DEFAULT_GOAL := help
.PHONY: help pdf check test trials lowest example lint fuzz bench docs references clean

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## /\1	/p' Makefile

pdf: $(VENV)/run ## Check the games and write their PDFs to output/ (PAPER=letter, GAMES=content/tidbit, FLAGS=--low-ink)
	$(BIN)/deckwright pdf $(GAMES) --out output $(if $(PAPER),--paper $(PAPER)) $(FLAGS)

check: $(VENV)/run ## Check the games; a warning fails too
	$(BIN)/deckwright check --strict $(GAMES) $(FLAGS)

# By file, so that what its tests share is made once.
test: $(VENV)/dev ## Run the tests
	$(BIN)/pytest -n auto --dist loadfile -q -rs $(FLAGS)

trials: $(VENV)/dev ## Run the slow tests: whole decks generated, tuned and printed, reports in a browser, and more brute force
	$(BIN)/pytest -n auto -q -m trial $(FLAGS)

lowest: $(VENV)/lowest/pinned ## Check, print and test with the lowest version that we allow of each dependency
	$(<D)/bin/deckwright check --strict
	$(<D)/bin/deckwright pdf --out $(<D)/output
	$(<D)/bin/pytest -n auto --dist loadfile -q $(FLAGS)

example: $(VENV)/dev ## Install the example plugin aside, and run its tests and the conformance suite with it
	rm -rf $(VENV)/example
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --target $(VENV)/example $(EXAMPLE)
	PYTHONPATH=$(VENV)/example $(BIN)/pytest -n auto -q $(EXAMPLE)/tests tests/rules/test_conformance.py -k pairs $(FLAGS)

lint: $(VENV)/dev ## Run ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

fuzz: $(VENV)/dev ## Fuzz the readers with new random inputs (INPUTS=1000 for each, FLAGS='-k font' for some)
	FUZZ_INPUTS=$(INPUTS) $(BIN)/pytest -n auto -q tests/fuzz -m "" --hypothesis-profile long $(FLAGS)

bench: $(VENV)/bench ## Measure speed and memory against other tools (FLAGS=check picks one part)
	$(BIN)/python -m benchmarks $(FLAGS)

docs: $(VENV)/dev ## Rewrite schemas/, and the pages and pictures under docs/ that are made from the product
	$(BIN)/python tools/write_reference.py
	$(BIN)/python tools/draw_pictures.py
	$(BIN)/python tools/take_screenshots.py

references: $(VENV)/dev ## Renew the tests' reference pictures; look at those that change before you commit them
	$(BIN)/python tests/layout/reference_pictures.py

clean: ## Remove the files that Deckwright wrote to output/, and the caches
	@$(PYTHON) tools/clean.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Deckwright needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/dev $(VENV)/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$(@F)]'
	@touch $@ $(VENV)/run

$(VENV)/lowest/pinned: pyproject.toml | $(BIN)/python
	$(PYTHON) -m venv $(@D)
	$(PYTHON) tools/lowest_versions.py > $(@D)/constraints.txt
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --constraint $(@D)/constraints.txt --editable '.[test]'
	@touch $@
