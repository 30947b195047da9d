"""The named screens: the log, rulings, campaigns, checkpoints, palette, keys and matrix."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tui.commands.declare import VERBS
from tui.commands.manual import page
from tui.listing import Column, Listing, Row
from tui.rules.rulings import rulings
from tui.rulings import RULINGS
from tui.store import folder
from tui.store.checkpoints import summary_of
from tui.text import fold, quoted
from tui.ui.keys import SCREEN_KEYS, key_name, shown_line, verb_keys
from tui.ui.matrix import Matrix
from tui.ui.sheets import Filter, ListSheet, Sheet, TextSheet
from tui.views.log import log, log_lines
from tui.views.roster import MARKS
from tui.views.rulings import ruling_list

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor

_SAVE_COLUMNS = (
    Column("Name", 13, grow=1),
    Column("Saved", 16),
    Column("Game time", 11, grow=1),
    Column("Scene", 12, grow=2, needs=64),
)


def _saves(title: str, paths: list[Path], detail: str, empty: str) -> Listing:
    glance = cache(summary_of)

    def row(path: Path) -> Row:
        seen = glance(path)
        return Row((seen.name, seen.real_time, seen.game_time, seen.scene))

    return Listing(title, _SAVE_COLUMNS, paths, row, lambda _: [detail], empty=empty)


def _checkpoints(app: "Spellspoor") -> Sheet:
    paths = app.session.save.checkpoints.newest_first()
    listing = _saves(
        "Checkpoints", paths, "Enter loads it; u takes that back.", "None yet: s saves."
    )

    def load(path: Path) -> None:
        app.close_all()
        app.run_line(f"load {quoted(path.stem)}")

    sheet = ListSheet(app, lambda _: listing, "load", load)
    sheet.table.select(next((path for path in paths if path.stem.startswith("quick-")), None))
    return sheet


def _campaigns(app: "Spellspoor") -> Sheet:
    detail = "To start another, type  :open NAME new"
    listing = _saves("Campaigns", folder.campaigns(), detail, detail)

    def switch(path: Path) -> None:
        app.close_all()
        app.run_line(f"open {quoted(str(path))}")

    return ListSheet(app, lambda _: listing, "open", switch)


def _log(app: "Spellspoor") -> Sheet:
    def read(key: int) -> None:
        app.open(TextSheet(app, "Log", "\n".join(log_lines(app.campaign, app.campaign.log[key]))))

    return ListSheet(app, log, "read", read)


def _rulings(app: "Spellspoor") -> Sheet:
    def change(name: str) -> None:
        value = "" if RULINGS[name].choices else rulings(app.campaign).text(name)
        app.offer(f"rule {name} {value}")

    return ListSheet(app, ruling_list, "change", change)


def _palette(app: "Spellspoor") -> None:
    listing = Listing(
        "Verbs",
        (Column("", 9), Column("", 20, grow=1)),
        list(VERBS),
        lambda name: Row((name, VERBS[name].summary)),
        lambda name: [VERBS[name].usage, f"Example: {VERBS[name].example}"],
        words=lambda name: " ".join(page(name)),
    )
    sheet = ListSheet(app, lambda _: listing, "type it", str)
    table, last_query = sheet.table, ""

    def best_first() -> None:
        nonlocal last_query
        if (query := fold(table.query)) != last_query:
            last_query = query
            table.keys = sorted(table.keys, key=lambda name: not str(name).startswith(query))
            table.move("home")

    def finish(key: str) -> None:
        app.close(sheet)
        if key == "enter" and table.keys:
            app.offer(f"{table.selected} ")

    app.open(sheet)
    app.open(Filter(app, table, best_first, finish))


def _keys(app: "Spellspoor") -> Sheet:
    pane = app.pane.title
    on_rows = [(key, "{" in key.line) for key, _ in verb_keys(pane)]
    lines = ["A line that ends in … waits for you to finish it. Type :help for the verbs."]
    lines += [MARKS] if pane == "Roster" else []
    for title, wanted in (("On the selected row", True), ("Anywhere", False)):
        keys = [key for key, uses_row in on_rows if uses_row == wanted]
        keys.sort(key=lambda key: (key.key != "enter", key.key.lower()))
        lines += ["", title, *(f"  {key_name(k.key):6} {k.label:12} {shown_line(k)}" for k in keys)]
    lines += ["", "The screen"]
    lines += [
        f"  {' '.join(map(key_name, entry.keys[:4])):12} {entry.help}" for entry in SCREEN_KEYS
    ]
    return TextSheet(app, f"Help: keys in {pane}", "\n".join(lines))


SCREENS: dict[str, Callable[["Spellspoor"], Sheet | None]] = {
    "checkpoints": _checkpoints,
    "campaigns": _campaigns,
    "log": _log,
    "rulings": _rulings,
    "palette": _palette,
    "keys": _keys,
    "matrix": Matrix,
}
