"""Replies about spells, and the clock that they run out by."""

from collections.abc import Sequence

from tui import units
from tui.rules import clock, spells
from tui.rules.campaign import Campaign
from tui.rules.records import Spell
from tui.rules.rulings import round_number
from tui.text import did_you_mean, listed, quoted
from tui.views.reply import Reply, explains, tells
from tui.views.spell_words import running_spell_words, spell_facts, spell_summary
from tui.views.working import arrow


@tells
def _cast(event: spells.Cast, campaign: Campaign) -> Reply:
    return Reply(spell_summary(campaign, event.spell), spell_facts(campaign, event.spell))


@tells
def _failed(event: spells.CastingFailed, _: Campaign) -> str:
    return f"{event.caster.name}'s {event.spell} {event.rank} fails."


@tells
def _ended(event: spells.SpellEnded, campaign: Campaign) -> str:
    spell = event.spell
    return f"{campaign.name(spell.caster)}'s {spell.name} on {campaign.name(spell.on)} has ended."


@tells
def _checks_lost(event: spells.ChecksLost, _: Campaign) -> str:
    pairs = listed(f"{arrow(due.observer, due.target)} {due.odds.chance}%" for due in event.checks)
    return f"Still due when it went (undo to roll): {pairs}."


@explains
def _cannot_cast(objection: spells.CannotCast, _: Campaign) -> str:
    name = objection.caster.name
    return f"{name} has no magic art. First: set {quoted(name)} art=WORD"


@explains
def _effect_above_rank(objection: spells.EffectAboveRank, _: Campaign) -> str:
    return f"effect={objection.effect} is more than the whole casting's rank, {objection.rank}."


@explains
def _several_running(objection: spells.SeveralRunning, campaign: Campaign) -> str:
    first = objection.spells[0]
    choices = listed((f"on={quoted(campaign.name(spell.on))}" for spell in objection.spells), "or")
    return f"{campaign.name(first.caster)} has {first.name} on more than one. Add {choices}."


@explains
def _not_running(objection: spells.NotRunning, campaign: Campaign) -> str:
    running = listed(running_spell_words(campaign, objection.caster)) or "nothing"
    where = f" on {objection.on.name}" if objection.on else ""
    return f"{objection.caster.name} has no {objection.spell} running{where}. Running: {running}."


@explains
def _no_such_power(objection: spells.NoSuchPower, _: Campaign) -> str:
    hint = did_you_mean(objection.spell, (power.name for power in objection.item.powers))
    lacks = f"{objection.item.name} has no power {objection.spell}."
    return lacks + (hint or " A new one needs its RANK.")


@tells
def _rounds_passed(event: clock.RoundsPassed, campaign: Campaign) -> Reply:
    return _time_passed(campaign, f"Round {round_number(campaign)}.", event.ran_out)


@tells
def _waited(event: clock.Waited, campaign: Campaign) -> Reply:
    text = f"After {units.spoken_time(event.seconds)} it is {units.moment(campaign.now.clock)}."
    return _time_passed(campaign, text, event.ran_out)


def _time_passed(campaign: Campaign, text: str, ran_out: Sequence[Spell]) -> Reply:
    if names := listed(f"{campaign.name(spell.caster)}'s {spell.name}" for spell in ran_out):
        text += f" Ran out: {names}."
    return Reply(text, {"round": round_number(campaign), "clock": campaign.now.clock})


@tells
def _still_sensing(event: clock.StillSensing, _: Campaign) -> str:
    return "Those who sense someone still do. `scene` starts afresh."


@tells
def _scene_started(event: clock.SceneStarted, _: Campaign) -> str:
    title = f": {event.title}" if event.title else ""
    return f"Scene {event.number}{title}. First looks are due again."


@tells
def _noted(event: clock.Noted, _: Campaign) -> str:
    return f"Noted: {event.text}"
