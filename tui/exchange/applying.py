"""Applying an import's rows to the campaign, in time proportional to their number."""

from tui.copying import replace
from tui.exchange.arrivals import Arrival, CasterArrival, PlaceArrival
from tui.exchange.merging import Merge, Taken
from tui.exchange.roster_export import caster_row
from tui.rules.bounds import check_nesting
from tui.rules.campaign import Campaign, next_id
from tui.rules.dice import Dice
from tui.rules.entries import stored
from tui.rules.import_report import Difference, ImportReport
from tui.rules.ledger.lineage import Lineage, lineage, retyped, written
from tui.rules.ledger.signatures import window_at
from tui.rules.records import DEFAULT_SKILL, NO_ART, Caster, Entry, KnownSpell, Place
from tui.rules.world import default_place, is_magician
from tui.text import fold


def applied(merge: Merge, dice: Dice) -> Campaign:
    rows = merge.rows()
    if merge.report.kind == "casters":
        after = _with_masters(merge, _with_casters(merge, rows, dice), rows)
    else:
        after = _with_places(merge, rows)
    for row in rows:
        if row.old:
            _compare(merge, after, row, merge.report)
    return merge.memory.kept_in(after)


def _stored(campaign: Campaign, entries: list[Entry], moved: list[int]) -> Campaign:
    if not entries:
        return campaign
    after = campaign.put(*entries)
    if (newest := next_id(after.entries) - 1) > after.now.last_entry:
        after = after.put(replace(after.now, last_entry=newest))
    check_nesting(after)
    return stored(after, [], moved)


def _with_casters(merge: Merge, rows: list[Taken], dice: Dice) -> Campaign:
    campaign, home = merge.campaign, default_place(merge.campaign)
    casters: list[Entry] = []
    moved = []
    for row in rows:
        news = row.news
        assert isinstance(news, CasterArrival)
        skill = 0 if news.art == NO_ART else DEFAULT_SKILL
        old = row.old or Caster(row.id, row.name, at=home, away=True, skill=skill)
        assert isinstance(old, Caster)
        caster = replace(old, notes=row.notes(), spells=_spells(old, news.spells or ()))
        if news.place:
            place = merge.place_named(news.place, news.where, "place")
            caster = replace(caster, at=place, away=row.match.cells.get("away") == "yes")
        caster = replace(
            caster,
            skill=caster.skill if news.skill is None else news.skill,
            runes=caster.runes if news.runes is None else news.runes,
            art=news.art or caster.art,
            level=news.level or caster.level,
            pc=caster.pc if news.pc is None else news.pc,
            away=caster.away if news.away is None else news.away,
            strength=caster.strength if news.strength is None else news.strength,
            back=caster.back if news.back is None else news.back,
            called=news.called or caster.called,
        )
        if signature := _new_signature(old, news.signature):
            caster = replace(caster, lineage=retyped(old.lineage, signature))
        if is_magician(caster) and not caster.lineage:
            window = window_at(campaign, caster.at if caster.at in campaign.entries else None)
            caster = replace(caster, lineage=(window.roll(dice),))
        if not row.old and is_magician(caster) and news.skill is None:
            merge.report.unskilled.append(caster.id)
        if row.old and caster.at != old.at:
            moved.append(caster.id)
        if caster != row.old:
            casters.append(caster)
    return _stored(campaign, [*merge.new_places.values(), *casters], moved)


def _new_signature(caster: Caster, given: Lineage | None) -> Lineage | None:
    """Masters that were rolled beyond the file's stand, and so does a link to a living master."""
    if given is None or caster.lineage[: len(given)] == given:
        return None
    return given[:1] if caster.master else given


def _spells(caster: Caster, listed: tuple[str, ...]) -> tuple[KnownSpell, ...]:
    known = {fold(spell.name) for spell in caster.spells}
    learnt = {fold(name): name for name in listed if fold(name) not in known}
    return (*caster.spells, *map(KnownSpell, learnt.values()))


def _with_masters(merge: Merge, campaign: Campaign, rows: list[Taken]) -> Campaign:
    """A master who is not on the roster is only a note, until the file gives them a row."""
    pupils: list[Entry] = []
    added = set(merge.report.added)
    for row in rows:
        if not (name := row.match.cells.get("master")):
            continue
        assert isinstance(row.news, CasterArrival)
        pupil, master = campaign.get(row.id, Caster), campaign.entries.get(merge.id_of(name) or 0)
        if isinstance(master, Caster) and master.lineage:
            if row.news.master or (master.id in added and not pupil.master):
                pupils.append(replace(pupil, master=master.id))
        elif row.news.master and (note := f"master: {name}") not in pupil.notes:
            pupils.append(replace(pupil, notes="; ".join(filter(None, (pupil.notes, note)))))
    return _stored(campaign, pupils, [])


def _with_places(merge: Merge, rows: list[Taken]) -> Campaign:
    places: list[Entry] = []
    for row in rows:
        news, place = row.news, row.old or Place(row.id, row.name)
        assert isinstance(news, PlaceArrival)
        assert isinstance(place, Place)
        place = replace(
            place,
            notes=row.notes(),
            span=news.span or place.span,
            obstructed=place.obstructed if news.obstructed is None else news.obstructed,
        )
        if news.inside:
            place = replace(place, parent=merge.place_named(news.inside, news.where, "in"))
        if news.hex or news.x:
            place = replace(place, hex=news.hex, x=news.x, y=news.y)
        elif not row.old and not place.parent:
            merge.report.unplaced.append(place.id)
        if place != row.old:
            places.append(place)
    return _stored(merge.campaign, [*places, *merge.new_places.values()], [])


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


def _compare(merge: Merge, after: Campaign, row: Taken, report: ImportReport) -> None:
    """Report each cell that the row changed, and each in which play stands against the file."""
    entry, now = after.entries[row.id], _row_of(after, row.id).cells()
    if entry is not row.old:
        was = _row_of(merge.campaign, row.id).cells()
        report.changed += [
            Difference(row.id, column, was.get(column, ""), now.get(column, ""))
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
            named = merge.id_of(cell)
            agrees = named is None or after.name(named) == present
        else:
            agrees = column == "notes" and cell in present
        if not agrees:
            report.kept.append(Difference(row.id, column, present, cell))
