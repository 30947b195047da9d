"""The keys of the panes. One record each feeds the dispatch, the footer, help and the manual."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from tui.commands.declare import VERBS, Key


class ScreenKey(Struct, frozen=True):
    keys: tuple[str, ...]
    action: str  # A method of the Board; empty where the pane or the app deals with the key.
    label: str
    help: str


SCREEN_KEYS = (
    ScreenKey((":",), "type_lines", "line", "Open the command line, until Escape."),
    ScreenKey(("up", "down", "pageup", "pagedown", "home", "end"), "", "move", "Select a row."),
    ScreenKey(("tab",), "next_pane", "pane", "The next pane."),
    ScreenKey(("shift+tab",), "previous_pane", "pane", "The pane before."),
    ScreenKey(("1", "2", "3", "4"), "numbered_pane", "pane", "Roster, Spells, Checks or Ledger."),
    ScreenKey(("left", "right"), "", "pair", "Roster: move the + that marks the pair's other end."),
    ScreenKey((" ",), "", "mark", "Roster: keep the selected row as the other end."),
    ScreenKey(("e",), "edit", "edit", "Edit the selected entry in a form."),
    ScreenKey(("/",), "filter", "find", "Filter this pane."),
    ScreenKey(("escape",), "unfilter", "clear", "Clear the filter."),
    ScreenKey(("l",), "checkpoints", "load", "List the checkpoints to load."),
    ScreenKey(("o",), "whole_reply", "reply", "The last reply in full."),
    ScreenKey(("y",), "copy", "copy", "Copy the read-aloud line to your own clipboard."),
    ScreenKey(
        ("b", "ctrl+l"), "cover", "cover", "Cover the screen. ctrl+l works while typing too."
    ),
    ScreenKey(("f", "ctrl+p"), "palette", "verbs", "The command palette: find any verb."),
    ScreenKey(("?",), "show_keys", "help", "The keys for this pane."),
    ScreenKey(("q", "ctrl+c"), "quit", "quit", "Quit at once. All is saved."),
)
ACTIONS = {key: entry.action for entry in SCREEN_KEYS for key in entry.keys if entry.action}
_FIELD = re.compile(r"\{(\w+)\}")


def key_name(key: str) -> str:
    return {" ": "Space", "enter": "Enter", "escape": "Esc", "tab": "Tab"}.get(key, key)


def verb_keys(pane: str | None = None) -> Iterator[tuple[Key, str]]:
    """Each key that fills in a line, with its verb's summary."""
    for verb in VERBS.values():
        for key in verb.keys:
            if pane is None or not key.panes or pane in key.panes:
                yield key, verb.summary


@cache
def _with_needs(pane: str) -> list[tuple[Key, frozenset[str]]]:
    return [(key, frozenset(_FIELD.findall(key.line))) for key, _ in verb_keys(pane)]


def applicable(pane: str, fields: dict[str, str]) -> dict[str, Key]:
    """For each key, the first of its lines that the row has the fields for."""
    return {key.key: key for key, needs in reversed(_with_needs(pane)) if fields.keys() >= needs}


def filled(key: Key, fields: dict[str, str]) -> list[str]:
    """The line: in one piece if it runs at once, else in two around the cursor."""
    return [piece.format_map(fields) for piece in key.line.split("|")]


def shown_line(key: Key) -> str:
    """For help: fields in capitals, without those that only pick a kind of row."""
    line = re.sub(r"(?<=[}|])\{\w+\}", "", key.line)
    return _FIELD.sub(lambda field: field[1].upper(), line).replace("|", "…")
