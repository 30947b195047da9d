"""Casting and ending spells, and the powers of items."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET

from tui import limits
from tui.copying import replace
from tui.rules.campaign import Campaign, next_id
from tui.rules.change import Change, Disallowed, Event, Inapplicable, Objection, happened, ticked
from tui.rules.detection.locks import lift, locks_broken_by
from tui.rules.detection.magic import masks_in_play
from tui.rules.dice import Dice, DiceRolled
from tui.rules.durations import rolled_out
from tui.rules.entries import Maybe, given, store, stored, trace_name, unused_ids
from tui.rules.ledger.traces import would_be_left_again
from tui.rules.records import Caster, Item, KnownSpell, Power, PowerState, Spell, Thing, Trace
from tui.rules.world import every, is_magician
from tui.text import fold
from tui.units import YEAR, Duration

Lasting = Duration | Literal["scene"]


class Cast(Event, frozen=True):
    spell: Spell


class CastingFailed(Event, frozen=True):
    caster: Caster
    spell: str
    rank: int


class Extended(Event, frozen=True):
    spell: Spell


class SpellEnded(Event, frozen=True):
    spell: Spell


class CannotCast(Objection, frozen=True):
    caster: Caster


class EffectAboveRank(Objection, frozen=True):
    effect: int
    rank: int


class SeveralRunning(Objection, frozen=True):
    spells: Sequence[Spell]


class NotRunning(Inapplicable, frozen=True):
    caster: Caster
    spell: str
    on: Thing | None


class EndsAtNoTime(Inapplicable, frozen=True):
    spell: Spell


class NoSuchPower(Objection, frozen=True):
    item: Item
    spell: str


def cast(
    campaign: Campaign,
    dice: Dice,
    caster: Caster,
    name: str,
    rank: int,
    *,
    on: Thing | None = None,
    lasts: Lasting | None = None,
    failed: bool = False,
    effect: int | None = None,
    element: Maybe[str | None] = UNSET,
) -> Change:
    """The same caster, spell and subject again replaces the running spell."""
    if not is_magician(caster):
        raise Disallowed(CannotCast(caster))
    if effect and effect > rank:
        raise Disallowed(EffectAboveRank(effect, rank))
    is_mask = fold(name) in masks_in_play(campaign)
    campaign = _with_element(campaign, name, element)
    attempt = lift(ticked(campaign), [] if is_mask else locks_broken_by(campaign, caster, rank))
    others = (known for known in caster.spells if fold(known.name) != fold(name))
    typed = lasts.typed if isinstance(lasts, Duration) else lasts or ""
    caster = replace(caster, spells=(*others, KnownSpell(name, typed)))
    if failed:
        return attempt.put(caster).headed_by(CastingFailed(caster, name, rank))
    subject, now = on or caster, attempt.campaign.now
    same = running(campaign, caster, name, subject)
    seconds, rolls = rolled_out(campaign, dice, lasts) if isinstance(lasts, Duration) else (0, [])
    spell = Spell(
        same[0].id if same else next_id(campaign.spells),
        caster.id,
        subject.id,
        name,
        rank,
        cast_at=now.clock,
        ends=now.clock + seconds if seconds else None,
        for_scene=lasts == "scene",
        tick=now.tick,
        effect=effect,
        element=now.elements.get(fold(name), ""),
    )
    after = stored(attempt.campaign, [caster, _trace_of(campaign, caster, spell)]).put(spell)
    return happened(after, Cast(spell), *rolls, *attempt.events)


def running(campaign: Campaign, caster: Caster, name: str, on: Thing | None) -> list[Spell]:
    return [
        spell
        for spell in campaign.spells.values()
        if spell.caster == caster.id and fold(spell.name) == fold(name)
        if not on or spell.on == on.id
    ]


def end(campaign: Campaign, caster: Caster, name: str, on: Thing | None) -> Change:
    spell = _the_one_running(campaign, caster, name, on)
    return happened(campaign.drop(spell), SpellEnded(spell))


def extend(
    campaign: Campaign,
    dice: Dice,
    caster: Caster,
    name: str,
    on: Thing | None,
    by: Lasting,
    from_now: bool,
) -> Change:
    """It is no new casting, so it leaves no trace, lifts no lock and prompts no check."""
    spell, rolls = _the_one_running(campaign, caster, name, on), list[DiceRolled]()
    if not isinstance(by, Duration):
        spell = replace(spell, ends=None, for_scene=True)
    elif (start := campaign.now.clock if from_now else spell.ends) is None:
        raise Disallowed(EndsAtNoTime(spell))
    else:
        seconds, rolls = rolled_out(campaign, dice, by)
        limits.within((start + seconds) // YEAR, 2 * limits.YEARS, "years")
        spell = replace(spell, ends=start + seconds, for_scene=False)
    return happened(campaign.put(spell), Extended(spell), *rolls)


def _the_one_running(campaign: Campaign, caster: Caster, name: str, on: Thing | None) -> Spell:
    found = running(campaign, caster, name, on)
    if len(found) > 1:
        raise Disallowed(SeveralRunning(found))
    if not found:
        raise Disallowed(NotRunning(caster, name, on))
    return found[0]


def set_power(
    campaign: Campaign,
    item: Item,
    name: str,
    rank: int | None,
    state: PowerState | Literal["gone"] | None,
    element: Maybe[str | None] = UNSET,
) -> Change:
    """Only a new power needs its rank. With no state it is off, unless it is being corrected."""
    powers = {fold(power.name): power for power in item.powers}
    old = powers.get(fold(name))
    rank = rank or (old.rank if old else None)
    if rank is None or (state == "gone" and not old):
        raise Disallowed(NoSuchPower(item, name))
    if state == "gone":
        del powers[fold(name)]
        return store(campaign, replace(item, powers=tuple(powers.values())))
    stays = old and (element is not UNSET or (old.state == "permanent" and rank != old.rank))
    state = state or (old.state if old and stays else "off")
    campaign = _with_element(campaign, name, element)
    power = old or Power(name, rank, element=campaign.now.elements.get(fold(name), ""))
    if not old or (old.rank, old.state) != (rank, state):
        campaign = ticked(campaign)
        power = replace(power, rank=rank, state=state, tick=campaign.now.tick)
    powers[fold(name)] = replace(power, element=given(element, power.element) or "")
    return store(campaign, replace(item, powers=tuple(powers.values())))


def _with_element(campaign: Campaign, spell: str, element: Maybe[str | None]) -> Campaign:
    """A spell's name remembers its element, whoever casts it next. None makes it forget."""
    if element is UNSET:
        return campaign
    elements = {**campaign.now.elements, fold(spell): element}
    return campaign.put(replace(campaign.now, elements={k: v for k, v in elements.items() if v}))


def _trace_of(campaign: Campaign, caster: Caster, spell: Spell) -> Trace:
    """A caster's castings in one place leave one trace, while their level and master agree."""
    theirs = (
        t for t in every(campaign, Trace) if t.by == caster.id and t.cast and t.at == caster.at
    )
    alike = (t for t in theirs if would_be_left_again(campaign, t, caster, spell.name))
    if not (trace := next(alike, None)):
        name = trace_name(campaign, caster.id, caster.at)
        trace = Trace(next(unused_ids(campaign)), name, at=caster.at, by=caster.id, cast=True)
    present = (c.id for c in every(campaign, Caster) if c.at == caster.at and not c.away)
    return replace(
        trace,
        left=spell.cast_at,
        spell=spell.name,
        subjects=tuple(dict.fromkeys((*trace.subjects, spell.on))),
        witnesses=tuple(dict.fromkeys((*trace.witnesses, *present))),
    )
