"""Runs the code of one commit, with a home of its own."""

import os
import pickle
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

COLOURS = ("red", "orange", "yellow", "green", "blue", "violet")


class Checkout:
    def __init__(self, code: Path, home: Path) -> None:
        self._home = home
        # With bytecode, as an installed program has it.
        self._env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        self._env |= {
            "PYTHONPATH": str(code),
            "LEVEL8_HOME": str(home),
            "PYTHONPYCACHEPREFIX": str(home / "code"),
        }

    def level8(self, *arguments: str | Path) -> float:
        """Returns the command's processor time."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-P", "-c", "from companion.cli.main import main; main()", *arguments]
        if (done := subprocess.run(command, env=self._env, capture_output=True, text=True)).returncode:
            raise SystemExit(f"level8 {arguments[0]} failed: {done.stderr}")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def teach_deck(self, name: str, sheets: Path) -> None:
        if not (self._home / "decks" / f"{name}.json").exists():
            others = [f"--{kind}={sheets / kind}.jpg" for kind in ("joker", "skip", "ignore")]
            self.level8("teach", "deck", name, *(sheets / f"{colour}.jpg" for colour in COLOURS), *others)

    def teach_table(self, film: Path) -> None:
        if not (self._home / "tables" / f"{film.name}.json").exists():
            self.level8("teach", "table", film.name, film / "empty.jpg", "--layout", film / "layout.json")

    @contextmanager
    def reader(self, deck: str, picture_file: Path) -> Iterator[Callable[..., Any]]:
        """Calls a method of a `TimedReader` by its name. That takes its pictures from the file."""
        command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), deck, str(picture_file)]
        with subprocess.Popen(
            command, env=self._env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as worker:
            calls, answers = worker.stdin, worker.stdout
            assert calls
            assert answers

            def call(*method_and_arguments: object) -> Any:
                pickle.dump(method_and_arguments, calls)
                calls.flush()
                return pickle.load(answers)

            yield call
            pickle.dump(None, calls)
