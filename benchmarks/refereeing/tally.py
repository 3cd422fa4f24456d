"""The counts of a benchmark run, and their report against the targets."""

from collections import Counter
from statistics import fmean, median, quantiles

from msgspec import Struct, field

from benchmarks.refereeing.turns import Matter
from companion.sim.events import FoulKind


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
        self.seconds.setdefault(name, []).append(round(seconds, 6))

    def add(self, other: "Tally", label: str) -> None:
        self.counts = dict(Counter(self.counts) + Counter(other.counts))
        self.misses += [f"{label}, {miss}" for miss in other.misses]
        for name, times in other.seconds.items():
            self.seconds.setdefault(name, []).extend(times)

    def fouls(self, what: str) -> int:
        """Those of every kind that were "visible", or "called"."""
        return sum(self[f"{what} {foul.name}"] for foul in FoulKind)


def report(tally: Tally, most_wrong: float) -> bool:
    """Prints the figures, and says whether all reach their targets."""
    turns, games = tally["turns"], tally["games"]
    rows = [
        _share("Turns logged wrongly with no question", tally["wrong turns"], turns, most=most_wrong),
        _share("False fouls, of turns", tally["false fouls"], turns, most=0.001),
        _share("Turns with no tap", turns - tally["turns with a tap"], turns, least=0.985),
        _share("Games with the right winner and levels", games - tally["wrong games"], games, least=0.997),
        _share("Visible fouls called", tally.fouls("called"), tally.fouls("visible"), least=0.97),
    ]
    rows += [
        _share(f"  {foul.name.lower()}", tally[f"called {foul.name}"], visible, least=0.97)
        for foul in FoulKind
        if (visible := tally[f"visible {foul.name}"])
    ]
    rows.append(_share("Visible fouls shown as fair play", tally["overruled fouls"], tally.fouls("visible")))
    rows += [
        _share(
            f"'?' for {each} in plain view",
            tally[f"? for {each} in plain view"],
            tally[f"{each} in plain view"],
        )
        for each in (Matter.DICE, Matter.DISCARD)
    ]
    rows.append(_share("Played cards logged as half known", tally["half-known cards"], tally["cards played"]))
    for text, _ in rows:
        print(text)
    matters = ", ".join(f"{matter} {tally[f'wrong {matter}']}" for matter in Matter)
    print(f"Wrong turns by matter: {matters}.")
    others = (
        "wrong turns near an unseen Skip",
        "wrong turns near lost frames",
        "questions",
        "wrong turns after a tap",
        "fouls that did not clear",
        "unseen fouls",
        "fouls with unread dice",
        "wrong takes",
    )
    print(f"Also: {', '.join(f'{name} {tally[name]}' for name in others)}.")
    return all(reached for _, reached in rows)


def report_time(name: str, times: list[float], middle: float, slow: float, percent: int = 95) -> bool:
    usual, worst = median(times), quantiles(times, n=100)[percent - 1]
    reached = usual <= middle and worst <= slow
    figures = (
        f"median {1000 * usual:.2f} ms, {percent}% {1000 * worst:.1f} ms, most {1000 * max(times):.0f} ms"
    )
    print(f"{name:42}{figures}, of {len(times)}{'' if reached else '  SHORT'}")
    return reached


def report_referee_time(tally: Tally) -> bool:
    reached = report_time("The referee's own time for a view", tally.seconds["view"], 0.02, 0.15, 99)
    rounds = [times for number in range(1, 20) if (times := tally.seconds.get(f"round {number}"))]
    print(f"{'  mean in round 1, 2, ...':42}{', '.join(f'{1000 * fmean(times):.2f}' for times in rounds)} ms")
    return reached


def _share(name: str, count: int, of: int, least: float = 0, most: float = 1) -> tuple[str, bool]:
    share = count / of if of else 0
    reached = not of or least <= share <= most
    target = f">= {least:.1%}" if least else f"<= {most:.1%}" if most < 1 else ""
    return f"{name:42}{count:6} of {of:<6} {share:8.2%}  {target}{'' if reached else '  SHORT'}", reached
