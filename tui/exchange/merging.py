"""Joining imported characters to the roster, in time proportional to their number."""

from tui import limits
from tui.copying import replace
from tui.errors import Refusal
from tui.exchange.arrivals import Arrival
from tui.exchange.report import Report
from tui.rules.bounds import check_nesting
from tui.rules.campaign import Campaign, next_id
from tui.rules.detection.ranges import without_distances_of
from tui.rules.dice import Dice
from tui.rules.ledger.lineage import retyped
from tui.rules.ledger.signatures import window_at
from tui.rules.records import DEFAULT_SKILL, NO_ART, Caster, Entry, KnownSpell, Place
from tui.rules.world import by_name, default_place, is_magician
from tui.text import a, fold


class Merge:
    def __init__(self, campaign: Campaign, origin: str, update: bool, dice: Dice) -> None:
        self._campaign, self._origin, self._update, self._dice = campaign, origin, update, dice
        self._names: dict[str, Entry] = dict(by_name(campaign))
        self._last_id = max(campaign.now.last_entry, next_id(campaign.entries) - 1)
        self._changed: dict[int, Entry] = {}
        self._arriving: set[str] = set()
        self._home = default_place(campaign)

    def of(self, arrivals: list[Arrival], report: Report) -> tuple[Campaign, Report]:
        _number_repeats(arrivals)
        self._arriving = {fold(row.name) for row in arrivals}
        taken = [(row, caster) for row in arrivals if (caster := self._take(row, report))]
        for row, caster in taken:
            if row.master:
                self._link_master(row, caster)
        campaign = self._campaign.put(*self._changed.values())
        if self._last_id > campaign.now.last_entry:
            campaign = campaign.put(replace(campaign.now, last_entry=self._last_id))
        check_nesting(campaign)
        moved = [
            c.id for _, c in taken if c.at != getattr(self._campaign.entries.get(c.id), "at", c.at)
        ]
        return without_distances_of(campaign, moved), report

    def _take(self, row: Arrival, report: Report) -> Caster | None:
        old = self._names.get(fold(row.name))
        if old is not None and not isinstance(old, Caster):
            report.passed.append(f"{row.name}: that is the name of {a(old.noun)}")
            return None
        if old and old.origin != self._origin and not self._update:
            report.passed.append(
                f"{old.name}: already here from elsewhere (add `update` to overwrite)"
            )
            return None
        fields = dict(row.fields)
        if row.place:
            fields = {"at": self._place(row, report), "away": False} | fields
        if "lineage" in fields and old:
            fields["lineage"] = retyped(old.lineage, fields["lineage"])
        caster = replace(old or self._newcomer(row), **fields)
        known = {fold(spell.name) for spell in caster.spells}
        learnt = {fold(name): name for name in row.spells if fold(name) not in known}
        caster = replace(caster, spells=(*caster.spells, *map(KnownSpell, learnt.values())))
        if is_magician(caster) and not caster.lineage:
            known_place = caster.at if caster.at in self._campaign.entries else None
            caster = replace(
                caster, lineage=(window_at(self._campaign, known_place).roll(self._dice),)
            )
        if not old and is_magician(caster) and "skill" not in fields:
            report.unskilled.append(caster.name)
        (report.updated if old else report.added).append(caster.id)
        self._keep(caster)
        return caster

    def _newcomer(self, row: Arrival) -> Caster:
        skill = 0 if row.fields.get("art") == NO_ART else DEFAULT_SKILL
        self._last_id += 1
        return Caster(
            self._last_id, row.name, at=self._home, away=True, skill=skill, origin=self._origin
        )

    def _place(self, row: Arrival, report: Report) -> int:
        name = _checked(row.place, row, "place")
        if not (place := self._names.get(fold(name))):
            self._last_id += 1
            self._keep(place := Place(self._last_id, name))
            report.places.append(name)
        if not isinstance(place, Place) or (
            place.id in self._changed and fold(name) in self._arriving
        ):
            raise Refusal(f"{row.where}, column place: {name} is not a place's name.")
        return place.id

    def _link_master(self, row: Arrival, pupil: Caster) -> None:
        """A master who is not on the roster is only a note."""
        master = self._names.get(fold(row.master))
        if isinstance(master, Caster) and master.lineage:
            self._keep(replace(pupil, master=master.id))
        elif (note := f"master: {row.master}") not in pupil.notes:
            self._keep(replace(pupil, notes="; ".join(filter(None, (pupil.notes, note)))))

    def _keep(self, entry: Entry) -> None:
        self._names[fold(entry.name)] = self._changed[entry.id] = entry


def _checked(name: str, row: Arrival, column: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        size = f"1 to {limits.NAME_LENGTH} characters"
        raise Refusal(f"{row.where}, column {column}: a name has {size}.")
    return name


def _number_repeats(arrivals: list[Arrival]) -> None:
    """By the file alone, so that importing it again finds the same names."""
    for row in arrivals:
        row.name = _checked(row.name, row, "name")
    written = {fold(row.name) for row in arrivals}
    repeats: dict[str, int] = {}
    for row in arrivals:
        key = fold(row.name)
        repeats[key] = repeats.get(key, 0) + 1
        if repeats[key] > 1:
            while f"{key} {repeats[key]}" in written:
                repeats[key] += 1
            row.name = f"{row.name} {repeats[key]}"
