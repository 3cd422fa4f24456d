"""The memory that sharing and speech add together: python -m benchmarks.sharing_memory

Six phones and a television follow a game in which everything is spoken, by Piper if it is installed. Counted
is the resident memory of this process and of the speech programs, each library once, above that of a process
that has its models loaded. The browser is not counted. It fails above 150 MB.
"""

import re
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import cast

import cv2

from benchmarks.phone_delay import PHONES, SCRIPT
from companion.cli.allocator import return_large_blocks
from companion.rules import parse_cards
from companion.sim.layouts import render_level
from companion.store.settings import Settings
from companion.vision.cards import CardReader
from companion.voice.announcer import SpeechAnnouncer
from companion.voice.speaker import Speaker
from tools.phones import HUNG_SECONDS, TELEVISION, SharedTable, chromium

LIMIT_MB = 150
TURNS = 12
_MAPPING = re.compile(
    r"^\w+-\w+(?: \S+){4} *(.*)\n(?:.*\n)*?Rss: *(\d+).*\n(?:.*\n)*?Anonymous: *(\d+)", re.M
)


class MutedSpeaker:
    """Takes each sound as a sound card would, and counts them."""

    sounds = 0

    def play(self, sounds: Iterable[object]) -> None:
        self.sounds += sum(1 for _ in sounds)

    def interrupt(self) -> None: ...


class MemorySampler:
    """Programs that were started before it was made are left out."""

    def __init__(self) -> None:
        self._others = _children()
        self._start = self._megabytes()
        self.peaks: list[float] = []

    @contextmanager
    def measuring(self, activity: str) -> Iterator[None]:
        samples, over = [self._megabytes()], threading.Event()

        def sample() -> None:
            while not over.wait(0.01):
                samples.append(self._megabytes())

        sampler = threading.Thread(target=sample)
        sampler.start()
        try:
            yield
        finally:
            over.set()
            sampler.join()
        self.peaks.append(max(samples) - self._start)
        print(f"{self.peaks[-1]:4.0f} MB  {activity}", flush=True)

    def _megabytes(self) -> float:
        """Not the proportional set size, which changes with whatever else maps the same libraries."""
        private = 0
        mapped: Counter[str] = Counter()
        for process in ("self", *(_children() - self._others)):
            own: Counter[str] = Counter()
            with suppress(OSError):
                for file, resident, anonymous in _MAPPING.findall(Path(f"/proc/{process}/smaps").read_text()):
                    private += int(anonymous)
                    own[file] += int(resident) - int(anonymous)
            mapped |= own
        return (private + mapped.total()) * 1024 / 1e6

    @property
    def programs(self) -> list[str]:
        commands = (Path(f"/proc/{each}/cmdline").read_text() for each in _children() - self._others)
        return ["Piper" if "piper" in command else command.partition("\0")[0] for command in commands]


def _children() -> set[str]:
    found = set()
    for listed in Path("/proc/self/task").glob("*/children"):
        with suppress(OSError):
            found |= set(listed.read_text().split())
    return found


def measure(photo: Path) -> list[float]:
    table, speaker = SharedTable(), MutedSpeaker()
    level = render_level([parse_cards("r3 g4 b5"), parse_cards("y10 o11 v12")], seed=1)
    cv2.imwrite(str(photo), cv2.resize(level, (4032, 3024), interpolation=cv2.INTER_CUBIC))
    reader = CardReader(table.box.deck)
    reader.read(level)
    with chromium() as browser, ExitStack() as running:
        sampler = MemorySampler()
        with sampler.measuring("sharing, with six phones and a television"):
            running.enter_context(table).start(SCRIPT)
            phones = [running.enter_context(browser.device(table.links.phones)) for _ in PHONES]
            running.enter_context(browser.device(table.links.television, TELEVISION)).reads("Ann")
            for phone, name in zip(phones, PHONES, strict=True):
                phone.tap(name)
        announcer = SpeechAnnouncer(
            table.presenter, lambda: Settings(speech="everything"), cast(Speaker, speaker)
        )
        running.enter_context(closing(announcer))

        def spoken_turn() -> None:
            table.play("discard ?")
            announcer.catch_up(HUNG_SECONDS)

        with sampler.measuring("and speech"):
            for _ in range(TURNS):
                spoken_turn()
        print("Running for speech:", ", ".join(sampler.programs) or "nothing, between lines")
        with sampler.measuring("and a phone's photo of 12 megapixels being judged meanwhile"):
            phones[0].tap("Camera", "Check a level")
            phones[0].photograph(photo)
            while not phones[0].find(".marked").count():
                spoken_turn()
                time.sleep(0.2)
            phones[0].reads("Valid")
    assert speaker.sounds >= TURNS
    return sampler.peaks


def main() -> None:
    return_large_blocks()
    with tempfile.TemporaryDirectory() as scratch:
        peaks = measure(Path(scratch) / "photo.jpg")
    sys.exit(max(peaks) > LIMIT_MB)


if __name__ == "__main__":
    main()
