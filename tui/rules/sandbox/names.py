"""Names for new entries. Each begins with three letters of its own, so three find it."""

from collections.abc import Mapping, Sequence
from random import Random

from tui.rules.campaign import Campaign
from tui.rules.indexes import Index, grouped
from tui.rules.records import Entry
from tui.rules.sandbox.tables import lines_of, own_table
from tui.rules.world import by_name
from tui.tables.rows import Row, TableName, row_of
from tui.text import fold, numbered, unaccented

_TELLING_LETTERS = 3


def _beginning(line: str) -> str:
    return unaccented(line.partition("|")[0])[:_TELLING_LETTERS]


_by_beginning: Index[Entry, Mapping[str, list[Entry]]] = grouped(
    "entries", lambda entry: _beginning(entry.name)
)


class Names:
    def __init__(self, campaign: Campaign, random: Random) -> None:
        self._campaign, self._random = campaign, random
        self._taken = set(by_name(campaign))
        self._beginnings = set(_by_beginning(campaign))

    def take(self, name: str) -> str:
        """The name, numbered if need be. It is then in use."""
        name = numbered(name, self._taken)
        self._taken.add(fold(name))
        self._beginnings.add(_beginning(name))
        return name

    def person(self) -> str:
        """A GM's own names are all used before any is made up, even if they begin alike."""
        names = lines_of(self._campaign, "names")
        is_own = own_table(self._campaign, "names")
        if free := self._distinct(names) or (is_own and self._unused(names)):
            return self.take(self._random.choice(free))
        start = self._best("name-starts")
        made_up = [start + end for end in lines_of(self._campaign, "name-ends")]
        return self.take(self._random.choice(self._unused(made_up) or made_up))

    def compound(self, first_words: TableName, noun: str) -> str:
        """Such as `Heron Tower`."""
        return self.take(f"{self._best(first_words)} {noun}")

    def row(self, table: TableName) -> Row:
        """From a table whose rows have whole names. The name is not taken yet."""
        return row_of(table, self._best(table))

    def _best(self, table: TableName) -> str:
        lines = lines_of(self._campaign, table)
        return self._random.choice(self._distinct(lines) or self._unused(lines) or lines)

    def _distinct(self, lines: Sequence[str]) -> list[str]:
        return [line for line in lines if _beginning(line) not in self._beginnings]

    def _unused(self, lines: Sequence[str]) -> list[str]:
        return [line for line in lines if fold(line.partition("|")[0]) not in self._taken]
