"""The game clock: rounds, waits and scenes, and the spells that run out as it goes."""

from collections.abc import Sequence

from tui import limits, units
from tui.copying import replace
from tui.dice_notation import DiceSum
from tui.lazy import Mapped
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened, ticked
from tui.rules.detection.due import now_senses
from tui.rules.dice import Dice, DiceRolled
from tui.rules.durations import date_of, rolled_out
from tui.rules.ledger.materials import Layer, history, periods_lain
from tui.rules.records import Item, Source, Spell
from tui.rules.rulings import rulings
from tui.rules.world import every
from tui.units import Duration

_LONG_WAIT = 600  # Seconds. After more than this nobody is counting rounds.


class RoundsPassed(Event, frozen=True):
    ran_out: Sequence[Spell]


class Waited(Event, frozen=True):
    seconds: int
    ran_out: Sequence[Spell]


class MarksTaken(Event, frozen=True):
    """Each item that lay near a source, with its marks that are new or stronger."""

    items: Sequence[tuple[Item, Sequence[Layer]]]


class DateSet(Event, frozen=True):
    pass


class DateHasPassed(Objection, frozen=True):
    pass


class StillSensing(Event, frozen=True):
    """A long time has passed in one scene, so those who sensed someone still do."""


class SceneStarted(Event, frozen=True):
    number: int
    title: str
    ran_out: Sequence[Spell]


class Thrown(Event, frozen=True):
    roll: DiceRolled


class Noted(Event, frozen=True):
    text: str


def next_rounds(campaign: Campaign, rounds: int) -> Change:
    change, ran_out = pass_time(campaign, rounds * rulings(campaign).round)
    return change.headed_by(RoundsPassed(ran_out))


def wait(campaign: Campaign, dice: Dice, time: Duration) -> Change:
    seconds, rolls = rolled_out(campaign, dice, time)
    return _waited(campaign, seconds).noting(*rolls)


def wait_until(campaign: Campaign, date: int) -> Change:
    if (seconds := date - date_of(campaign, campaign.now.clock)) <= 0:
        raise Disallowed(DateHasPassed())
    return _waited(campaign, seconds)


def _waited(campaign: Campaign, seconds: int) -> Change:
    change, ran_out = pass_time(campaign, seconds)
    change = after_a_long_time(campaign, change)
    if seconds > _LONG_WAIT and any(now_senses(campaign, pair) for pair in campaign.pairs.values()):
        change = change.noting(StillSensing())
    return change.headed_by(Waited(seconds, ran_out))


def after_a_long_time(before: Campaign, change: Change) -> Change:
    """If the change took long, rounds are counted afresh, and it says which items were marked."""
    now = change.campaign.now
    if now.clock - before.now.clock <= _LONG_WAIT:
        return change
    change = change.put(replace(now, rounds_from=now.clock))
    marked = _marks_taken(before, change.campaign)
    return change.noting(MarksTaken(marked)) if marked else change


def _marks_taken(before: Campaign, after: Campaign) -> Sequence[tuple[Item, Sequence[Layer]]]:
    """There may be hundreds, and a reply names a few, so their marks wait to be asked for."""
    rates = {s.id: s.rate for s in every(after, Source) if s.rate and s.rate.strength and s.lineage}
    start, end = before.now.clock, after.now.clock

    def has_grown(item: Item) -> bool:
        for mark in item.marks:
            rate = None if mark.since is None else rates.get(mark.of or 0)
            if rate and periods_lain(mark, rate, start) != periods_lain(mark, rate, end):
                return True
        return False

    def new_marks(item: Item) -> tuple[Item, Sequence[Layer]]:
        was = {n.signature: n.strength for n in history(before, before.get(item.id, Item))}
        return item, [n for n in history(after, item) if n.strength != was.get(n.signature)]

    def is_marked(item: Item) -> bool:
        return has_grown(item) if item is before.entries[item.id] else bool(new_marks(item)[1])

    return Mapped(new_marks, list(filter(is_marked, every(after, Item))))


def set_date(campaign: Campaign, date: int) -> Change:
    """No time passes. What happened earlier keeps the date that it had."""
    now = campaign.now
    earlier = tuple(setting for setting in now.dates if setting[0] < now.clock)
    if date != date_of(campaign, now.clock):
        campaign = campaign.put(replace(now, dates=(*earlier, (now.clock, date))))
    return happened(campaign, DateSet())


def pass_time(campaign: Campaign, seconds: int) -> tuple[Change, list[Spell]]:
    """Move the clock on. Also gives the spells that ran out."""
    clock = campaign.now.clock + seconds
    limits.within(clock // units.YEAR, limits.YEARS, "years on the clock")
    ran_out = [s for s in campaign.spells.values() if s.ends is not None and s.ends <= clock]
    later = campaign.put(replace(campaign.now, clock=clock))
    return Change(later.drop(*ran_out)), ran_out


def start_scene(campaign: Campaign, title: str) -> Change:
    """Rolls, skips and who senses whom count only if they are later than the scene's tick."""
    now = ticked(campaign).now
    number = now.scene_number + 1
    now = replace(now, scene=title, scene_number=number, scene_tick=now.tick, rounds_from=now.clock)
    ran_out = [spell for spell in campaign.spells.values() if spell.for_scene]
    return happened(campaign.put(now).drop(*ran_out), SceneStarted(number, title, ran_out))


def note(campaign: Campaign, text: str) -> Change:
    """The log keeps the note. The tick makes it a change, and so a step that can be undone."""
    return happened(ticked(campaign), Noted(text))


def throw(campaign: Campaign, dice: Dice, wanted: DiceSum) -> Change:
    """Any roll of the GM's. Like a note, it is kept in the log."""
    return happened(ticked(campaign), Thrown(dice.throw(wanted)))
