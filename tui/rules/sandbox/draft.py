"""The work in hand while one line generates: the growing campaign, its dice and its tables."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign, E
from tui.rules.change import Change
from tui.rules.dice import Dice
from tui.rules.entries import stored, unused_ids
from tui.rules.ledger.signatures import window_at
from tui.rules.records import Entry, Signed
from tui.rules.sandbox.names import Names
from tui.rules.sandbox.tables import lines_of
from tui.tables.rows import Row, TableName, row_of

T = TypeVar("T")
Edit = Callable[[Campaign, Dice, Entry, Mapping[str, object]], Change]
_TRIES = 30


class Options(Struct, frozen=True):
    """What the GM gave on the line. An entry is rolled, and then edited with these as by `set`."""

    given: Mapping[str, object] = {}  # By the parameters of the verb that makes the entry.
    edit: Edit | None = None
    name: str = ""

    def get(self, field: str, kind: type[T]) -> T | None:
        """For the options on which other rolls depend."""
        value = self.given.get(field)
        return value if isinstance(value, kind) else None

    def has(self, *fields: str) -> bool:
        return any(field in self.given for field in fields)

    def only(self, *fields: str) -> "Options":
        return Options({f: value for f, value in self.given.items() if f in fields}, self.edit)

    def without(self, *fields: str) -> "Options":
        return replace(self, given={f: value for f, value in self.given.items() if f not in fields})


NO_OPTIONS = Options()


class Remark(Struct, frozen=True):
    """A sentence for an entry's notes. It is worded last, when all that it might name exists."""

    entry: int
    wording: Row | TableName  # A row, or the table to draw one from.
    names: Mapping[str, str]  # For that table's own blanks.


class Draft:
    def __init__(self, campaign: Campaign, dice: Dice, seed: int) -> None:
        self.campaign, self.random = campaign, Random(seed)
        self.names = Names(campaign, self.random)
        self.made: list[int] = []
        self.remarks: list[Remark] = []
        self.dice = Dice(self._typed_or_rolled)  # For signatures.
        self._typed_dice, self._ids = dice, unused_ids(campaign)
        self._decks: dict[TableName, list[str]] = {}
        signed = (entry for entry in campaign.entries.values() if isinstance(entry, Signed))
        self._signatures = {entry.lineage[0] for entry in signed if entry.lineage}

    def _has_typed_face(self) -> bool:
        return len(self._typed_dice.rolled) < len(self._typed_dice.typed)

    def _typed_or_rolled(self, sides: int) -> int:
        if self._has_typed_face():
            return self._typed_dice.roll(sides)
        return self.random.randint(1, sides)

    @property
    def has_typed_dice(self) -> bool:
        return bool(self._typed_dice.typed)

    def one_in(self, times: int) -> bool:
        return self.random.randrange(times) == 0

    def row(self, table: TableName) -> Row:
        """As from a deck of cards: no row comes again until all have come."""
        if not (deck := self._decks.get(table)):
            deck = self._decks[table] = list(lines_of(self.campaign, table))
        return row_of(table, deck.pop(self.random.randrange(len(deck))))

    def unused_signature(self, place: int | None) -> int:
        """One that nobody has, unless the die is too small for that or its face was typed."""
        window = window_at(self.campaign, place)
        for _ in range(_TRIES):
            is_typed = self._has_typed_face()
            if (number := window.roll(self.dice)) not in self._signatures or is_typed:
                break
        self._signatures.add(number)
        return number

    def signature_among(self, numbers: Sequence[int]) -> int:
        """One that nobody has, if there is such a one."""
        unused = [number for number in numbers if number not in self._signatures]
        self._signatures.add(number := self.random.choice(unused or numbers))
        return number

    def blank(self, kind: type[E], name: str) -> E:
        """`name` has been taken from `names`, so it is free."""
        self.made.append(entry_id := next(self._ids))
        return kind(entry_id, name)

    def keep(self, entries: Sequence[Entry]) -> None:
        self.campaign = stored(self.campaign, entries)

    def edited(self, entry: E, options: Options) -> E:
        """An entry as it now stands, with the GM's options. If there are any, they store it."""
        if options.edit and options.given:
            stands = self.campaign.entries.get(entry.id, entry)
            self.campaign = options.edit(self.campaign, self.dice, stands, options.given).campaign
        return self.campaign.get(entry.id, type(entry))

    def remark(self, entry: Entry, *wordings: Row | TableName, **names: str) -> None:
        self.remarks += [Remark(entry.id, wording, names) for wording in wordings]
