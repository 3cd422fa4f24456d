"""What pip installs is whole, holds nothing that only tests need, and works away from the checkout."""

import ast
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from companion.cli.main import COMMANDS

ROOT = Path(__file__).parents[1]
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


@cache
def used_modules():
    """Those that a command imports, at once or late, and the one that Piper is started with."""
    waiting = [f"companion.cli.{name}" for name in ("main", *COMMANDS)]
    found = {Path("companion/voice/piper_site/sitecustomize.py")}
    while waiting:
        stem = Path(*waiting.pop().split("."))
        for path in {stem.with_suffix(".py"), stem / "__init__.py"} - found:
            if (ROOT / path).is_file():
                found.add(path)
                for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
                    if isinstance(node, ast.ImportFrom) and node.module.startswith("companion"):
                        waiting += [node.module, *(f"{node.module}.{each.name}" for each in node.names)]
    return {path for path in found if path.stem != "__init__"}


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
    wanted = {
        Path("companion", name.removeprefix("companion/"))
        for name in shipped.splitlines()
        if not name.endswith((".py", ".po"))
    }
    installed = {path.relative_to(site) for path in (site / "companion").rglob("*") if path.is_file()}
    assert {path for path in installed if path.suffix != ".py"} == wanted
    assert {path for path in installed if path.suffix == ".py" and path.stem != "__init__"} == used_modules()
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "companion"}

    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "from companion.resources import MODELS; print(MODELS)", **elsewhere)
    assert Path(where.strip()) == site / "companion/models"
    findings = json.loads(run(site / "bin/level8", "doctor", "--json", "--only", "models", **elsewhere))
    assert {finding["state"] for finding in findings} == {"ok"}
