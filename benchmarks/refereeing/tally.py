"""The counts of a benchmark run, and their report against the targets."""

from collections import Counter
from statistics import median, quantiles

from msgspec import Struct, field

from companion.sim.events import Foul


class Tally(Struct):
    counts: dict[str, int] = field(default_factory=dict)
    # What went wrong, one line each.
    misses: list[str] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> int:
        return self.counts.get(name, 0)

    def count(self, name: str, times: int = 1, miss: str = "") -> None:
        self.counts[name] = self[name] + times
        if miss:
            self.misses.append(f"{name}: {miss}")

    def time(self, name: str, seconds: float) -> None:
        self.seconds.setdefault(name, []).append(round(seconds, 4))

    def add(self, other: "Tally", label: str) -> None:
        self.counts = dict(Counter(self.counts) + Counter(other.counts))
        self.misses += [f"{label}, {miss}" for miss in other.misses]
        for name, times in other.seconds.items():
            self.seconds.setdefault(name, []).extend(times)


def report(tally: Tally, right_games: float) -> bool:
    """Prints the figures, and says whether all reach their targets."""
    turns = tally["turns"]
    rows = [
        _share(
            "Games with the right winner and levels", tally["right games"], tally["games"], least=right_games
        ),
        _share("Turns followed with no tap", turns - tally["turns with a tap"], turns, least=0.98),
        _share("False fouls, of turns", tally["false fouls"], turns, most=1 / 200),
        _share("Wrong moves with no question, of turns", tally["wrong moves"], turns, most=1 / 500),
    ]
    visible = {foul.name: tally[f"visible {foul.name}"] for foul in Foul}
    called = {foul.name: tally[f"called {foul.name}"] for foul in Foul}
    rows.append(_share("Visible fouls called", sum(called.values()), sum(visible.values()), least=0.95))
    rows += [_share(f"  {kind.lower()}", called[kind], n, least=0.95) for kind, n in visible.items() if n]
    for text, _ in rows:
        print(text)
    print(
        f"Not targets: {tally['unseen fouls']} fouls that the camera could not see, "
        f"{tally['questions']} questions, "
        f"{tally['wrong takes']} draws put down to the wrong pile or turn, "
        f"{tally['unseen discards']} discards entered as '?'."
    )
    return all(reached for _, reached in rows)


def report_time(name: str, times: list[float], middle: float, slow: float) -> bool:
    usual, worst = median(times), quantiles(times, n=20)[-1]
    reached = usual <= middle and worst <= slow
    print(f"{name:42}median {usual:.2f} s, 95% {worst:.2f} s of {len(times)}{'' if reached else '  SHORT'}")
    return reached


def _share(name: str, count: int, of: int, least: float = 0, most: float = 1) -> tuple[str, bool]:
    share = count / of if of else 0
    reached = least <= share <= most
    target = f">= {least:.0%}" if least else f"<= {most:.1%}"
    return f"{name:42}{count:6} of {of:<6} {share:8.2%}  {target}{'' if reached else '  SHORT'}", reached
