"""Time Spellspoor in a real pty, beside the baselines and VisiData, and print the ratios."""

import argparse
import compileall
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import campaigns
from benchmarks.bench import SPELLSPOOR, Bench, Sample, Samples
from tui import bundled

TARGETS = {
    "usual": {"start": 1.3, "do": 0.5, "key": 0.5, "command": 1 / 3, "memory": 1.5},
    "large": {"start": 1.6, "do": 1.0, "key": 0.5, "command": 1.0, "memory": 2.5},
}
ALWAYS_SHOWN = {"next", "cast", "check", "undo", "save", "load", "wait", "import"}


def row(
    what: str, samples: list[Sample], target: float, beside: list[Sample] | None = None
) -> None:
    ours, peer = seconds(samples), peer_seconds(beside or samples)
    missed = " missed" if round(ours / peer, 2) > round(target, 2) else ""
    times = f"{ours * 1000:.1f} | {peer * 1000:.1f} | {ours / peer:.2f}"
    sent = round(median(sample.sent for sample in samples))
    print(f"| {what} | {times} | {target:.2f}{missed} | {sent or ''} |", flush=True)


def seconds(samples: list[Sample]) -> float:
    return median(sample.seconds for sample in samples)


def peer_seconds(samples: list[Sample]) -> float:
    return median(sample.peer_seconds for sample in samples)


def report_commands(timed: Samples, target: float, every_row: bool) -> None:
    # The peer's samples are pooled, as its pauses would flatter whichever command they follow.
    everything = [sample for samples in timed.values() for sample in samples]
    row(f"All {len(timed)} commands and screens; the stock edit", everything, target)
    for label in sorted(timed, key=lambda label: -seconds(timed[label])):
        too_slow = seconds(timed[label]) > target * peer_seconds(everything)
        if every_row or too_slow or label in ALWAYS_SHOWN:
            row(label, timed[label], target, everything)


def measure(bench: Bench, size: str, seed: int, every_row: bool) -> None:
    casters, targets = campaigns.build(bench.save, size, seed), TARGETS[size]
    print(f"\n### The {size} campaign ({bench.save.stat().st_size / 1e6:.1f} MB)\n")
    print("| What; beside what | ms | Peer's ms | Ratio | Target | Bytes |\n" + "|---" * 6 + "|")
    starts, calls, empty_memory = bench.starts()
    row("First screen; the empty app's", starts, targets["start"])
    row("One `do` call; the empty app's start", calls, targets["do"])
    with bench.meter(SPELLSPOOR, bench.save) as app:
        app.wait_for("Ledger")
        for pane, samples in bench.cursor_keys(app).items():
            row(f"Cursor key in {pane}; VisiData's", samples, targets["key"])
        report_commands(bench.commands(app, casters), targets["command"], every_row)
        outside = bench.outside_change(app)
        idle = [app.idle(0.5) and app.idle(5), app.key_to_paint(":") and app.idle(5)]
        memory = app.peak_rss()
    sent, busy = sum(size for size, _ in idle), max(cpu for _, cpu in idle) / 5
    small, big = (bench.import_time(rows) * 1000 for rows in (100, 1000))
    script = bench.do(["next", "note A note"] * 500)
    share = f"{memory / empty_memory:.2f} of the empty app's (target {targets['memory']})"
    print(f"\n- Peak memory: {memory / 1e6:.0f} MB, {share}.")
    print(f"- Idle: {sent} bytes and {busy:.1%} of a core.")
    print(f"- A change from outside shows in {outside * 1000:.0f} ms.")
    print(f"- Through `do`: importing 100 rows takes {small:.0f} ms, and 1,000 rows {big:.0f} ms.")
    print(f"- Through `do`: 1,000 lines, each saved, take {script:.1f} s.")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="else fresh")
    parser.add_argument("--runs", type=int, default=5, help="of each command; medians are given")
    parser.add_argument("--size", choices=campaigns.SCALES, help="only this campaign")
    parser.add_argument("--all", action="store_true", help="a row for every command")
    options = parser.parse_args()
    compileall.compile_dir(bundled.ROOT / "tui", quiet=1)
    print(f"Seed {options.seed}, {os.cpu_count()} cores, Python {sys.version.split()[0]}.")
    for size in [options.size] if options.size else campaigns.SCALES:
        with tempfile.TemporaryDirectory() as folder:
            measure(
                Bench(Path(folder, f"{size}.json"), options.runs), size, options.seed, options.all
            )


main()
