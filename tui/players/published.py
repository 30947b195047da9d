"""All that the players have been told, in finished words. Every players' view draws on this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from tui.calendars import PLAIN, Calendar
from tui.lazy import Mapped
from tui.players.board import Board, when
from tui.players.casebook import as_published, casebook_of
from tui.players.reveals import Reveal
from tui.players.wording import words


class Told(Struct, frozen=True):
    text: str
    scene: int
    when: str  # Empty for what an older version told.
    newest: bool  # It came with the last publishing.


class Scene(Struct, frozen=True):
    number: int
    when: str  # Of its first line. A later line shows its own wherever the time has changed.
    lines: Sequence[Told]

    @property
    def title(self) -> str:
        return scene_title(self.number, self.when)


def with_times(lines: Iterable[Told], above: str) -> Iterator[tuple[Told, str]]:
    """Each line with its time, or with nothing if that is the same as the one above it."""
    for told in lines:
        yield told, "" if told.when == above else told.when
        above = told.when


def scene_title(number: int, when: str) -> str:
    """The GM's own title may be a secret."""
    return f"Scene {number}, {when}" if when else f"Scene {number}"


class Published:
    """Two are equal if they show the same. A line or card is worded when it is first looked at."""

    def __init__(self, reveals: Iterable[Reveal] = (), calendar: Calendar = PLAIN) -> None:
        self._reveals, self._calendar = as_published(reveals), calendar
        self._told = partial(_told, calendar, self._reveals[-1].published if self._reveals else 0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Published):
            return NotImplemented
        return (self._reveals, self._calendar) == (other._reveals, other._calendar)

    @cached_property
    def lines(self) -> Sequence[Told]:
        """In the order in which they were published."""
        return Mapped(self._told, self._reveals)

    @cached_property
    def scenes(self) -> Sequence[Scene]:
        """The same lines, by the scene in which they were learnt."""
        scene = attrgetter("scene")
        groups = [list(group) for _, group in groupby(sorted(self._reveals, key=scene), scene)]
        return Mapped(partial(_scene, self._calendar, self._told), groups)

    @cached_property
    def board(self) -> Board:
        return Board(casebook_of(self._reveals), self._calendar)


def _told(calendar: Calendar, last_tick: int, reveal: Reveal) -> Told:
    newest = reveal.published == last_tick
    return Told(words(reveal), reveal.scene, when(reveal, calendar), newest)


def _scene(calendar: Calendar, told: Callable[[Reveal], Told], reveals: list[Reveal]) -> Scene:
    return Scene(reveals[0].scene, when(reveals[0], calendar), Mapped(told, reveals))
