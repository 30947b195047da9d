"""The game clock: rounds, waits, dates and scenes."""

from __future__ import annotations

import re
from typing import Annotated

from tui import limits, units
from tui.commands.declare import Game, Key, Topic, verb
from tui.commands.signature import Value
from tui.commands.values import RestOfLine, whole
from tui.copying import replace
from tui.rules import clock
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.durations import date_of
from tui.rules.rulings import rulings
from tui.rules.world import is_anyone_under_way
from tui.text import fold
from tui.units import Duration
from tui.views.replies.spells import todays_date
from tui.views.reply import Reply


def _date(text: str, campaign: Campaign, future: bool = False) -> int:
    today = date_of(campaign, campaign.now.clock)
    return rulings(campaign).calendar.read_date(text, today, future)


def _time_or_date(text: str, campaign: Campaign) -> Duration | int:
    word, _, rest = fold(text).partition(" ")
    if word in ("until", "till"):
        return _date(rest, campaign, future=True)
    return units.read_duration(text)


def _with_travellers(before: Campaign, waited: Change) -> Change:
    if not is_anyone_under_way(before):
        return waited
    from tui.rules.travel.waiting import with_journeys_made

    return with_journeys_made(before, waited)


_NUMBER = whole(1, limits.NUMBER)


def _rounds(text: str, campaign: Campaign) -> object:
    """As `3`, `3r` or `3 rounds`. `round` alone is one."""
    return _NUMBER.read(re.sub(r" ?(r|rounds?)$", "", text, flags=re.IGNORECASE) or "1", campaign)


Rounds = Annotated[int, replace(_NUMBER, read=_rounds)]
Date = Annotated[int, Value("DATE", _date, rest=True)]
TimeOrDate = Annotated[
    Duration | int, Value("TIME|until DATE", _time_or_date, lambda *_: ["until"], spaced=True)
]


@verb(Topic.SPELLS, example="next 3", keys=[Key("n", "next", "next")])
def next_(game: Game, n: Rounds = 1) -> Change:
    """Go on one round, or N."""
    return _with_travellers(game.campaign, clock.next_rounds(game.campaign, n))


@verb(Topic.SPELLS, example="wait 2h", keys=[Key("w", "wait |", "wait")], rolls=True)
def wait(game: Game, time: TimeOrDate) -> Change:
    """Let time pass.

    time: In r, s, min, h, d, w, month, season, y or c; or dice, as in 1d3d; or until 18:00.
    """
    if isinstance(time, int):
        waited = clock.wait_until(game.campaign, time)
    else:
        waited = clock.wait(game.campaign, game.dice, time)
    return _with_travellers(game.campaign, waited)


@verb(Topic.SPELLS, example="date day 40 18:00")
def date(game: Game, date: Date | None = None) -> Change | Reply:
    """Show the date and hour, or set them with no time passing.

    date: Any of a day, a year and an hour. The rest stays as it is.
    """
    return todays_date(game.campaign) if date is None else clock.set_date(game.campaign, date)


@verb(Topic.SPELLS, example="scene The ruin at dawn", keys=[Key("S", "scene |", "scene")])
def scene(game: Game, title: RestOfLine = "") -> Change:
    """Start a new scene: forget rolls, skips and who senses whom."""
    change = clock.start_scene(game.campaign, title)
    if not is_anyone_under_way(game.campaign):
        return change
    from tui.rules.travel.under_way import trails_lost, who_goes_on

    return change.noting(*trails_lost(change.campaign), *who_goes_on(change.campaign))
