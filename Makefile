# A=name picks one assignment, and ARGS passes options on: make grade A=tp1_regression ARGS=--force
PYTHON ?= python3
BAREME = .venv/bin/bareme

.PHONY: catalogues install demo test bench release roster collect grade accept rescale feedback export report similar lab serve links return watch verify

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint requirements.txt --editable '.[dev]'
	.venv/bin/python -m compileall -q src
	touch $@

release grade accept rescale feedback export report similar return watch verify: install
	@$(BAREME) $@ $(A) $(ARGS)

demo lab serve links: install
	@$(BAREME) $@ $(ARGS)

# The paths go through the environment, so that no character in them means anything to the shell.
collect: install
	@$(BAREME) collect $(A) $${FROM:+--from "$$FROM"} $${SHEET:+--sheet "$$SHEET"} $(ARGS)

roster: install
	@$(BAREME) roster $${FILE:+"$$FILE"} $(ARGS)

test: install
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/lint-imports --no-cache
	.venv/bin/mypy
	.venv/bin/pytest --numprocesses $$(($$(nproc) + 1)) --dist loadfile --quiet $(ARGS)

bench: install
	.venv/bin/python -m pip install --quiet --constraint requirements.txt --editable '.[bench]'
	@.venv/bin/python -m bench $(A) $(ARGS)

# Gathers the sentences of the code into each language's catalogue, where the new ones wait to be translated.
catalogues: install
	.venv/bin/pybabel --quiet extract --mapping-file pyproject.toml --no-location --sort-output --omit-header \
		--add-comments Translators: --output .venv/sentences.pot src
	for file in src/bareme/catalogues/*.po; do .venv/bin/pybabel --quiet update --input-file .venv/sentences.pot \
		--output-file $$file --locale $$(basename $$file .po) --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --width 110; done
