"""What pip installs carries the models and profiles, and works away from the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_is_whole_and_works_from_any_folder(origin, tmp_path):
    source, site = f"git+{ROOT.as_uri()}", tmp_path / "site"
    if origin == "wheel":
        pip("wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT)
        [source] = tmp_path.glob("*.whl")
    pip("install", *OFFLINE, "--no-compile", "--target", site, source)

    shipped = run(
        "git", "ls-tree", "-r", "--name-only", "HEAD", "calibration", "companion", "models", cwd=ROOT
    )
    expected = [site / "companion" / name.removeprefix("companion/") for name in shipped.splitlines()]
    assert [path for path in expected if not path.is_file()] == []
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "companion"}

    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "from companion.resources import MODELS; print(MODELS)", **elsewhere)
    assert Path(where.strip()) == site / "companion/models"
    findings = json.loads(run(site / "bin/level8", "doctor", "--json", "--only", "models", **elsewhere))
    assert {finding["state"] for finding in findings} == {"ok"}
