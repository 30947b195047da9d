"""Applying an import's rows through the rules, in time proportional to their number."""

from typing import TypeVar

from msgspec import UNSET

from tui.copying import replace
from tui.exchange.arrivals import Arrival, CasterArrival, PlaceArrival
from tui.exchange.merging import Merge, Taken
from tui.exchange.roster_export import caster_row
from tui.rules.campaign import Campaign
from tui.rules.casters import CasterEdit, edited_caster
from tui.rules.dice import Dice
from tui.rules.entries import Maybe, stored
from tui.rules.import_report import Difference
from tui.rules.ledger.lineage import Lineage, lineage, written
from tui.rules.places import PlaceEdit, edited_place
from tui.rules.records import Caster, KnownSpell, Place
from tui.rules.world import is_magician
from tui.text import fold

T = TypeVar("T")


def applied(merge: Merge, dice: Dice) -> Campaign:
    rows = merge.rows()
    if merge.report.kind == "casters":
        after = _with_masters(merge, _with_casters(merge, rows, dice), rows, dice)
    else:
        after = _with_places(merge, rows)
    for row in rows:
        if not row.is_new:
            _compare(merge, after, row)
    return merge.memory.kept_in(after)


def _if_given(cell: T | None) -> Maybe[T]:
    return UNSET if cell is None else cell


def _with_casters(merge: Merge, rows: list[Taken], dice: Dice) -> Campaign:
    casters, moved = [], []
    for row in rows:
        news, old = row.news, row.entry
        assert isinstance(news, CasterArrival)
        assert isinstance(old, Caster)
        place = merge.place_named(news.place, news.where, "place") if news.place else None
        away = news.away
        if away is None and (place or row.is_new):
            away = not place or row.match.cells.get("away") == "yes"
        edit = CasterEdit(
            at=_if_given(place),
            away=_if_given(away),
            skill=_if_given(news.skill),
            runes=_if_given(news.runes),
            art=_if_given(news.art),
            level=_if_given(news.level),
            pc=_if_given(news.pc),
            strength=_if_given(news.strength),
            back=_if_given(news.back),
            lineage=_new_signature(old, news.signature),
        )
        caster = replace(
            edited_caster(merge.campaign, dice, old, edit),
            notes=row.notes(),
            called=news.called or old.called,
            spells=_spells(old, news.spells) if news.spells else old.spells,
        )
        if row.is_new and is_magician(caster) and news.skill is None:
            merge.report.unskilled.append(caster.id)
        if not row.is_new and caster.at != old.at:
            moved.append(caster.id)
        if row.is_new or caster != old:
            casters.append(caster)
    return stored(merge.campaign, [*casters, *merge.new_places.values()], moved)


def _new_signature(caster: Caster, given: Lineage | None) -> Maybe[Lineage]:
    """Masters that were rolled beyond the file's stand, and so does a link to a living master."""
    if given is None or caster.lineage[: len(given)] == given:
        return UNSET
    return given[:1] if caster.master else given


def _spells(caster: Caster, listed: tuple[str, ...]) -> tuple[KnownSpell, ...]:
    known = {fold(spell.name) for spell in caster.spells}
    learnt = {fold(name): name for name in listed if fold(name) not in known}
    return (*caster.spells, *map(KnownSpell, learnt.values()))


def _with_masters(merge: Merge, campaign: Campaign, rows: list[Taken], dice: Dice) -> Campaign:
    """A master who is not on the roster is only a note, until the file gives them a row."""
    pupils = []
    for row in rows:
        if not (name := row.match.cells.get("master")):
            continue
        assert isinstance(row.news, CasterArrival)
        pupil, named = campaign.get(row.entry.id, Caster), merge.named(name)
        master = campaign.entries[named.id] if named else None
        if isinstance(master, Caster) and master.lineage:
            just_arrived = master.id not in merge.campaign.entries
            if row.news.master or (just_arrived and not pupil.master):
                pupils.append(edited_caster(campaign, dice, pupil, CasterEdit(master=master)))
        elif row.news.master and (note := f"master: {name}") not in pupil.notes:
            pupils.append(replace(pupil, notes="; ".join(filter(None, (pupil.notes, note)))))
    return stored(campaign, pupils)


def _with_places(merge: Merge, rows: list[Taken]) -> Campaign:
    places = []
    for row in rows:
        news, old = row.news, row.entry
        assert isinstance(news, PlaceArrival)
        assert isinstance(old, Place)
        edit = PlaceEdit(
            parent=merge.place_named(news.inside, news.where, "in") if news.inside else UNSET,
            span=_if_given(news.span),
            obstructed=_if_given(news.obstructed),
            x=_if_given(news.x),
            y=_if_given(news.y),
            hex=_if_given(news.hex),
        )
        place = replace(edited_place(old, edit), notes=row.notes())
        if row.is_new and not (news.hex or news.x or place.parent):
            merge.report.unplaced.append(place.id)
        if row.is_new or place != old:
            places.append(place)
    return stored(merge.campaign, [*places, *merge.new_places.values()])


def _row_of(campaign: Campaign, entry_id: int) -> Arrival:
    entry = campaign.entries[entry_id]
    if isinstance(entry, Caster):
        return caster_row(campaign, entry)
    assert isinstance(entry, Place)
    return PlaceArrival(
        "",
        entry.name,
        notes=entry.notes or None,
        hex=entry.hex,
        x=entry.x,
        y=entry.y,
        inside=campaign.name(entry.parent) or None,
        span=entry.span,
        obstructed=entry.obstructed,
    )


def _compare(merge: Merge, after: Campaign, row: Taken) -> None:
    """Report each cell that the row changed, and each in which play stands against the file."""
    entry, now = after.entries[row.entry.id], _row_of(after, row.entry.id).cells()
    if entry is not row.entry:
        was = _row_of(merge.campaign, row.entry.id).cells()
        merge.report.changed += [
            Difference(row.entry.id, column, was.get(column, ""), now.get(column, ""))
            for column in was | now
            if was.get(column) != now.get(column)
        ]
    for column, cell in row.match.cells.items():
        present = now.get(column, "")
        if column in ("name", "spells", "fingerprint") or cell == present:
            continue
        if column == "signature" and isinstance(entry, Caster):
            agrees = f"{written(lineage(after, entry))}-".startswith(f"{cell}-")
        elif column in ("place", "inside", "master"):
            named = merge.named(cell)
            agrees = named is None or named.name == present
        else:
            agrees = column == "notes" and cell in present
        if not agrees:
            merge.report.kept.append(Difference(row.entry.id, column, present, cell))
