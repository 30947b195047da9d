"""Making and changing casters, and the traces that they leave."""

from typing import TypeVar

from msgspec import UNSET, Struct

from tui.copying import replace
from tui.rules.bounds import Cycle
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.dice import Dice
from tui.rules.entries import Maybe, Rolled, given, linked, store
from tui.rules.ledger.chase import chase_window
from tui.rules.ledger.lineage import Lineage, lineage, retyped
from tui.rules.ledger.signatures import window_at
from tui.rules.places import placed
from tui.rules.records import DEFAULT_SKILL, Ability, Caster, CasterOrTrace, Entry, Place, Trace
from tui.rules.rulings import rulings
from tui.rules.world import is_magician
from tui.text import fold

Signee = TypeVar("Signee", Caster, Trace)


class AbilityTaught(Event, frozen=True):
    caster: Caster
    spell: str


class UnsignedMaster(Objection, frozen=True):
    master: Caster


class MastersAreLinked(Objection, frozen=True):
    pupil: Caster
    master: Entry


class SignatureIsOwners(Objection, frozen=True):
    trace: Trace
    owner: Entry


class SignatureEdit(Struct, frozen=True, kw_only=True):
    """What casters and traces have in common."""

    at: Maybe[Place] = UNSET
    level: Maybe[int | None] = UNSET
    lineage: Maybe[Lineage | Rolled] = UNSET
    quarry: CasterOrTrace | None = None  # Roll the signature in the window of this chase.
    back: Maybe[int | Rolled] = UNSET


class CasterEdit(SignatureEdit, frozen=True, kw_only=True):
    skill: Maybe[int] = UNSET
    pc: Maybe[bool] = UNSET
    runes: Maybe[int] = UNSET
    art: Maybe[str] = UNSET
    away: Maybe[bool] = UNSET
    strength: Maybe[int | None] = UNSET
    master: Maybe[Caster | None] = UNSET


class TraceEdit(SignatureEdit, frozen=True, kw_only=True):
    by: Maybe[Caster | None] = UNSET
    spell: Maybe[str] = UNSET


def edit_caster(campaign: Campaign, dice: Dice, caster: Caster, edit: CasterEdit) -> Change:
    return store(campaign, edited_caster(campaign, dice, caster, edit), edit.at is not UNSET)


def edited_caster(campaign: Campaign, dice: Dice, caster: Caster, edit: CasterEdit) -> Caster:
    """One who has just become a magician gets a skill and a signature, if given none."""
    if edit.master:
        _require_signed(edit.master)
    was_magician = caster.id in campaign.entries and is_magician(caster)
    caster = replace(
        placed(caster, edit.at, edit.away),
        skill=given(edit.skill, caster.skill),
        pc=given(edit.pc, caster.pc),
        runes=given(edit.runes, caster.runes),
        art=given(edit.art, caster.art),
        strength=given(edit.strength, caster.strength),
        master=linked(edit.master, caster.master),
    )
    if caster.master and isinstance(edit.lineage, tuple) and len(edit.lineage) > 1:
        raise Disallowed(MastersAreLinked(caster, edit.master or campaign.entries[caster.master]))
    new_magician = is_magician(caster) and not was_magician
    if new_magician and edit.skill is UNSET:
        caster = replace(caster, skill=caster.skill or DEFAULT_SKILL)
    return _signed(campaign, dice, caster, edit, needs_one=new_magician)


def edit_trace(campaign: Campaign, dice: Dice, old: Trace, edit: TraceEdit) -> Change:
    trace = replace(
        old,
        at=linked(edit.at, old.at),
        by=linked(edit.by, old.by),
        spell=given(edit.spell, old.spell),
    )
    if old.id not in campaign.entries:
        trace = replace(trace, left=campaign.now.clock)
        return store(campaign, _signed(campaign, dice, trace, edit, needs_one=not trace.by))
    if trace.by and (edit.lineage is not UNSET or edit.quarry):
        raise Disallowed(SignatureIsOwners(trace, campaign.entries[trace.by]))
    if old.by and not trace.by and edit.lineage is UNSET:
        trace = replace(trace, lineage=lineage(campaign, old))
    trace = _signed(campaign, dice, trace, edit, needs_one=False)
    if (trace.by, trace.at) != (old.by, old.at):
        trace = replace(trace, cast=False)
    if old.lineage and trace.lineage[:1] != old.lineage[:1]:
        trace = replace(trace, not_by=())
    return store(campaign, trace)


def teach(
    campaign: Campaign, caster: Caster, spell: str, master: Caster | Lineage | None
) -> Change:
    """Give one spell a master of its own or, with None, the caster's usual one."""
    abilities = [ability for ability in caster.abilities if fold(ability.spell) != fold(spell)]
    if isinstance(master, Caster):
        if master.id == caster.id:
            raise Disallowed(Cycle(caster))
        _require_signed(master)
        abilities.append(Ability(spell, master.id))
    elif master:
        abilities.append(Ability(spell, None, master))
    caster = replace(caster, abilities=tuple(abilities))
    return happened(campaign.put(caster), AbilityTaught(caster, spell))


def _require_signed(master: Caster) -> None:
    if not master.lineage:
        raise Disallowed(UnsignedMaster(master))


def _signed(
    campaign: Campaign, dice: Dice, entry: Signee, edit: SignatureEdit, needs_one: bool
) -> Signee:
    """With `needs_one`, an entry that has no signature and is given none has it rolled."""
    # A place that is made by the same import is not stored yet, and has no region.
    window = window_at(campaign, entry.at if entry.at in campaign.entries else None)
    numbers = entry.lineage
    if isinstance(edit.lineage, tuple):
        numbers = retyped(numbers, edit.lineage)
    elif edit.lineage == "roll" or edit.quarry or (needs_one and not numbers):
        among = chase_window(campaign, edit.quarry) if edit.quarry else window
        numbers = retyped(numbers, (among.roll(dice),))
    back = given(edit.back, entry.back)
    if not isinstance(back, int):
        back = dice.proportion(window.faces, rulings(campaign).generations)
    return replace(entry, lineage=numbers, back=back, level=given(edit.level, entry.level))
