"""Identifying a subject, reading an item and searching a place."""

from collections.abc import Iterator, Sequence, Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from tui.copying import replace
from tui.players.reveals import Clue, Mention, Reveal, Study
from tui.rules.campaign import Campaign, next_id
from tui.rules.casebook.books import waiting
from tui.rules.casebook.observing import (
    Aspect,
    aspects_earned,
    level_gap,
    look_at,
    marks_read,
    traces_on,
)
from tui.rules.casebook.telling import new_reveal, queued
from tui.rules.change import Change, Disallowed, Event, Inapplicable, Objection, happened
from tui.rules.detection.ranges import range_between
from tui.rules.dice import Dice
from tui.rules.indexes import Selection, selected
from tui.rules.ledger.lineage import owner_of
from tui.rules.ledger.signatures import level
from tui.rules.records import Caster, Entry, Item, NpcClues, Place, Signed, Thing, Trace
from tui.rules.rulings import rulings
from tui.rules.world import chain, contents, every, is_magician, is_pc, present_at
from tui.units import microns

Occasion = Literal["present", "detection", "close"]
_MOST_RECALLED = 50  # How far back among what waits a repeat is looked for.
_on_others: Selection[Trace] = selected(
    "entries", lambda e: isinstance(e, Trace) and e.subjects not in ((), (e.by,))
)


class Finding(Struct, frozen=True):
    """What was earned of one caster, trace or source."""

    target: Signed
    gap: int
    aspects: Sequence[Aspect]
    clue: Clue
    held: bool


class Studied(Struct, frozen=True):
    observer: Caster | None
    reveal: Reveal  # As it was first made. The party's may be worked out again before it is told.
    findings: Sequence[Finding]


class Identified(Studied, Event, frozen=True):
    occasion: Occasion | None
    borne: Sequence[Trace]  # Of others' spells on the target, which take a look of their own.


class Examined(Studied, Event, frozen=True):
    person: Caster


class ItemRead(Studied, Event, frozen=True):
    item: Item
    is_at_hand: bool = True


class Searched(Studied, Event, frozen=True):
    place: Place
    items: Sequence[Item]  # Those that lie there, of which the players are not told.
    is_there: bool
    planted: Sequence[Trace]  # Those of their own side that the GM put there, and that they miss.
    borne: Sequence[Caster | Trace]  # What to identify, for spells cast elsewhere on those there.
    inner: Sequence[Place]  # The places within it that have traces, and need a search of their own.


class CannotStudy(Inapplicable, frozen=True):
    observer: Caster
    study: Study


class NothingToIdentify(Inapplicable, frozen=True):
    target: Caster


class NowhereToSearch(Objection, frozen=True):
    observer: Caster


def identify(
    campaign: Campaign, dice: Dice, observer: Caster, target: Signed, spell: str
) -> Change:
    """With `spell`, the hint is at the master who taught it.

    On someone with no signature of their own, it is the traces of spells that are identified.
    """
    blank = _begun(campaign, observer, "identify")
    borne = _borne(campaign, observer, {target.id}) if isinstance(target, Caster) else []
    if isinstance(target, Caster) and not _has_signature(target):
        if not borne:
            raise Disallowed(NothingToIdentify(target))
        looked, findings = _looked_at(campaign, dice, blank.level, borne, spell)
        examined = _with_findings(replace(blank, item=Mention(target.id)), findings)
        change, reveal = _learnt(looked, observer, examined)
        return change.headed_by(Examined(observer, reveal, findings, target))
    # A trace that lies on nothing else can only have been met where it was left.
    if isinstance(target, Trace) and target.at and not target.subjects:
        blank = replace(blank, place=Mention(target.at))
    looked, findings = _looked_at(campaign, dice, blank.level, [target], spell)
    change, reveal = _learnt(looked, observer, _with_findings(blank, findings))
    occasion = _occasion(campaign, observer, target)
    return change.headed_by(Identified(observer, reveal, findings, occasion, borne))


def read(campaign: Campaign, dice: Dice, item: Item, reader: Caster) -> Change:
    blank = _begun(campaign, reader, "read")
    marks = tuple(marks_read(campaign, item, blank.level))
    looked, findings = _looked_at(campaign, dice, blank.level, traces_on(campaign, item))
    reading = _with_findings(replace(blank, item=Mention(item.id), clues=marks), findings)
    change, reveal = _learnt(looked, reader, reading)
    place = None if reader.away else present_at(campaign, item)
    is_at_hand = place is not None and _is_close(campaign, reader, item, place)
    return change.headed_by(ItemRead(reader, reveal, findings, item, is_at_hand))


def read_at_level(campaign: Campaign, dice: Dice, item: Item, at_level: int | None) -> Change:
    """Nobody learns it, so no master is rolled for it. With no level, everything is read."""
    findings = []
    for trace in traces_on(campaign, item):
        readers = at_level or level(campaign, trace) or 1
        aspects: list[Aspect] = aspects_earned(campaign, readers, trace)[:3]
        look = look_at(campaign, dice, trace, aspects, campaign.now.die)
        campaign, gap = look.campaign, level_gap(campaign, readers, trace)
        findings.append(Finding(trace, gap, aspects, look.clue, held=False))
    marks = tuple(marks_read(campaign, item, at_level))
    reading = Reveal(0, study="read", level=at_level or 0, item=Mention(item.id), clues=marks)
    return happened(campaign, ItemRead(None, _with_findings(reading, findings), findings, item))


def search(campaign: Campaign, dice: Dice, observer: Caster, place: Place | None) -> Change:
    """Every trace that was left at the place itself, but those of the observer's own side."""
    blank = _begun(campaign, observer, "search")
    if not place and observer.away:
        raise Disallowed(NowhereToSearch(observer))
    place = place or campaign.get(observer.at, Place)
    inside = contents(campaign).get(place.id, ())
    nearby = every(campaign, Trace) if place.road else (e for e in inside if isinstance(e, Trace))
    here = [trace for trace in nearby if _lies_at(campaign, trace, place)]
    traces = [trace for trace in here if not _is_own(campaign, observer, trace)]
    looked, findings = _looked_at(campaign, dice, blank.level, traces)
    passage = _with_findings(replace(blank, place=Mention(place.id)), findings)
    change, reveal = _learnt(looked, observer, passage)
    items = [item for item in inside if isinstance(item, Item) and not item.away]
    is_there = not observer.away and place.id in chain(campaign, observer.at)
    planted = [trace for trace in here if not trace.cast and _is_own(campaign, observer, trace)]
    borne = _brought_to(campaign, observer, place)
    inner = list(_with_traces_within(campaign, observer, place))
    searched = Searched(observer, reveal, findings, place, items, is_there, planted, borne, inner)
    return change.headed_by(searched)


def _with_traces_within(campaign: Campaign, observer: Caster, place: Place) -> Iterator[Place]:
    for inner in (e for e in contents(campaign).get(place.id, ()) if isinstance(e, Place)):
        traces = (e for e in contents(campaign).get(inner.id, ()) if isinstance(e, Trace))
        if not all(_is_own(campaign, observer, trace) for trace in traces):
            yield inner
        yield from _with_traces_within(campaign, observer, inner)


def _brought_to(campaign: Campaign, observer: Caster, place: Place) -> list[Caster | Trace]:
    """For each spell cast elsewhere on someone here, the entry by which to identify it."""
    inside = contents(campaign).get(place.id, ())
    people = {each.id: each for each in inside if isinstance(each, Caster) and not each.away}
    found: dict[int, Caster | Trace] = {}
    borne = _borne(campaign, observer, people.keys())
    for trace in (each for each in borne if not _lies_at(campaign, each, place)):
        for person in (people[key] for key in trace.subjects if key in people and key != trace.by):
            entry = trace if _has_signature(person) else person
            found[entry.id] = entry
    return list(found.values())


def _lies_at(campaign: Campaign, trace: Trace, place: Place) -> bool:
    """Those who come back along a road stop at a spot of their own, beside the old one."""
    if trace.at == place.id or not (trace.at and place.road):
        return trace.at == place.id
    spot = campaign.get(trace.at, Place)
    reach = range_between(campaign, place.id, spot.id) if spot.wayside else None
    return reach is not None and not reach.measured and reach.origin in (spot, place)


def _has_signature(caster: Caster) -> bool:
    """One who is made a bystander keeps their number, in case that is undone."""
    return is_magician(caster) and bool(caster.lineage)


def _is_own(campaign: Campaign, observer: Caster, trace: Trace) -> bool:
    owner = owner_of(campaign, trace)
    return is_pc(owner) if observer.pc else owner == observer


def _borne(campaign: Campaign, observer: Caster, people: Set[int]) -> list[Trace]:
    """The traces of the spells that others have cast on these, but for the observer's side."""
    touching = (trace for trace in _on_others(campaign) if not people.isdisjoint(trace.subjects))
    by_others = (trace for trace in touching if people & {*trace.subjects} != {trace.by})
    return [trace for trace in by_others if not _is_own(campaign, observer, trace)]


def _begun(campaign: Campaign, observer: Caster, study: Study) -> Reveal:
    if not is_magician(observer):
        raise Disallowed(CannotStudy(observer, study))
    place = present_at(campaign, observer)
    return replace(
        new_reveal(campaign),
        study=study,
        observer=Mention(observer.id),
        level=level(campaign, observer) or 1,
        place=Mention(place) if place else None,
        die=campaign.now.die,
    )


def _looked_at(
    campaign: Campaign, dice: Dice, observers_level: int, targets: Sequence[Signed], spell: str = ""
) -> tuple[Campaign, list[Finding]]:
    findings = []
    for target in targets:
        # An earlier look may have rolled for it.
        target = campaign.get(target.id, type(target))
        aspects = aspects_earned(campaign, observers_level, target)
        look = look_at(campaign, dice, target, aspects, campaign.now.die, spell)
        campaign, gap = look.campaign, level_gap(campaign, observers_level, target)
        findings.append(Finding(target, gap, aspects, look.clue, look.held))
    return campaign, findings


def _with_findings(reveal: Reveal, findings: Sequence[Finding]) -> Reveal:
    clues = (*reveal.clues, *(finding.clue for finding in findings))
    return replace(reveal, clues=clues, held=tuple(f.target.id for f in findings if f.held))


def _learnt(campaign: Campaign, observer: Caster, reveal: Reveal) -> tuple[Change, Reveal]:
    """What waits already is not repeated, and a second look takes the place of a held one."""
    known: Sequence[Reveal] = waiting(campaign) if observer.pc else [*campaign.npc_clues.values()]
    for earlier in reversed(known[-_MOST_RECALLED:]):
        if _act(earlier) == _act(reveal):
            if _facts(earlier) == _facts(reveal):
                return Change(campaign), earlier
            campaign = campaign.drop(earlier) if earlier.held else campaign
            break
    if observer.pc:
        return queued(campaign, reveal), reveal
    private = replace(NpcClues(**asdict(reveal)), id=next_id(campaign.npc_clues))
    return Change(campaign.put(private)), private


def _act(reveal: Reveal) -> object:
    where = (mention and mention.entry for mention in (reveal.observer, reveal.place, reveal.item))
    subjects = [(clue.subject.entry, clue.spell) for clue in reveal.clues if not clue.gone]
    return reveal.study, *where, subjects


def _facts(reveal: Reveal) -> object:
    clues = (clue for clue in reveal.clues if not clue.gone)
    return reveal.held, [(clue.feel, clue.signature, clue.master, clue.rank) for clue in clues]


def _occasion(campaign: Campaign, observer: Caster, target: Signed) -> Occasion | None:
    """Which of the article's three occasions allows the identification."""
    if isinstance(target, Trace) and observer.id in target.witnesses:
        return "present"
    if observer.away:
        return None
    if isinstance(target, Trace):
        subjects = (campaign.entries.get(key) for key in target.subjects if key != target.by)
        is_borne_here = any(
            isinstance(s, Thing) and present_at(campaign, s) == observer.at for s in subjects
        )
        return "detection" if is_borne_here or target.at in chain(campaign, observer.at) else None
    if target.away or not _is_close(campaign, observer, target, target.at):
        return None
    return "close" if isinstance(target, Caster) else "detection"


def _is_close(campaign: Campaign, observer: Caster, target: Entry, place: int | None) -> bool:
    reach = range_between(campaign, observer.id, target.id)
    return reach is not None and (
        microns(reach.length) <= microns(rulings(campaign).near_range)
        or (observer.at == place and not reach.measured)
    )
