"""Which entry each row stands for, and which of its cells are news. Play is never taken back."""

import re

from msgspec import Struct

from tui.copying import replace
from tui.errors import Refusal
from tui.exchange.arrivals import Arrival
from tui.exchange.memory import Match, Memory
from tui.rules.campaign import Campaign
from tui.rules.entries import blank, unused_ids
from tui.rules.import_report import ImportReport, Passed, Renumbered, Why
from tui.rules.records import Caster, Entry, Place
from tui.rules.world import by_name
from tui.text import fold


class Taken(Struct, frozen=True):
    """A row that is to be applied."""

    match: Match
    entry: Entry  # As it stands, or blank.
    is_new: bool
    news: Arrival  # Without the cells that the last import had too.

    def notes(self) -> str:
        """The file's notes take the place of its earlier ones, beside whatever play has added."""
        present, now, earlier = self.entry.notes, self.news.notes, self.match.earlier
        if now is None:
            return present
        if not earlier or not present:
            return now
        was = earlier.cells.get("notes")
        if was and was in present:
            return present.replace(was, now, 1)
        return present if now in present else f"{present}; {now}"


class Merge:
    def __init__(
        self, campaign: Campaign, memory: Memory, report: ImportReport, update: bool
    ) -> None:
        self.campaign, self.memory, self.report, self._update = campaign, memory, report, update
        self._kind: type[Entry] = Caster if report.kind == "casters" else Place
        self._ids = unused_ids(campaign)
        self._matches = memory.matches(of_casters=self._kind is Caster)
        self._arriving = {fold(match.name) for match in self._matches}
        self._claimed = {match.earlier.entry for match in self._matches if match.earlier}
        self._new: dict[str, Entry] = {}
        self._first_blank: Entry | None = None
        self._last_numbers: dict[str, int] = {}
        self.new_places: dict[int, Place] = {}  # Those that a cell names, and no row.

    def rows(self) -> list[Taken]:
        taken = [row for match in self._matches if (row := self._take(match))]
        for row in taken:
            self.memory.note_row(row.match, row.entry.id)
            (self.report.added if row.is_new else self.report.updated).append(row.entry.id)
        return taken

    def named(self, name: str) -> Entry | None:
        """What a cell means by a name: what this file has meant by it, or else whoever has it."""
        meant = self.campaign.entries.get(self.memory.entry_once_called(name) or 0)
        return self._new.get(fold(name)) or meant or by_name(self.campaign).get(fold(name))

    def place_named(self, name: str, where: str, column: str) -> Place:
        """It is made if there is none."""
        if not (place := self.named(name)):
            place = self._new[fold(name)] = blank(self.campaign, Place, name, next(self._ids))
            self.new_places[place.id] = place
            self.report.places_made.append(place.id)
        if not isinstance(place, Place):
            raise Refusal(f"{where}, column {column}: {name} is not a place's name.")
        self.memory.note_mention(name, place.id, is_new=place.id in self.new_places)
        return place

    def _take(self, match: Match) -> Taken | None:
        entries, earlier = self.campaign.entries, match.earlier
        if earlier and earlier.entry in entries:
            old = entries[earlier.entry]
            same = {c for c, cell in match.cells.items() if earlier.cells.get(c) == cell}
            if not {"x", "y"} <= same:
                same -= {"x", "y"}
            return Taken(match, old, False, match.arrival.without(same))
        holder = by_name(self.campaign).get(fold(match.name))
        if holder and self._is_another_creature(holder):
            holder = None
        earlier = earlier or self.memory.same_row_elsewhere(match)
        if earlier and earlier.entry in entries and earlier.entry not in self._claimed:
            holder = entries[earlier.entry]
        if holder:
            return self._take_over(match, holder)
        if earlier and earlier.entry not in entries and not self._update:
            self.report.passed.append(
                Passed(match.name, Why.REMOVED if earlier.entry else Why.GONE)
            )
            return None
        entry = self._blank(self._free_name(match.name))
        if entry.name != match.name:
            self.report.renumbered.append(Renumbered(entry.id, match.name))
        return Taken(match, entry, True, match.arrival)

    def _blank(self, name: str) -> Entry:
        """Blanks differ only in id and name, and finding their place is a walk of the roster."""
        entry_id = next(self._ids)
        self._first_blank = self._first_blank or blank(self.campaign, self._kind, name, entry_id)
        entry = self._new[fold(name)] = replace(self._first_blank, id=entry_id, name=name)
        return entry

    def _is_another_creature(self, holder: Entry) -> bool:
        is_generated = isinstance(holder, Caster) and self.memory.was_generated(holder)
        return self.memory.is_encounter and is_generated

    def _take_over(self, match: Match, holder: Entry) -> Taken | None:
        if not isinstance(holder, self._kind) or holder.id in self._claimed:
            self.report.passed.append(Passed(match.name, Why.NAME_TAKEN, holder.id))
            return None
        if not self._update and not self._is_bare(holder):
            self.report.passed.append(Passed(match.name, Why.FROM_ELSEWHERE, holder.id))
            return None
        self._claimed.add(holder.id)
        return Taken(match, holder, False, match.arrival)

    def _is_bare(self, entry: Entry) -> bool:
        """A place that a roster only named, and that play has left so, has nothing to lose."""
        return self.memory.was_only_mentioned(entry.id) and entry == Place(entry.id, entry.name)

    def _free_name(self, name: str) -> str:
        """A second encounter's Cultist 1 takes the next number that nobody has."""
        names = by_name(self.campaign)
        if fold(name) not in names and fold(name) not in self._new:
            return name
        stem = re.sub(r" [0-9]+$", "", name)
        number = self._last_numbers.get(stem, 1)
        while True:
            number += 1
            key = fold(f"{stem} {number}")
            if not (key in names or key in self._new or key in self._arriving):
                self._last_numbers[stem] = number
                return f"{stem} {number}"
