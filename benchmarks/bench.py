"""The measurements. Ours and a peer's are taken in turn, so that drift touches both."""

import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import script
from benchmarks.ptymeter import PtyMeter
from benchmarks.script import DOWN, ENTER, ESCAPE, UP
from tui.commands.declare import VERBS

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
SPELLSPOOR = BIN / "spellspoor"


class Sample(NamedTuple):
    seconds: float
    peer_seconds: float
    sent: int = 0


Samples = dict[str, list[Sample]]


class Bench:
    def __init__(self, save: Path, runs: int) -> None:
        self.save, self.folder, self.runs = save, save.parent, runs
        settings = {"SPELLSPOOR_SAVES": str(self.folder), "HOME": str(self.folder)}
        self.env = os.environ | settings | {"TERM": "xterm-256color"}

    def meter(self, *argv: object) -> PtyMeter:
        return PtyMeter(list(map(str, argv)), env=self.env)

    def do(self, lines: Sequence[str], save: Path | None = None) -> float:
        call, text = [SPELLSPOOR, "do", save or self.save], "\n".join(lines).encode()
        began = time.perf_counter()
        subprocess.run(call, input=text, env=self.env, check=True, capture_output=True)
        return time.perf_counter() - began

    def starts(self) -> tuple[list[Sample], list[Sample], int]:
        """The screen's start and one `do` call beside the empty app's start, and its memory."""
        screens, calls = [], []
        for _ in range(3 * self.runs):
            with self.meter(SPELLSPOOR, self.save) as app:
                ours = app.wait_for("Ledger")
            with self.meter(sys.executable, HERE / "baseline_empty.py") as app:
                empty, memory = app.wait_for("Row 0"), app.peak_rss()
            screens.append(Sample(ours, empty))
            calls.append(Sample(self.do(["next"]), empty))
        return screens, calls, memory

    def cursor_keys(self, app: PtyMeter) -> Samples:
        samples: Samples = defaultdict(list)
        table = script.roster_file(self.folder / "vd.csv", 2000, "Row")
        with self.meter(BIN / "vd", table) as visidata:
            visidata.wait_for("Row 5")
            visidata.idle(2)
            app.key_to_paint(f":scene{ENTER}{ESCAPE}")  # Fills the Checks pane.
            for number, pane in enumerate(("Roster", "Spells", "Checks", "Ledger"), 1):
                app.key_to_paint(str(number), timeout=0.2)
                for key in [DOWN] * 15 + [UP] * 15:
                    samples[pane].append(paired(app, key, visidata, "j" if key == DOWN else "k"))
        app.key_to_paint("1X")
        return samples

    def commands(self, app: PtyMeter, casters: list[str]) -> Samples:
        samples: Samples = defaultdict(list)
        with self.meter(sys.executable, HERE / "baseline_stock.py", self.folder / "db") as stock:
            stock.wait_for("Row 0")

            def time_key(label: str, key: str, quiet: float = 0.05) -> None:
                samples[label].append(paired(app, key, stock, "n", quiet))

            for run in range(self.runs):
                for line in script.lines(casters, run, self.folder):
                    verb, *words = line.split()
                    app.key_to_paint(f":{line}")
                    if verb == "import":
                        time_key("import preview", ENTER, quiet=0.2)
                    time_key(
                        f"{verb} {words[0]}" if verb == "export" or words == ["all"] else verb,
                        ENTER,
                    )
                    if app.text.split("\n")[-2].strip("▌ ") != ":":
                        raise SystemExit(f"Refused: {line}\n{app.text}")
                    for _ in range(2 if verb == "map" else 1):  # The map outlasts the line.
                        app.key_to_paint(ESCAPE)
                for label, key in script.SCREEN_KEYS.items():
                    time_key(label, key)
                    app.key_to_paint(ESCAPE)
                app.key_to_paint(":move party ")
                time_key("a typed letter", "w")
                time_key("completion with a preview", "\t")
                app.key_to_paint(ESCAPE)
        assert {label.split()[0] for label in samples} >= VERBS.keys(), "A verb is not timed."
        return samples

    def outside_change(self, app: PtyMeter) -> float:
        app.idle(0.3)
        self.do(["scene Outside"])
        began = time.perf_counter()
        while "Outside" not in app.text:
            app.idle(0.01)
        return time.perf_counter() - began

    def import_time(self, rows: int) -> float:
        copy = Path(shutil.copy(self.save, self.folder / f"copy{rows}.json"))
        return self.do([f"import {script.roster_file(self.folder / 'big.csv', rows, 'Mob')}"], copy)


def paired(app: PtyMeter, key: str, peer: PtyMeter, peer_key: str, quiet: float = 0.05) -> Sample:
    seconds, sent = app.key_to_paint(key, quiet)
    return Sample(seconds, peer.key_to_paint(peer_key)[0], sent)
