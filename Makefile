PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test test-proxy test-image lint browser benchmark

run: .venv/requirements.txt
	$(BIN)/streamlit run app.py $(ARGS)

test: lint browser
	$(BIN)/pytest -q -n 2 --dist loadfile $(ARGS)

# Needs `caddy` and `openssl` on PATH.
test-proxy: browser
	$(BIN)/pytest -q tests/browser/hosting/test_proxy.py $(ARGS)

# Needs a Docker engine, or else root, buildah and debootstrap. The browser tests run against the container.
test-image: browser
	$(BIN)/pytest -q tests/browser/hosting/test_image.py $(ARGS)

lint: .venv/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: browser
	$(BIN)/python -m benchmarks.stock_comparison
	$(BIN)/python -m benchmarks.gestures
	$(BIN)/python -m benchmarks.files

# The tests use the Chromium on PATH, or else the one that Playwright fetches.
browser: .venv/requirements-dev.txt
	command -v chromium || $(BIN)/playwright install chromium

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/requirements.txt .venv/requirements-dev.txt: .venv/%: % requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	cp $< $@
