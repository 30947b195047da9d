"""Making and changing sources and items, and the marks that the one leaves in the other."""

from typing import Literal

from msgspec import UNSET, Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection
from tui.rules.dice import Dice
from tui.rules.durations import rolled_out
from tui.rules.entries import Maybe, Rolled, given, linked, store
from tui.rules.ledger.exposure import banked, with_mark
from tui.rules.ledger.lineage import Lineage
from tui.rules.ledger.materials import attached, layer, random_marks
from tui.rules.ledger.signatures import window_at
from tui.rules.places import distances_copied, held, placed, standing_place
from tui.rules.records import Caster, Item, Mark, Place, Rate, Source, Thing
from tui.rules.rulings import rulings
from tui.rules.world import bearers, is_away, place_of
from tui.units import Duration

RolledMarks = Literal["random", "proportionate"]


class NoRateYet(Event, frozen=True):
    source: Source


class NotNearYet(Event, frozen=True):
    item: Item
    source: Source


class Attached(Event, frozen=True):
    item: Item
    source: Source
    seconds: int | None  # That it must have lain there; None if the source has no rate.
    renumbered: bool


class NoSignatureToLeave(Objection, frozen=True):
    maker: Caster | Source


class NoStrengthGiven(Objection, frozen=True):
    pass


class NoLooseMark(Objection, frozen=True):
    item: Item
    signature: int


class SourceEdit(Struct, frozen=True, kw_only=True):
    lineage: Maybe[Lineage | Rolled] = UNSET
    creates: Maybe[int] = UNSET
    rate: Maybe[Rate | None] = UNSET
    rank: Maybe[int] = UNSET
    reach: Maybe[str | None] = UNSET
    element: Maybe[str | None] = UNSET
    at: Maybe[Place] = UNSET
    away: Maybe[bool] = UNSET


class ItemEdit(Struct, frozen=True, kw_only=True):
    at: Maybe[Place] = UNSET
    holder: Maybe[Thing | None] = UNSET
    whole: Maybe[Item | None] = UNSET  # The item that it is a part of.
    away: Maybe[bool] = UNSET
    made_from: Maybe[Source | None] = UNSET
    marks: Maybe[tuple[Mark, ...] | RolledMarks] = UNSET
    maker: Maybe[Caster | None] = UNSET


def edit_source(campaign: Campaign, dice: Dice, source: Source, edit: SourceEdit) -> Change:
    source = placed(source, edit.at, edit.away)
    numbers = given(edit.lineage, source.lineage)
    if not isinstance(numbers, tuple) or not numbers:
        numbers = (window_at(campaign, source.at).roll(dice),)
    is_new = source.id not in campaign.entries
    source = replace(
        source,
        lineage=numbers,
        creates=given(edit.creates, rulings(campaign).source_creates if is_new else source.creates),
        rate=given(edit.rate, source.rate),
        rank=given(edit.rank, source.rank),
        reach=given(edit.reach, source.reach),
        element=given(edit.element, source.element) or "",
    )
    return store(campaign, source, moved=edit.at is not UNSET)


def edit_item(campaign: Campaign, dice: Dice, item: Item, edit: ItemEdit) -> Change:
    left_by = None
    if bearer := edit.holder or edit.whole:
        item = held(item, bearer, as_part=bool(edit.whole), away=edit.away)
    else:
        is_taken_off = item.holder and (edit.whole if item.part else edit.holder) is None
        if is_taken_off and not edit.at:  # It is left where it was.
            left_by, away = bearers(campaign, item)[-1], given(edit.away, is_away(campaign, item))
            edit = replace(edit, at=standing_place(campaign, item), away=away)
        item = placed(item, edit.at, edit.away)
    if isinstance(edit.marks, tuple):
        item = replace(item, marks=_retyped(campaign, item, edit.marks))
    elif edit.marks is not UNSET:
        window = window_at(campaign, place_of(campaign, bearer or item))
        item = replace(item, marks=random_marks(window, dice, edit.marks == "proportionate"))
    if edit.made_from is not UNSET:
        item = _made_from(item, edit.made_from)
    if linked(edit.maker, item.maker) != item.maker:
        item = _made_by(campaign, item, edit.maker or None, has_history=edit.marks is not UNSET)
    change = store(campaign, item, moved=bool(bearer or edit.at))
    return change.put(*distances_copied(change.campaign, left_by, item)) if left_by else change


def expose(
    campaign: Campaign, dice: Dice, item: Item, source: Source, time: Duration, weight: int
) -> Change:
    """Add time that the item spent near the source in the past."""
    seconds, rolls = rolled_out(campaign, dice, time)
    item = with_mark(item, source.id, lambda m: replace(m, exposure=m.exposure + seconds * weight))
    change = store(campaign, item).noting(*rolls)
    return change if source.rate else change.noting(NoRateYet(source))


def set_nearness(campaign: Campaign, item: Item, source: Source, weight: int) -> Change:
    """Weight the item's time near the source from now on."""
    clock = campaign.now.clock
    item = with_mark(item, source.id, lambda mark: replace(banked(mark, clock), weight=weight))
    touching = any(mark.of == source.id and mark.since is not None for mark in item.marks)
    change = store(campaign, item)
    return change if touching else change.noting(NotNearYet(item, source))


def mark_item(campaign: Campaign, item: Item, by: Caster | Source, strength: int | None) -> Change:
    """With no strength, a caster leaves their signature's own."""
    if not by.lineage:
        raise Disallowed(NoSignatureToLeave(by))
    left = by.strength if strength is None and isinstance(by, Caster) else strength
    if left is None:
        raise Disallowed(NoStrengthGiven())
    return store(campaign, with_mark(item, by.id, lambda mark: replace(mark, strength=left)))


def attach(campaign: Campaign, item: Item, signature: int, source: Source) -> Change:
    """Make a typed or rolled mark the source's work."""
    loose = next((mark for mark in item.marks if not mark.of and mark.signature == signature), None)
    if not loose:
        raise Disallowed(NoLooseMark(item, signature))
    item, seconds = attached(item, loose, source)
    renumbered = source.lineage != (signature,)
    return store(campaign, item).headed_by(Attached(item, source, seconds, renumbered))


def _made_from(item: Item, source: Source | None) -> Item:
    """An item has one origin, whose mark comes first."""
    item = replace(item, marks=tuple(replace(mark, made=False) for mark in item.marks))
    if source:
        item = with_mark(item, source.id, lambda mark: replace(mark, made=True))
    return replace(item, marks=tuple(sorted(item.marks, key=lambda mark: not mark.made)))


def _made_by(campaign: Campaign, item: Item, maker: Caster | None, has_history: bool) -> Item:
    """The maker's mark follows the origin's, or a history given with it, and replaces the last."""

    def left_by(caster: Caster) -> Mark:
        own = caster.strength
        return Mark(caster.id, strength=rulings(campaign).maker_mark if own is None else own)

    former = left_by(campaign.get(item.maker, Caster)) if item.maker else None
    marks = [mark for mark in item.marks if mark != former]
    if maker and maker.lineage and all(mark.of != maker.id for mark in marks):
        origins = sum(mark.made for mark in marks)
        marks.insert(len(marks) if has_history and not origins else origins, left_by(maker))
    return replace(item, maker=maker.id if maker else None, marks=tuple(marks))


def _retyped(campaign: Campaign, item: Item, typed: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """A mark typed again as it stood keeps its link to its source."""
    layers = (layer(campaign, mark) for mark in item.marks)
    old = {(part.signature, part.strength): part.mark for part in layers}
    return tuple(old.pop((mark.signature or 0, mark.strength), mark) for mark in typed)
