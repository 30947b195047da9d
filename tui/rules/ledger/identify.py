"""What an observer can tell of a signature, and of the marks in an item."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Inapplicable, Objection, ticked
from tui.rules.detection.ranges import range_between
from tui.rules.dice import Dice
from tui.rules.ledger.lineage import Lineage, lineage, owner_of, rolled_to, signature
from tui.rules.ledger.materials import Layer, sensed
from tui.rules.ledger.signatures import Likeness, level, likeness
from tui.rules.ledger.ties import master_of_open_ties
from tui.rules.records import Caster, CasterOrTrace, Entry, Item, Trace
from tui.rules.reveals import give_stand_ins
from tui.rules.rulings import rulings
from tui.rules.world import chain, is_magician, parts
from tui.units import microns

Aspect = Literal["magic", "theme", "signature", "master"]
Occasion = Literal["present", "detection", "close"]
Met = Sequence[tuple[CasterOrTrace, Likeness]]
MOST_RECALLED = 12


class MasterHint(Struct, frozen=True):
    direction: Literal["same", "higher", "lower"]
    by: Likeness


class Identified(Event, frozen=True):
    observer: Caster
    target: CasterOrTrace
    occasion: Occasion | None
    gap: int
    revealed: Sequence[Aspect]
    signature: int | None  # None if not even its theme was revealed.
    met: Met  # The signatures that the observer knew already, most alike first.
    master: MasterHint | None


class MasterShared(Event, frozen=True):
    master: int


class PartReading(Struct, frozen=True):
    item: Item
    marks: Sequence[tuple[Layer, Sequence[CasterOrTrace]]]  # Each with those met that it matches.


class ItemRead(Event, frozen=True):
    reader: Caster | None
    level: int | None
    parts: Sequence[PartReading]  # The item itself, then its parts.


class CannotStudy(Inapplicable, frozen=True):
    observer: Caster
    subject: Entry


class NothingToIdentify(Objection, frozen=True):
    target: Caster


def identify(
    campaign: Campaign, dice: Dice, observer: Caster, target: CasterOrTrace, spell: str
) -> Change:
    """With `spell`, the hint is at the master who taught it."""
    if not is_magician(observer):
        raise Disallowed(CannotStudy(observer, target))
    if isinstance(target, Caster) and not target.lineage:
        raise Disallowed(NothingToIdentify(target))
    own = level(campaign, observer) or 1
    gap = (level(campaign, target) or own) - own
    found = _revealed(campaign, gap)
    generations = 2 if "master" in found else 1 if "theme" in found else 0
    change, numbers = _fixed(ticked(campaign), dice, target, spell, generations)
    met: Met = []
    if "signature" in found:
        met = [m for m in _met(change.campaign, observer, numbers[0]) if m[0].id != target.id]
        change = change.put(replace(campaign.pair(observer.id, target.id), identified=True))
    named = [target, *(entry for entry, _ in met[:MOST_RECALLED])]
    identified = Identified(
        observer,
        target,
        _occasion(campaign, observer, target),
        gap,
        found,
        numbers[0] if generations else None,
        met,
        _master_hint(campaign, *numbers[:2]) if "master" in found else None,
    )
    return change.then(give_stand_ins(change.campaign, observer, named)).headed_by(identified)


def read(campaign: Campaign, item: Item, reader: Caster | None, at_level: int | None) -> Change:
    """With neither a reader nor a level, every mark is read."""
    if reader and not is_magician(reader):
        raise Disallowed(CannotStudy(reader, item))
    at_level = level(campaign, reader) if reader else at_level
    readings, named = [], list[Entry]()
    for piece in (item, *parts(campaign, item)):
        layers = sensed(campaign, piece, at_level)
        marks = [(each, _matching(campaign, reader, each.signature)) for each in layers]
        readings.append(PartReading(piece, marks))
        named += [piece, *(entry for _, same in marks for entry in same)]
    change = give_stand_ins(campaign, reader, named) if reader else Change(campaign)
    return change.headed_by(ItemRead(reader, at_level, readings))


def _revealed(campaign: Campaign, gap: int) -> list[Aspect]:
    ruled = rulings(campaign)
    widest: dict[Aspect, int] = {
        "theme": ruled.gap_theme,
        "signature": ruled.gap_signature,
        "master": ruled.gap_master,
    }
    found: list[Aspect] = ["magic"]
    for aspect, limit in widest.items():
        if gap > limit:
            break
        found.append(aspect)
    return found


def _occasion(campaign: Campaign, observer: Caster, target: CasterOrTrace) -> Occasion | None:
    """Which of the article's three occasions allows the identification."""
    if isinstance(target, Trace) and observer.id in target.witnesses:
        return "present"
    if observer.away:
        return None
    if isinstance(target, Trace):
        return "detection" if target.at in chain(campaign, observer.at) else None
    reach = None if target.away else range_between(campaign, observer.id, target.id)
    if reach and (
        microns(reach.length) <= microns(rulings(campaign).near_range)
        or (observer.at == target.at and not reach.measured)
    ):
        return "close"
    return None


def _master_hint(campaign: Campaign, own: int, master: int) -> MasterHint:
    by = likeness(campaign, own, master)
    return MasterHint("same" if master == own else "higher" if master > own else "lower", by)


def _met(campaign: Campaign, observer: Caster, number: int) -> Met:
    """Each signature that the observer has had revealed, with its likeness, most alike first."""
    met = []
    for pair in campaign.pairs.values():
        if pair.identified and pair.observer == observer.id:
            entry = campaign.entries[pair.target]
            if isinstance(entry, CasterOrTrace) and (other := signature(campaign, entry)):
                met.append(
                    (abs(other - number), entry.id, entry, likeness(campaign, number, other))
                )
    return [(entry, alike) for _, _, entry, alike in sorted(met, key=lambda row: row[:2])]


def _matching(campaign: Campaign, reader: Caster | None, number: int) -> list[CasterOrTrace]:
    met = _met(campaign, reader, number) if reader else []
    return [entry for entry, alike in met if alike == "same"]


def _fixed(
    campaign: Campaign, dice: Dice, target: CasterOrTrace, spell: str, generations: int
) -> tuple[Change, Lineage]:
    """The lineage, with whatever of its first generations was still open now rolled."""
    spell = spell or (target.spell if isinstance(target, Trace) else "")
    change, owner = Change(campaign), owner_of(campaign, target)
    if len(lineage(campaign, owner, spell)) < generations:
        # Two that may yet prove one person must not give the players different hints.
        shared = master_of_open_ties(campaign, owner) if generations > 1 else None
        if shared and not dice.typed:
            deeper = replace(owner, lineage=(*owner.lineage, shared))
            change = change.noting(MasterShared(shared))
        else:
            deeper = rolled_to(campaign, owner, generations - 1, dice)
        if generations > 1 and isinstance(deeper, Trace):
            deeper = replace(deeper, hinted=True)
        change = change.put(deeper)
    return change, lineage(change.campaign, change.campaign.get(owner.id, type(owner)), spell)
