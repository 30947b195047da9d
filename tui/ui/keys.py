"""The keys of the panes. One record each feeds the dispatch, the footer, help and the manual."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from textual.binding import Binding

from tui.commands.declare import VERBS, Key
from tui.widgets.key_bar import key_name

CONFIRM = "ctrl+y"  # No word or sentence holds it, and nor does a habit of pressing Tab.

SCREEN_KEYS = [
    Binding("colon", "type_lines", "command", tooltip="Open the command line, until Escape."),
    Binding("tab", "next_pane(1)", "pane", tooltip="The next pane."),
    Binding("shift+tab", "next_pane(-1)", "pane before", tooltip="The pane before."),
    Binding("z", "zoom", "zoom", tooltip="Give this pane the whole screen, or share it again."),
    Binding("e", "edit", "edit", tooltip="Edit the selected entry in a form."),
    Binding("slash", "filter", "find", tooltip="Filter this pane."),
    Binding("escape", "unfilter", "clear", tooltip="Clear the filter."),
    Binding("l", "page('checkpoints')", "load", tooltip="List the checkpoints to load."),
    Binding("o,ctrl+o", "whole_reply", "reply", tooltip="The last reply in full."),
    Binding("y", "copy", "copy", tooltip="Copy the read-aloud line to your own clipboard."),
    Binding("W", "page('standing')", "recap", tooltip="Where things stand."),
    Binding("V", "page('look')", "theme", tooltip="Choose a theme, or turn the mouse off or on."),
    Binding("b,ctrl+l", "app.cover", "cover", tooltip="Cover the screen. ctrl+l works anywhere."),
    Binding("f,ctrl+p", "page('palette')", "palette", tooltip="The palette: find any verb or key."),
    Binding("question_mark", "page('keys')", "help", tooltip="The everyday verbs, and every key."),
    Binding("ctrl+r", "app.redraw", "redraw", tooltip="Draw the whole screen again."),
    Binding("q,ctrl+c", "app.quit", "quit", tooltip="Quit at once. All is saved."),
]
ROSTER_KEYS = [
    Binding("left", "mark_next(-1)", "pair", tooltip="Roster: move the + to the row before."),
    Binding("right", "mark_next(1)", "pair", tooltip="Roster: move the + to the next row."),
    Binding("space", "mark", "mark", tooltip="Roster: put the + on the selected row."),
    Binding("G", "sort", "sort", tooltip="Roster: sort by name, by chance, or by place again."),
]
_TABLE_KEYS = [
    (["up", "down", "pageup", "pagedown", "home", "end"], "Select a row."),
    (["-"], "Fold or open this group. On its heading, so do Space, left and right."),
    (["1", "2", "3", "4"], "Roster, Spells, Checks or Ledger."),
]
_FIELD = re.compile(r"\{(\w+)\}")


def key_names(binding: Binding) -> list[str]:
    return [key_name(key) for key in binding.key.split(",")]


def screen_key_help() -> list[tuple[list[str], str]]:
    return _TABLE_KEYS + [(key_names(key), key.tooltip) for key in (*ROSTER_KEYS, *SCREEN_KEYS)]


def verb_keys(pane: str | None = None) -> Iterator[Key]:
    """Each key that fills in a line."""
    for verb in VERBS.values():
        yield from (key for key in verb.keys if pane is None or not key.panes or pane in key.panes)


@cache
def _with_needs(pane: str) -> list[tuple[Key, frozenset[str]]]:
    return [(key, frozenset(_FIELD.findall(key.line))) for key in verb_keys(pane)]


@cache
def applicable(pane: str, fields: frozenset[str]) -> dict[str, Key]:
    """For each key, the first of its lines that a row has the fields for."""
    return {key.key: key for key, needs in reversed(_with_needs(pane)) if fields >= needs}


@cache
def footer_keys(pane: str, wanted: tuple[str, ...], fields: frozenset[str]) -> list[Binding]:
    """Those of the wanted keys that apply to a row, and then help."""
    labels = {key_names(key)[0]: key.description for key in (*SCREEN_KEYS, *ROSTER_KEYS)}
    labels |= {key_name(name): key.label for name, key in applicable(pane, fields).items()}
    return [
        Binding(key, "", labels[key_name(key)]) for key in (*wanted, "?") if key_name(key) in labels
    ]


def filled(key: Key, fields: dict[str, str]) -> list[str]:
    """The line: in one piece if it runs at once, else in two around the cursor."""
    return [piece.format_map(fields) for piece in key.line.split("|")]


def shown_line(key: Key) -> str:
    """For help: fields in capitals, without those that only pick a kind of row."""
    line = re.sub(r"(?<=[}|])\{\w+\}", "", key.line)
    return _FIELD.sub(lambda field: field[1].upper(), line).replace("|", "…")


def why_nothing_happened(key: str) -> str:
    """Empty for a key that never does anything."""
    if any(declared.key == key for declared in verb_keys()):
        return f"{key_name(key)} does not apply to this row. ? lists the keys."
    return layout_hint(key)


def layout_hint(key: str) -> str:
    if len(key) == 1 and key.isalpha():
        script = unicodedata.name(key, "Latin").split()[0].title()
        if script != "Latin" and not key.isascii():
            return f"That was a {script} {key}. The keys are Latin: switch your keyboard's layout."
    return ""
