"""Replies about spells, and the clock that they run out by."""

from collections.abc import Sequence

from tui.lazy import Mapped, deferred
from tui.rules import clock, spells
from tui.rules.campaign import Campaign
from tui.rules.dice import DiceRolled
from tui.rules.ledger.materials import notation
from tui.rules.records import Spell
from tui.rules.rulings import round_number
from tui.text import did_you_mean, listed, quoted
from tui.views.measures import moment, time_words
from tui.views.reply import Facts, Reply, explains, joined, reply_to, tells
from tui.views.spell_words import running_spell_words, spell_facts, spell_summary


@tells
def _cast(event: spells.Cast, campaign: Campaign) -> Reply:
    return Reply(spell_summary(campaign, event.spell), spell_facts(campaign, event.spell))


@tells
def _extended(event: spells.Extended, campaign: Campaign) -> Reply:
    return Reply(spell_summary(campaign, event.spell), spell_facts(campaign, event.spell))


@explains
def _ends_at_no_time(objection: spells.EndsAtNoTime, campaign: Campaign) -> str:
    spell = objection.spell
    runs = "for the scene" if spell.for_scene else "until ended"
    return f"{campaign.name(spell.caster)}'s {spell.name} runs {runs}, so no time can be added."


@tells
def _failed(event: spells.CastingFailed, _: Campaign) -> str:
    return f"{event.caster.name}'s {event.spell} {event.rank} fails."


@tells
def _ended(event: spells.SpellEnded, campaign: Campaign) -> str:
    spell = event.spell
    return f"{campaign.name(spell.caster)}'s {spell.name} on {campaign.name(spell.on)} has ended."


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
    text = (
        f"After {time_words(campaign, event.seconds)} it is {moment(campaign, campaign.now.clock)}."
    )
    return _time_passed(campaign, text, event.ran_out)


def _time_passed(campaign: Campaign, text: str, ran_out: Sequence[Spell]) -> Reply:
    facts = {"round": round_number(campaign), "clock": campaign.now.clock}
    return Reply(text + ran_out_words(campaign, ran_out), facts)


def ran_out_words(campaign: Campaign, ran_out: Sequence[Spell]) -> str:
    subjects: dict[str, list[str]] = {}
    for spell in ran_out:
        whose = f"{campaign.name(spell.caster)}'s {spell.name}"
        subjects.setdefault(whose, []).append(campaign.name(spell.on))
    names = listed(
        f"{whose} (on {listed(on)})" if on[1:] else whose for whose, on in subjects.items()
    )
    return f" Ran out: {names}." if names else ""


@tells
def _marks_taken(event: clock.MarksTaken, _: Campaign) -> Reply:
    def marked() -> list[Facts]:
        return [{"name": item.name, "marks": notation(layers)} for item, layers in event.items]

    each = listed(Mapped(lambda taken: f"{taken[0].name} {notation(taken[1])}", event.items))
    return Reply(f"New or stronger marks: {each}.", deferred({}, marked=marked))


@tells
def _date_set(event: clock.DateSet, campaign: Campaign) -> Reply:
    return todays_date(campaign)


def todays_date(campaign: Campaign) -> Reply:
    now = moment(campaign, campaign.now.clock)
    return Reply(f"It is {now}.", {"date": now, "clock": campaign.now.clock})


@explains
def _date_has_passed(objection: clock.DateHasPassed, campaign: Campaign) -> str:
    now = moment(campaign, campaign.now.clock)
    return f"It is {now} already. To set an earlier date with no time passing, use: date"


@tells
def _dice_rolled(event: DiceRolled, _: Campaign) -> str:
    faces = "" if [event.total] == event.faces else f" ({', '.join(map(str, event.faces))})"
    return f"Rolled {event.total} on {event.dice.written}{faces}."


@tells
def _thrown(event: clock.Thrown, campaign: Campaign) -> Reply:
    roll = event.roll
    return joined(
        [reply_to([roll], campaign), Reply(facts={"total": roll.total, "faces": roll.faces})]
    )


@tells
def _still_sensing(event: clock.StillSensing, _: Campaign) -> str:
    return "Those who sense someone still do. `scene` starts afresh."


@tells
def _scene_started(event: clock.SceneStarted, campaign: Campaign) -> str:
    title = f": {event.title}" if event.title else ""
    ran_out = ran_out_words(campaign, event.ran_out)
    return f"Scene {event.number}{title}. First looks are due again.{ran_out}"


@tells
def _noted(event: clock.Noted, _: Campaign) -> str:
    return f"Noted: {event.text}"
