PYTHON ?= python3
export PYTHON
# A file's tests share slow fixtures, so they stay in one process.
PARALLEL = --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: demo test test-pi lint format checksums wheel clean demo-packages test-packages

demo: demo-packages .venv/ready
	.venv/bin/level8 demo

test: test-packages .venv/ready-for-tests
	.venv/bin/pytest $(PARALLEL) $(ARGS)

# The same tests on the libraries of Raspberry Pi OS Bookworm. Its numpy has wheels for Python 3.11 only.
test-pi: test-packages .venv-pi/ready
	.venv-pi/bin/pytest $(PARALLEL) $(ARGS)

lint: .venv/ready-for-tests
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

format: .venv/ready-for-tests
	.venv/bin/ruff check --fix-only
	.venv/bin/ruff format

# After a model has changed.
checksums:
	cd models && sha256sum *.onnx >SHA256SUMS

wheel: .venv/ready
	.venv/bin/pip wheel --quiet --no-deps --wheel-dir dist .

clean:
	rm -rf .venv .venv-pi dist

demo-packages:
	@scripts/system-packages --demo

test-packages:
	@scripts/system-packages

%/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $*

.venv/ready: pyproject.toml | .venv/bin/pip
	.venv/bin/pip install --quiet --editable .
	touch $@

# picamera2 is here only for its signatures. What it depends on builds on a Pi alone.
.venv/ready-for-tests: pyproject.toml | .venv/bin/pip
	.venv/bin/pip install --quiet --editable '.[dev]'
	.venv/bin/pip install --quiet --no-deps picamera2
	touch $@ .venv/ready

.venv-pi/ready: pyproject.toml | .venv-pi/bin/pip
	.venv-pi/bin/pip install --quiet --editable '.[test]' numpy==1.24.2 opencv-python-headless==4.11.0.86
	.venv-pi/bin/pip install --quiet --no-deps picamera2
	touch $@
