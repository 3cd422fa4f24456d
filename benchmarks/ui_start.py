"""The time from starting `level8 play` until its first screen is drawn: python -m benchmarks.ui_start"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5
IDLE_SECONDS = 3


def _processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def one_start() -> tuple[float, float, float, float]:
    """Seconds on the clock and of the processor, the share of a core used while idle, and megabytes."""
    with tempfile.TemporaryDirectory() as home:
        env = {"SDL_VIDEODRIVER": "offscreen", **os.environ, "LEVEL8_HOME": home}
        log, began = Path(home, "logs", "level8.log"), time.perf_counter()
        command = [str(Path(sys.executable).with_name("level8")), "play", "--camera", "none"]
        with subprocess.Popen(command, env=env) as program:
            while not (log.exists() and "touchscreen is up" in log.read_text()):
                if program.poll() is not None:
                    sys.exit("the program did not start")
                time.sleep(0.01)
            seconds, used = time.perf_counter() - began, _processor_seconds(program.pid)
            time.sleep(IDLE_SECONDS)
            settled = _processor_seconds(program.pid)
            time.sleep(IDLE_SECONDS)
            idle = (_processor_seconds(program.pid) - settled) / IDLE_SECONDS
            pages = int(Path(f"/proc/{program.pid}/statm").read_text().split()[1])
            program.terminate()
    return seconds, used, idle, pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    seconds, used, idle, megabytes = map(
        statistics.median, zip(*(one_start() for _ in range(RUNS)), strict=True)
    )
    print(f"start-up {seconds:.2f} s ({used:.2f} s of processor time), the median of {RUNS}")
    print(f"on the home screen: {idle:.1%} of a core, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
