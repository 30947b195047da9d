"""Taking an entry out of a campaign, while what it has left behind stays as it is."""

from collections.abc import Iterator, Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign, Stored
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.ledger.lineage import lineage
from tui.rules.ledger.materials import layer
from tui.rules.ledger.signatures import level, strength
from tui.rules.records import (
    Ability,
    Caster,
    CasterOrTrace,
    Entry,
    Group,
    Item,
    Mark,
    Place,
    Spell,
    Thing,
    Trace,
)
from tui.rules.world import container, every, is_away, place_of


class Removed(Event, frozen=True):
    entry: Entry
    ended: Sequence[Spell]


class PlaceNotEmpty(Objection, frozen=True):
    place: Place
    inside: Sequence[Entry]


class LastPlace(Objection, frozen=True):
    pass


def remove(campaign: Campaign, gone: Entry) -> Change:
    if isinstance(gone, Place):
        _require_empty(campaign, gone)
    ended = [spell for spell in campaign.spells.values() if gone.id in (spell.caster, spell.on)]
    dropped: list[Stored] = [gone, *ended]
    dropped += [d for d in campaign.distances.values() if gone.id in (d.start, d.end)]
    dropped += [p for p in campaign.pairs.values() if gone.id in (p.observer, p.target)]
    others = (entry for entry in _may_name(campaign, gone) if entry.id != gone.id)
    kept = [new for entry in others if (new := _unlinked(campaign, entry, gone)) is not entry]
    if isinstance(gone, CasterOrTrace):
        kept += (_unlinked(campaign, trace, gone) for trace in _left_ownerless(campaign, gone))
    return happened(campaign.put(*kept).drop(*dropped), Removed(gone, ended))


def _require_empty(campaign: Campaign, place: Place) -> None:
    inside = [
        entry
        for entry in campaign.entries.values()
        if container(entry) == place.id and not isinstance(entry, Trace)
    ]
    if inside:
        raise Disallowed(PlaceNotEmpty(place, inside))
    if len(every(campaign, Place)) == 1:
        raise Disallowed(LastPlace())


def _may_name(campaign: Campaign, gone: Entry) -> Iterator[Entry]:
    yield from (*every(campaign, Item), *every(campaign, Group))
    yield from (caster for caster in every(campaign, Caster) if caster.master or caster.abilities)
    yield from (place for place in every(campaign, Place) if place.region)
    yield from (trace for trace in every(campaign, Trace) if trace.taught or trace.at == gone.id)


def _unlinked(campaign: Campaign, entry: Entry, gone: Entry) -> Entry:
    if isinstance(entry, Item):
        return _unlinked_item(campaign, entry, gone)
    if isinstance(entry, Caster) and isinstance(gone, Caster):
        return _unlinked_pupil(campaign, entry, gone)
    if isinstance(entry, Group) and gone.id in entry.members:
        return replace(entry, members=tuple(m for m in entry.members if m != gone.id))
    if isinstance(entry, Place) and entry.region == gone.id:
        return replace(entry, region=None)
    if isinstance(entry, Trace) and entry.at == gone.id:
        return replace(entry, at=None)
    taught = entry.taught if isinstance(entry, Trace) else None
    if isinstance(entry, Trace) and taught and taught.master == gone.id:
        masters = lineage(campaign, campaign.get(gone.id, Caster))
        return replace(entry, taught=Ability(taught.spell, None, masters))
    return entry


def _unlinked_item(campaign: Campaign, item: Item, gone: Entry) -> Item:
    if item.holder == gone.id and isinstance(gone, Thing):
        where, away = place_of(campaign, gone), is_away(campaign, item)
        item = replace(item, holder=None, part=False, at=where, away=away)
    if item.maker == gone.id:
        item = replace(item, maker=None)
    for index, mark in enumerate(item.marks):
        if mark.of == gone.id:
            now = layer(campaign, mark)
            fixed = (Mark(None, now.signature, now.strength),) * bool(
                now.strength and now.signature
            )
            return replace(item, marks=item.marks[:index] + fixed + item.marks[index + 1 :])
    return item


def _unlinked_pupil(campaign: Campaign, pupil: Caster, master: Caster) -> Caster:
    if pupil.master == master.id:
        pupil = replace(pupil, master=None, lineage=lineage(campaign, pupil))
    if any(ability.master == master.id for ability in pupil.abilities):
        abilities = tuple(
            Ability(a.spell, None, lineage(campaign, master)) if a.master == master.id else a
            for a in pupil.abilities
        )
        pupil = replace(pupil, abilities=abilities)
    return pupil


def _left_ownerless(campaign: Campaign, gone: CasterOrTrace) -> Iterator[Trace]:
    """The first of their traces takes over the lineage, and the rest point to it."""
    traces = [trace for trace in every(campaign, Trace) if trace.by == gone.id]
    numbers = gone.lineage if isinstance(gone, Trace) else lineage(campaign, gone)
    taught = tuple(
        Ability(a.spell, None, lineage(campaign, gone, a.spell)[1:]) for a in gone.abilities
    )
    if isinstance(gone, Trace):
        ruled_out, owner = gone.not_by, gone.by
    else:
        rivals: list[CasterOrTrace] = [*every(campaign, Caster), *every(campaign, Trace)]
        ruled_out, owner = tuple(r.id for r in rivals if r.lineage[:1] == numbers[:1] != ()), None
    for trace in traces:
        trace = replace(trace, level=level(campaign, trace), cast=False)
        trace = replace(trace, strength=strength(campaign, trace) or trace.strength)
        if owner:
            yield replace(trace, by=owner)
        else:
            yield replace(trace, by=None, lineage=numbers, abilities=taught, not_by=ruled_out)
            owner = trace.id
