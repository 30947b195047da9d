"""The game clock: rounds, waits and scenes, and the spells that run out as it goes."""

from collections.abc import Sequence

from tui import limits, units
from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Event, happened, ticked
from tui.rules.detection.due import now_senses
from tui.rules.records import Spell
from tui.rules.rulings import rulings
from tui.rules.spells import take_away

_LONG_WAIT = 600  # Seconds. After more than this nobody is counting rounds.


class RoundsPassed(Event, frozen=True):
    ran_out: Sequence[Spell]


class Waited(Event, frozen=True):
    seconds: int
    ran_out: Sequence[Spell]


class StillSensing(Event, frozen=True):
    """A long time has passed in one scene, so those who sensed someone still do."""


class SceneStarted(Event, frozen=True):
    number: int
    title: str


class Noted(Event, frozen=True):
    text: str


def next_rounds(campaign: Campaign, rounds: int) -> Change:
    change, ran_out = pass_time(campaign, rounds * rulings(campaign).round)
    return change.headed_by(RoundsPassed(ran_out))


def wait(campaign: Campaign, seconds: int) -> Change:
    change, ran_out = pass_time(campaign, seconds)
    if seconds > _LONG_WAIT and any(now_senses(campaign, p) for p in campaign.pairs.values()):
        change = change.noting(StillSensing())
    if seconds > _LONG_WAIT:
        now = change.campaign.now
        change = change.put(replace(now, rounds_from=now.clock))
    return change.headed_by(Waited(seconds, ran_out))


def pass_time(campaign: Campaign, seconds: int) -> tuple[Change, list[Spell]]:
    """Move the clock on. Also gives the spells that ran out."""
    clock = campaign.now.clock + seconds
    limits.within(clock // units.YEAR, limits.YEARS, "years on the clock")
    ran_out = [s for s in campaign.spells.values() if s.ends is not None and s.ends <= clock]
    later = campaign.put(replace(campaign.now, clock=clock))
    return take_away(campaign, later, ran_out), ran_out


def start_scene(campaign: Campaign, title: str) -> Change:
    """Rolls, skips and who senses whom count only if they are later than the scene's tick."""
    now = ticked(campaign).now
    number = now.scene_number + 1
    now = replace(now, scene=title, scene_number=number, scene_tick=now.tick, rounds_from=now.clock)
    return happened(campaign.put(now), SceneStarted(number, title))


def note(campaign: Campaign, text: str) -> Change:
    """The log keeps the note. The tick makes it a change, and so a step that can be undone."""
    return happened(ticked(campaign), Noted(text))
