"""What earlier imports left: which entry each row of a file became, and what its cells said."""

import re
from collections import defaultdict
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from tui.exchange.arrivals import Arrival
from tui.rules.campaign import Campaign, next_id
from tui.rules.log import imports
from tui.rules.records import NO_ART, Caster, ImportedRow
from tui.rules.world import every
from tui.text import fold

_POSITION = ("hex", "x", "y")
# Version 1.0 remembered no rows, but its log tells whom each import brought, at what skill.
_OLD_REPLY = re.compile(r"Added \d+, updated \d+, passed over \d+\.\n")
_OLD_ROW = re.compile(r"^(Added|Updated) (.+): N?PC, (?:(.+?) (\d+)%|bystander), ", re.MULTILINE)


class Match(Struct):
    arrival: Arrival
    cells: dict[str, str]
    name: str  # With a number, if the file repeats it.
    earlier: ImportedRow | None = None


def remembered_scale(campaign: Campaign, origin: str) -> str | None:
    rows = (row for row in campaign.imported.values() if row.origin == origin)
    return next((row.cells["scale"] for row in rows if "scale" in row.cells), None)


class Memory:
    """The rows of one origin.

    Beside the file's own rows, which have a `name` cell, there is one for each place that a cell
    names (with `made`, if the import made it), and a nameless one for the file's `scale`.
    """

    def __init__(self, campaign: Campaign, origin: str, arrivals: list[Arrival]) -> None:
        self._campaign, self._arrivals = campaign, arrivals
        self.is_encounter = bool(arrivals and arrivals[0].fingerprint)
        self._path = origin
        if self.is_encounter:
            origin = _encounter(campaign, arrivals)
        elif _is_paste(origin) and (pasted_before := _earlier_paste(campaign, origin, arrivals)):
            origin = pasted_before
        self._origin = origin
        self._own: dict[str, ImportedRow] = {}
        self._others: dict[str, list[ImportedRow]] = defaultdict(list)
        self._described: set[int | None] = set()
        self._made_for_a_cell: set[int | None] = set()
        self._generated: set[int | None] = set()
        for row in campaign.imported.values():
            if row.origin == self._origin:
                self._own[fold(row.name)] = row
            else:
                self._others[fold(row.name)].append(row)
            if "name" in row.cells:
                self._described.add(row.entry)
            if "made" in row.cells:
                self._made_for_a_cell.add(row.entry)
            if "fingerprint" in row.cells:
                self._generated.add(row.entry)
        self._next_id = next_id(campaign.imported)
        self._written: dict[int, ImportedRow] = {}

    def matches(self, of_casters: bool) -> list[Match]:
        matches = [Match(arrival, _cells(arrival), arrival.name) for arrival in self._arrivals]
        _number_repeats(matches)
        namesakes: dict[str, list[Match]] = defaultdict(list)
        earlier: dict[str, list[ImportedRow]] = defaultdict(list)
        for match in matches:
            namesakes[fold(match.arrival.name)].append(match)
        for row in self._own.values():
            if "name" in row.cells:
                earlier[fold(row.cells["name"])].append(row)
        for name, group in namesakes.items():
            _pair_off(group, earlier.pop(name, []))
        self._follow_renames(matches, [row for rows in earlier.values() for row in rows])
        if of_casters:
            self._recall_version_1([match for match in matches if not match.earlier])
        return matches

    def entry_once_called(self, name: str) -> int | None:
        """The entry that this file means by a name, though it may have been renamed since."""
        row = self._own.get(fold(name))
        return row.entry if row else None

    def same_row_elsewhere(self, match: Match) -> ImportedRow | None:
        """As when a table has been downloaded again under another name, or pasted again."""
        rows = () if self.is_encounter else reversed(self._others.get(fold(match.name), ()))
        return next((row for row in rows if row.cells == match.cells), None)

    def was_generated(self, caster: Caster) -> bool:
        return caster.id in self._generated or caster.origin.lower().endswith(".json")

    def was_only_mentioned(self, entry: int) -> bool:
        return entry in self._made_for_a_cell and entry not in self._described

    def note_row(self, match: Match, entry: int | None) -> None:
        """An emptied cell changes nothing, so its last value is still the one to compare with."""
        before = match.earlier.cells if match.earlier else {}
        if match.cells.keys() & _POSITION:
            before = {column: cell for column, cell in before.items() if column not in _POSITION}
        self._note(match.earlier, match.name, entry, before | match.cells)

    def note_mention(self, name: str, place: int, is_new: bool) -> None:
        earlier = self._own.get(fold(name))
        if not earlier or ("name" not in earlier.cells and earlier.entry != place):
            self._note(earlier, name, place, {"made": "yes"} if is_new else {})

    def note_scale(self, scale: str) -> None:
        self._note(self._own.get(""), "", None, {"scale": scale})

    def kept_in(self, campaign: Campaign) -> Campaign:
        return campaign.put(*self._written.values())

    def _note(
        self, earlier: ImportedRow | None, name: str, entry: int | None, cells: dict[str, str]
    ) -> None:
        if earlier and earlier.id:
            row_id = earlier.id
        else:
            row_id, self._next_id = self._next_id, self._next_id + 1
        row = self._own[fold(name)] = ImportedRow(row_id, self._origin, name, entry, cells)
        if row != earlier:
            self._written[row_id] = row

    def _follow_renames(self, matches: list[Match], unmatched: list[ImportedRow]) -> None:
        """An entry that was renamed in play, and then in the file too, is still the same row."""
        entries = self._campaign.entries
        living = {fold(entries[r.entry].name): r for r in unmatched if r.entry in entries}
        for match in matches:
            match.earlier = match.earlier or living.pop(fold(match.name), None)

    def _recall_version_1(self, matches: list[Match]) -> None:
        """Cells that the log does not tell are taken to be unchanged, so that play stands."""
        casters = [c for c in every(self._campaign, Caster) if c.origin == self._path]
        if self.is_encounter and any(caster.id in self._described for caster in casters):
            return
        added, logged = _logged_by_version_1(self._campaign, self._path, bool(casters))
        # They were made in the log's order, so if none is removed each is known by its position.
        names = added if len(added) == len(casters) else [fold(c.name) for c in casters]
        ids = dict(zip(names, (caster.id for caster in casters), strict=True))
        recalled = [
            (match, match.cells | logged.get(name, {}))
            for match in matches
            if (name := fold(match.name)) in ids or name in added
        ]
        if self.is_encounter and [cells for _, cells in recalled] != [m.cells for m in matches]:
            return
        for match, cells in recalled:
            given = {column: cells[column] for column in match.cells}
            match.earlier = ImportedRow(0, self._path, match.name, ids.get(fold(match.name)), given)


def _cells(arrival: Arrival) -> dict[str, str]:
    return arrival.cells() | ({"fingerprint": arrival.fingerprint} if arrival.fingerprint else {})


def _encounter(campaign: Campaign, creatures: list[Arrival]) -> str:
    """The generator rolls new creatures each time, so an encounter is known by them, not its path.

    One with creatures only added to it, or only taken from it, is the same encounter.
    """
    these = {creature.fingerprint for creature in creatures}
    earlier: dict[str, set[str]] = defaultdict(set)
    for row in campaign.imported.values():
        if "fingerprint" in row.cells:
            earlier[row.origin].add(row.cells["fingerprint"])
    alike = [origin for origin, those in earlier.items() if those <= these or these <= those]
    new = f"encounter {sha256(''.join(sorted(these)).encode()).hexdigest()[:12]}"
    return max(alike, key=lambda origin: len(earlier[origin] & these), default=new)


def _is_paste(origin: str) -> bool:
    return origin.startswith(("paste ", "places paste "))


def _earlier_paste(campaign: Campaign, origin: str, arrivals: list[Arrival]) -> str | None:
    """A paste has no path, so it is known by repeating half or more of an earlier one's rows."""
    these = {frozenset(arrival.cells().items()) for arrival in arrivals}
    repeated: dict[str, list[bool]] = defaultdict(list)
    for row in campaign.imported.values():
        if row.origin == origin:
            return origin
        if row.origin.rpartition(" ")[0] == origin.rpartition(" ")[0] and "name" in row.cells:
            repeated[row.origin].append(frozenset(row.cells.items()) in these)
    alike = [paste for paste, rows in repeated.items() if 2 * sum(rows) >= len(rows)]
    return max(alike, key=lambda paste: sum(repeated[paste]), default=None)


def _number_repeats(matches: list[Match]) -> None:
    written = {fold(match.name) for match in matches}
    repeats: dict[str, int] = defaultdict(int)
    for match in matches:
        key = fold(match.name)
        repeats[key] += 1
        if repeats[key] > 1:
            while f"{key} {repeats[key]}" in written:
                repeats[key] += 1
            match.name = f"{match.name} {repeats[key]}"


def _pair_off(namesakes: list[Match], earlier: list[ImportedRow]) -> None:
    """Rows of one name go first with the earlier rows that they equal, so sorting swaps nobody."""
    if not earlier:
        return
    waiting = {row.id: row for row in earlier}
    if len(namesakes) > 1 or len(earlier) > 1:
        by_cells: dict[frozenset[tuple[str, str]], list[int]] = defaultdict(list)
        for row in reversed(earlier):
            by_cells[frozenset(row.cells.items())].append(row.id)
        for match in namesakes:
            if equal := by_cells[frozenset(match.cells.items())]:
                match.earlier = waiting.pop(equal.pop())
    taken = {fold(row.name) for row in earlier}
    free_names = iter([match.name for match in namesakes if fold(match.name) not in taken])
    others = iter(waiting.values())
    for match in namesakes:
        match.earlier = match.earlier or next(others, None)
        match.name = match.earlier.name if match.earlier else next(free_names)


def _logged_by_version_1(
    campaign: Campaign, path: str, has_casters: bool
) -> tuple[dict[str, None], dict[str, dict[str, str]]]:
    """The names that its imports of a file added, in order, and the last art and skill of each."""
    added: dict[str, None] = {}
    logged: dict[str, dict[str, str]] = {}
    is_paste = _is_paste(path)
    typed = re.compile(rf"""[\s/"“']{"-" if is_paste else re.escape(Path(path).name)}(?![\w.])""")
    for line in imports(campaign) if has_casters or not is_paste else ():
        if _OLD_REPLY.match(line.text) and typed.search(line.line):
            for verb, name, art, skill in _OLD_ROW.findall(line.text):
                logged[fold(name)] = {"art": art, "skill": skill} if art else {"art": NO_ART}
                if verb == "Added":
                    added[fold(name)] = None
    return added, logged
