import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# The same examples on every run, and no limit on wall-clock time, which a busy machine would break.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def shared():
    """The labelled pictures and cases, which lie beside the checkout and are no part of it."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Keeps fixtures of a wider scope than `home` away from the developer's own data too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEVEL8_HOME", str(tmp_path_factory.mktemp("session-home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty LEVEL8_HOME for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LEVEL8_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def level8():
    """Runs the installed command. `env` adds variables, or removes those set to None."""

    def run(*args, env=None, cwd=None, stdin="", timeout=300):
        variables = {**os.environ, **(env or {})}
        return subprocess.run(
            [Path(sys.executable).with_name("level8"), *map(str, args)],
            env={name: str(value) for name, value in variables.items() if value is not None},
            cwd=cwd,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )

    return run
