"""The measurements. Ours and a peer's are taken in turn, so that drift touches both."""

import asyncio
import os
import resource
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from benchmarks import script, web
from benchmarks.ptymeter import PtyMeter
from benchmarks.results import Results
from benchmarks.script import ENTER, TO_THE_PANES, Tour
from tui.commands.declare import VERBS, Preview
from tui.session import Session
from tui.store.folder import side_folder

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
SPELLSPOOR = BIN / "spellspoor"
_WHOLE_CAMPAIGN = ("load", "import", "export", "generate sandbox")
_QUIET, _STOCK_QUIET = 0.015, 0.05  # Stock Textual may wait a frame between two paints.
_IDLE_SECONDS = 3
_AS_BUILT = "as-built"


class Bench:
    """With `by_cpu`, each time is the processor's, which a busy machine disturbs far less."""

    def __init__(self, save: Path, casters: list[str], runs: int, by_cpu: bool) -> None:
        self.save, self.folder, self.casters = save, save.parent, casters
        self.runs, self.by_cpu, self.results = runs, by_cpu, Results()
        settings = {"SPELLSPOOR_SAVES": str(self.folder), "HOME": str(self.folder)}
        self.env = os.environ | settings | {"TERM": "xterm-256color"}

    def starts(self) -> None:
        os.utime(self.save)  # Or it might open on the recap, as after hours away.
        for _ in range(3 * self.runs):
            with self._meter(SPELLSPOOR, self.save) as app:
                self.results.add("start", "first screen", self._shown(app, "Ledger"))
            with self._meter(sys.executable, HERE / "baseline_empty.py") as empty:
                self.results.peers["empty app"].append(self._shown(empty, "Row"))
            self.results.add("do", "next", self._do("next"))

    def keys(self) -> None:
        """Each run is a new login, so that none finds the last one's pictures ready."""
        for _ in range(self.runs):
            self._keys_once()

    def _keys_once(self) -> None:
        table = script.roster_file(self.folder / "vd.csv", 2000, "Row")
        with self._meter(BIN / "vd", table) as visidata:
            visidata.wait_for("Row 5")
            visidata.idle(1)
            with self._opened() as app:
                self._press(app, f":scene{ENTER}")  # Fills the Checks pane.
                self._tour(app, script.tours(self.casters), visidata)
                self._press(app, f"{TO_THE_PANES}1X")
                self._note_memory(app)
            with self._meter(SPELLSPOOR, "watch", self.save) as app:
                app.wait_for("learnt")
                app.idle(0.5)
                self._tour(app, script.PLAYERS_TOURS, visidata)

    def web_pages(self) -> None:
        """By the clock, whatever `by_cpu` says, as three processes share the work."""
        timed = web.time_reveals(Session(self.save), self.casters, 2 * self.runs)
        for line, times in asyncio.run(timed).items():
            for milliseconds in times:
                self.results.add("web", f"`{line}`", milliseconds)

    def commands(self) -> None:
        stock = self._meter(sys.executable, HERE / "baseline_stock.py", self.folder / "db")
        with stock, self._opened() as app:
            stock.wait_for("Row 0")
            self._press(app, f":save {_AS_BUILT}{ENTER}")
            for run in range(self.runs):
                if run:  # Each run adds some 15 casters, and the next must not start from those.
                    self._press(app, f"{TO_THE_PANES}:load {_AS_BUILT}{ENTER}")
                for number, line in enumerate(script.lines(self.casters, run, self.folder)):
                    self._time_line(app, line)
                    if not number % 4:
                        edit = self._press(stock, "n", _STOCK_QUIET)[0]
                        self.results.peers["stock edit"].append(edit)
                for key in script.KEYS_THAT_RUN_LINES:
                    self._press(app, f"{TO_THE_PANES}1{script.HOME}{script.DOWN}")
                    self.results.add("command", f"key `{key}`", *self._press(app, key))
                for page, key in script.PAGES.items():
                    self._press(app, TO_THE_PANES)
                    self.results.add("page", page, *self._press(app, key))
            self._note_memory(app)
            self._idle(app)
        lines = script.lines(self.casters, 0, self.folder)
        self.results.faults += [
            f"`{verb}` is not timed" for verb in VERBS.keys() - {line.split()[0] for line in lines}
        ]
        every_one = (side_folder(self.save) / "checkpoints").iterdir()
        checkpoints = (path for path in every_one if path.stem != _AS_BUILT)
        room = sum(path.stat().st_size for path in checkpoints) / self.save.stat().st_size
        self.results.add("checkpoints", "all automatic ones", room)

    def _tour(self, app: PtyMeter, tours: Mapping[str, Tour], visidata: PtyMeter) -> None:
        peer = self.results.peers["VisiData"]
        for screen, tour in tours.items():
            self._press(app, TO_THE_PANES + tour.way_in)
            for kind, moves in (("key", tour.small), ("sweeping key", tour.sweeping)):
                for move, keys in moves.items():
                    for number, key in enumerate(keys):
                        seconds, sent = self._press(app, key)
                        if sent:
                            self.results.add(kind, f"{screen}: {move}", seconds, sent)
                        if number % 2:
                            peer.append(self._press(visidata, "jk"[len(peer) // 15 % 2])[0])

    def _time_line(self, app: PtyMeter, line: str) -> None:
        line, _, comment = line.partition("  #")
        verb, *words = line.split()
        name = f"{verb} {words[0]}" if verb in ("export", "generate") or words == ["all"] else verb
        name += " html" * line.endswith(".html")
        kind = "whole campaign" if name.startswith(_WHOLE_CAMPAIGN) else "command"
        self._press(app, f"{TO_THE_PANES}:{line[0]}\x1b[200~{line[1:]}\x1b[201~")
        if VERBS[verb].preview in (Preview.CONFIRM, Preview.ROLLED):
            self.results.add(kind, f"`{name}`'s preview", *self._press(app, ENTER))
        timing = self._press(app, ENTER)
        if _has_run(app):
            self.results.add(kind, f"`{name}`{comment}", *timing)
            return
        app.idle(1)  # A pause after its progress line can pass for its end. That time is no use.
        if not _has_run(app):
            self.results.faults.append(f"`{line}` was refused")

    def _idle(self, app: PtyMeter) -> None:
        for state, keys in (("at the panes", ""), ("line open", ":")):
            self._press(app, TO_THE_PANES + keys)
            app.idle(0.5)
            sent, busy = app.idle(_IDLE_SECONDS)
            self.results.add("idle", state, 100 * busy / _IDLE_SECONDS, sent)

    def _note_memory(self, app: PtyMeter) -> None:
        with self._meter(sys.executable, HERE / "baseline_empty.py") as empty:
            empty.wait_for("Row 0")
            self.results.peers["empty app's memory"].append(empty.peak_rss())
        case = "after every verb" if "command" in self.results.cases else "after every key"
        self.results.add("memory", case, app.peak_rss())

    def _meter(self, *argv: object) -> PtyMeter:
        return PtyMeter(list(map(str, argv)), env=self.env)

    def _opened(self) -> PtyMeter:
        app = self._meter(SPELLSPOOR, self.save)
        app.wait_for("saved")
        app.idle(1)
        self._press(app, TO_THE_PANES)
        return app

    def _shown(self, app: PtyMeter, text: str) -> float:
        return app.cpu_until(text) if self.by_cpu else app.wait_for(text)

    def _press(self, app: PtyMeter, keys: str, quiet: float = _QUIET) -> tuple[float, int]:
        """Seconds and bytes."""
        before = app.cpu_seconds()
        seconds, sent = app.key_to_rest(keys, quiet)
        return app.cpu_seconds() - before if self.by_cpu else seconds, sent

    def _do(self, line: str) -> float:
        clock = _children_cpu if self.by_cpu else time.perf_counter
        began = clock()
        call = [SPELLSPOOR, "do", self.save, line]
        subprocess.run(call, env=self.env, check=True, capture_output=True)
        return clock() - began


def _has_run(app: PtyMeter) -> bool:
    return app.text.split("\n")[-2].strip("▌ ") == ":"


def _children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
