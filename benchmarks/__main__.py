"""Time Spellspoor in a real pty, beside the baselines and VisiData, and print the ratios."""

import argparse
import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks import campaigns, script
from benchmarks.ptymeter import PtyMeter
from benchmarks.script import DOWN, ENTER, ESCAPE, UP
from tui import bundled
from tui.commands.declare import VERBS

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
SPELLSPOOR = str(BIN / "spellspoor")
Samples = dict[str, list[tuple[float, int]]]  # what -> (seconds, bytes)


class Bench:
    def __init__(self, folder: Path, runs: int) -> None:
        self.folder, self.runs = folder, runs
        self.env = os.environ | {"TERM": "xterm-256color", "SPELLSPOOR_SAVES": str(folder)}
        self.env["HOME"] = str(folder)

    def meter(self, *argv: object) -> PtyMeter:
        return PtyMeter(list(map(str, argv)), env=self.env)

    def empty(self) -> PtyMeter:
        return self.meter(sys.executable, HERE / "baseline_empty.py")

    def peers(self) -> dict[str, float]:
        with self.empty() as app:
            app.wait_for("Row 0")
            found = {"empty key": keys(app, DOWN)[0], "empty memory": app.peak_rss()}
        with self.meter(
            sys.executable, HERE / "baseline_stock.py", self.folder / "stock.db"
        ) as app:
            app.wait_for("Row 0")
            found["stock edit"] = keys(app, "n")[0]
        with self.meter(BIN / "vd", script.roster_file(self.folder / "vd.csv", 2000, "Row")) as app:
            app.wait_for("Row 5")
            app.idle(2)
            found["VisiData key"] = keys(app, "j")[0]
        return found

    def starts(self, save: Path) -> tuple[float, float, float]:
        """The empty app's start, ours, and one `do` call, taken in turn so that drift cancels."""
        times = []
        for _ in range(3 * self.runs):
            with self.empty() as app:
                empty = app.wait_for("Row 0")
            with self.meter(SPELLSPOOR, save) as app:
                ours = app.wait_for("Ledger")
            times.append((empty, ours, self.do(save, ["next"])))
        empty, ours, do = map(median, zip(*times, strict=True))
        return empty, ours, do

    def do(self, save: Path, lines: Sequence[str]) -> float:
        began = time.perf_counter()
        text = "\n".join(lines).encode()
        subprocess.run(
            [SPELLSPOOR, "do", save], input=text, env=self.env, check=True, capture_output=True
        )
        return time.perf_counter() - began

    def verbs(self, app: PtyMeter, casters: list[str]) -> Samples:
        samples: Samples = defaultdict(list)
        for run in range(self.runs):
            for line in script.lines(casters, run, self.folder):
                name = line.split()[0]
                app.key_to_paint(":" + line[:-1])
                samples["a typed letter"].append(app.key_to_paint(line[-1]))
                if name == "import":
                    samples["import preview"].append(app.key_to_paint(ENTER, quiet=0.2))
                label = (
                    " ".join(line.split()[:2]) if name == "export" or line == "skip all" else name
                )
                samples[label].append(app.key_to_paint(ENTER))
                if app.text.split("\n")[-2].strip() != ":":
                    raise SystemExit(f"Refused: {line}\n{app.text}")
                app.key_to_paint(ESCAPE)
        assert {label.split()[0] for label in samples} >= VERBS.keys(), "A verb is not timed."
        return samples

    def screens(self, app: PtyMeter) -> Samples:
        samples: Samples = defaultdict(list)
        for _ in range(self.runs):
            for label, key in script.SCREEN_KEYS.items():
                samples[label].append(app.key_to_paint(key))
                app.key_to_paint(ESCAPE)
            app.key_to_paint(":move party w")
            samples["completion"].append(app.key_to_paint("\t"))
            app.key_to_paint(ESCAPE)
        return samples

    def outside_change(self, app: PtyMeter, save: Path) -> float:
        app.idle(0.3)
        self.do(save, ["scene Outside"])
        began = time.perf_counter()
        while "Outside" not in app.text:
            app.idle(0.01)
        return time.perf_counter() - began

    def import_time(self, save: Path, rows: int) -> float:
        copy = shutil.copy(save, self.folder / f"copy{rows}.json")
        return self.do(copy, [f"import {script.roster_file(self.folder / 'big.csv', rows, 'Mob')}"])


def keys(app: PtyMeter, key: str, back: str = "") -> tuple[float, int]:
    presses = [key] * 10 + [back or key] * 10
    return middle([app.key_to_paint(press) for press in presses])


def middle(samples: list[tuple[float, int]]) -> tuple[float, int]:
    return median(seconds for seconds, _ in samples), int(median(size for _, size in samples))


def row(what: str, seconds: float, base: float, target: float | None, sent: int = 0) -> None:
    ratio = seconds / base
    goal = f"{target:.2f}" + "  MISSED" * (ratio > target) if target else ""
    print(f"| {what} | {seconds * 1000:.1f} ms | {ratio:.2f} | {goal} | {sent or ''} |", flush=True)


def measure(bench: Bench, size: str, seed: int, every_row: bool) -> None:
    save, large = bench.folder / f"{size}.json", size == "large"
    casters = campaigns.build(save, campaigns.SCALES[size], seed)
    peers = bench.peers()
    empty, start, do = bench.starts(save)
    print(f"\n### The {size} campaign ({save.stat().st_size / 1e6:.1f} MB)\n")
    beside = (
        f"{name} {peers[name] * 1000:.1f} ms"
        for name in ("empty key", "VisiData key", "stock edit")
    )
    print(f"Beside: empty app's start {empty * 1000:.0f} ms, {', '.join(beside)}.\n")
    print("| What | Time | Ratio | Target | Bytes |\n|---|---|---|---|---|")
    row("First screen, to the empty app", start, empty, 1.6 if large else 1.3)
    row("One `do` call, to the empty app's start", do, empty, 1 if large else 0.5)
    with bench.meter(SPELLSPOOR, save) as app:
        app.wait_for("Ledger")
        app.key_to_paint(":scene\r")
        app.key_to_paint(ESCAPE)
        for number, pane in enumerate(("Roster", "Spells", "Checks", "Ledger"), 1):
            app.key_to_paint(str(number), timeout=0.2)
            seconds, sent = keys(app, DOWN, UP)
            row(f"Cursor key in {pane}, to VisiData", seconds, peers["VisiData key"], 0.5, sent)
        app.key_to_paint("1X")
        timed = {k: middle(v) for k, v in (bench.verbs(app, casters) | bench.screens(app)).items()}
        report_commands(timed, peers["stock edit"], 1 if large else 1 / 3, every_row)
        outside = bench.outside_change(app, save)
        idle = [app.idle(0.5) and app.idle(5), app.key_to_paint(":") and app.idle(5)]
        memory = app.peak_rss()
    share, sent = memory / peers["empty memory"], sum(size for size, _ in idle)
    print(
        f"\nPeak memory {memory / 1e6:.0f} MB, {share:.2f} of the empty app's",
        end=" ",
    )
    print(f"(target {2.5 if large else 1.5}).")
    print(f"Idle: {sent} bytes, {max(cpu for _, cpu in idle) / 5:.1%} of a core.")
    print(f"A change from outside shows in {outside * 1000:.0f} ms.")
    imports = (
        f"{rows:,} rows {bench.import_time(save, rows) * 1000:.0f} ms" for rows in (100, 1000)
    )
    print(f"Through `do`: import of {', '.join(imports)};", end=" ")
    print(f"1,000 lines, each saved, {bench.do(save, ['next', 'note A note'] * 500):.1f} s.")


def report_commands(
    timed: dict[str, tuple[float, int]], stock: float, target: float, every_row: bool
) -> None:
    seconds, sent = middle(list(timed.values()))
    row(
        f"Median of {len(timed)} commands and screens, to the stock edit",
        seconds,
        stock,
        target,
        sent,
    )
    slowest = sorted(timed, key=lambda label: -timed[label][0])
    wanted = {"next", "cast", "check", "undo", "save", "load", "wait", *slowest[:5]}
    wanted.add(max(timed, key=lambda label: timed[label][1]))
    for label in slowest:
        if every_row or label in wanted or timed[label][0] > stock * target:
            row(label, timed[label][0], stock, target, timed[label][1])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**6), help="fresh if not given"
    )
    parser.add_argument("--runs", type=int, default=5, help="of each command; medians are given")
    parser.add_argument("--size", choices=campaigns.SCALES, help="only this campaign")
    parser.add_argument("--all", action="store_true", help="a row for every command")
    options = parser.parse_args()
    compileall.compile_dir(bundled.ROOT / "tui", quiet=1)
    print(f"Seed {options.seed}, {os.cpu_count()} cores, Python {sys.version.split()[0]}.")
    for size in [options.size] if options.size else campaigns.SCALES:
        with tempfile.TemporaryDirectory() as folder:
            measure(Bench(Path(folder), options.runs), size, options.seed, options.all)


main()
