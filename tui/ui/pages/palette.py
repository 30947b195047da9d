"""The palette: any verb or key, found by a few of its letters or by what it does.

Textual's own searches in a worker, so that an Enter typed ahead would choose from a stale list.
"""

from collections.abc import Hashable
from functools import cache
from typing import ClassVar

from msgspec import Struct
from textual.binding import Binding, BindingType
from textual.fuzzy import FuzzySearch

from tui.commands import manual
from tui.commands.declare import VERBS
from tui.commands.synonyms import SYNONYMS
from tui.listing import Column, Listing, Row
from tui.text import plain
from tui.ui.keys import SCREEN_KEYS, key_names
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage
from tui.ui.pages.look import CHOICES
from tui.ui.panel import FilterLine
from tui.ui.requests import Act, Close, OfferLine
from tui.widgets.key_bar import key_name

_COLUMNS = (Column("", 14), Column("", 20, grow=1), Column("", 6, right=True, needs=56))
_BEFORE_A_LETTER = 0.01  # Seconds.


class _Choice(Struct, frozen=True):
    summary: str
    key: str = ""
    action: str = ""  # Empty for a verb.
    line: str = ""  # What an everyday word stands for.


@cache
def _choices() -> dict[str, _Choice]:
    verbs = {
        name: _Choice(
            verb.summary, next((key_name(k.key) for k in verb.keys if k.key != "enter"), "")
        )
        for name, verb in VERBS.items()
    }
    keys = {
        key.description: _Choice(key.tooltip, key_names(key)[0], key.action) for key in SCREEN_KEYS
    }
    looks = {name: _Choice(summary, action=action) for action, (name, summary) in CHOICES.items()}
    everyday = {
        word: _Choice(f"{meant.line.strip()}: {meant.does}", line=meant.line)
        for word, meant in SYNONYMS.items()
    }
    others = keys | looks | everyday
    return verbs | {name: choice for name, choice in others.items() if name not in verbs}


@cache
def _words(name: str) -> str:
    return plain(" ".join(manual.page(name) if name in VERBS else [name, _choices()[name].summary]))


def _best_first(query: str, fuzzy: FuzzySearch) -> list[Hashable]:
    def closeness(name: str) -> tuple[bool, bool, bool, float, bool]:
        if name in SYNONYMS:  # Found only by its start, and after a verb that starts so.
            return name == query, False, name.startswith(query), 0, False
        in_its_help = all(term in _words(name) for term in query.split())
        likeness = fuzzy.match(query, name)[0]
        return name == query, name.startswith(query), False, likeness, in_its_help

    found = {name: closeness(name) for name in _choices()} if query else {}
    matching = sorted(
        (name for name in found if any(found[name])), key=found.__getitem__, reverse=True
    )
    return [*matching] if query else [name for name in _choices() if name not in SYNONYMS]


def _row(name: str) -> Row:
    choice = _choices()[name]
    return Row((name, (choice.summary, "quiet"), (choice.key, "key")))


def _detail(name: str) -> list[str]:
    name = _choices()[name].line.partition(" ")[0] or name
    return [VERBS[name].usage, f"Example: {VERBS[name].example}"] if name in VERBS else []


class Palette(ListPage):
    floats = True

    def __init__(self, opening: Opening) -> None:
        self._query, self._fuzzy = "", FuzzySearch()
        super().__init__(lambda _: self._listing(), "choose", self._chosen)

    def on_mount(self) -> None:
        # Reading every verb's help takes a moment, which the first letter should not wait for.
        self.set_timer(_BEFORE_A_LETTER, lambda: [*map(_words, _choices())])

    def _listing(self) -> Listing:
        found = _best_first(self._query, self._fuzzy)
        return Listing(
            "Verbs and keys", _COLUMNS, found, _row, _detail, empty="Nothing is like that."
        )

    def _chosen(self, name: str) -> Act | OfferLine:
        self.action_close()
        choice = _choices()[name]
        return Act(choice.action) if choice.action else OfferLine(choice.line or f"{name} ")

    def filter(self, query: str) -> None:
        self._query = plain(query)
        self.rows.show(self._listing())
        self.action_home()

    def wanted_lines(self) -> int:
        return 12

    def line(self) -> FilterLine:
        return _PaletteLine(self)


class _PaletteLine(FilterLine):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "finish", "choose"),
        Binding("escape,ctrl+c", "clear", "close"),
    ]
    table: Palette

    def action_finish(self) -> None:
        self.table.action_choose()

    def action_clear(self) -> None:
        self.post_message(Close(self.table))


page = Palette
