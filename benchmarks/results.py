"""The targets, and the samples set against them as Markdown."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple


class Target(NamedTuple):
    title: str
    kinds: tuple[str, ...]  # Of samples.
    usual: float | None
    bigger: float  # For the large and the long campaign.
    peer: str = ""  # Figures are divided by its median.
    of_bytes: bool = False


_LINES = ("command", "page", "whole campaign")
TARGETS = [
    Target("First screen / the empty app's", ("start",), 1.25, 1.5, "empty app"),
    Target("A `do` call / the empty app's start", ("do",), 0.5, 1, "empty app"),
    Target("A key / VisiData's", ("key", "sweeping key"), 0.5, 0.5, "VisiData"),
    Target("A command / the stock edit", ("command",), 0.33, 0.67, "stock edit"),
    Target("Opening a page / the stock edit", ("page",), 0.33, 0.67, "stock edit"),
    Target("Whole-campaign work / the stock edit", ("whole campaign",), 1, 4, "stock edit"),
    Target("Bytes for a cursor key or a letter", ("key",), 1500, 1500, of_bytes=True),
    Target("Bytes for a command, page or pan", (*_LINES, "sweeping key"), 4000, 4000, "", True),
    Target("Bytes when idle", ("idle",), 0, 0, of_bytes=True),
    Target("Per cent of a core when idle", ("idle",), 1, 1),
    Target("Peak memory / the empty app's", ("memory",), 1.6, 3, "empty app's memory"),
    Target("Checkpoints / the save", ("checkpoints",), None, 5),
    Target("Ms to 20 players' pages", ("web",), 300, 300),
]


class Sample(NamedTuple):
    amount: float
    sent: int


class Results:
    def __init__(self) -> None:
        self.cases: dict[str, dict[str, list[Sample]]] = {}  # By kind, and then by name.
        # A peer's samples are pooled, as its pauses would flatter whichever case they follow.
        self.peers: dict[str, list[float]] = defaultdict(list)
        self.faults: list[str] = []

    def add(self, kind: str, case: str, amount: float, sent: int = 0) -> None:
        self.cases.setdefault(kind, {}).setdefault(case, []).append(Sample(amount, sent))

    def markdown(self, is_usual: bool) -> Iterator[str]:
        yield "| | Target | Median | Worst | Which | Miss |\n" + "|---" * 6 + "|"
        misses = []
        for target in TARGETS:
            limit = target.usual if is_usual else target.bigger
            if limit is None or not (figures := self._figures(target)):
                continue
            worst, middle = next(iter(figures)), median(figures.values())
            over = [f"{case} {_short(f)}" for case, f in figures.items() if round(f, 2) > limit]
            cells = (_short(middle), _short(figures[worst]), worst * (len(figures) > 1))
            missed = f"{len(over)} of {len(figures)}" if over else ""
            yield f"| {target.title} | {limit:,g} | {' | '.join(cells)} | {missed} |"
            misses += [f"- {target.title}: {', '.join(over)}."] if len(over) > 1 else []
        peers = (
            f"{peer} {median(taken) / 1e6:.0f} MB"
            if "memory" in peer
            else f"{peer} {median(taken) * 1000:.1f} ms"
            for peer, taken in self.peers.items()
        )
        yield f"\nPeers: {', '.join(peers)}."
        quick = self._slowest_firsts(("key", "sweeping key", "command", "page"), 3)
        if firsts := quick + self._slowest_firsts(("whole campaign",), 2):
            yield f"Slowest the first time: {', '.join(firsts)}."
        if misses := misses + [f"- {fault}." for fault in self.faults]:
            yield "\nMisses:\n\n" + "\n".join(misses)

    def every_case(self) -> Iterator[str]:
        yield "\n| Kind | Case | Median ms | Slowest ms | Bytes |\n" + "|---" * 5 + "|"
        for kind in ("key", "sweeping key", *_LINES):
            for case, samples in self.cases.get(kind, {}).items():
                times = [sample.amount * 1000 for sample in samples]
                sent = median(sample.sent for sample in samples)
                yield f"| {kind} | {case} | {median(times):.1f} | {max(times):.1f} | {sent:.0f} |"

    def _slowest_firsts(self, kinds: tuple[str, ...], most: int) -> list[str]:
        cases = (each for kind in kinds for each in self.cases.get(kind, {}).items())
        firsts = sorted(((samples[0].amount, case) for case, samples in cases), reverse=True)
        return [f"{case} {seconds * 1000:.0f} ms" for seconds, case in firsts[:most]]

    def _figures(self, target: Target) -> dict[str, float]:
        """Each case's median, worst first."""
        figures = {
            case: median(each.sent if target.of_bytes else each.amount for each in samples)
            / median(self.peers[target.peer] if target.peer else [1])
            for kind in target.kinds
            for case, samples in self.cases.get(kind, {}).items()
        }
        return dict(sorted(figures.items(), key=lambda item: -item[1]))


def _short(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 20 or not figure else f"{figure:.2f}"
