"""Where two lots of travellers, both on the move, come closest, and where one catches the other."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from math import ceil

from tui import units
from tui.map_units import YARD, nearest_yard
from tui.rules.campaign import Campaign
from tui.rules.change import Disallowed, Event
from tui.rules.detection.chance import band
from tui.rules.records import Thing
from tui.rules.rulings import rulings
from tui.rules.travel.course import BESIDE, Course, course_of
from tui.rules.travel.legs import seconds_to
from tui.rules.travel.stops import passed_by
from tui.rules.travel.under_way import Motion, foreseen, ids_of
from tui.rules.world import chain

_MOST_BY_PROPORTION = 8
Catch = tuple[int, Motion]  # How many seconds a hunt will take, and the hunt.


class Met(Event, frozen=True):
    travellers: Sequence[Thing]  # The faster.
    others: Sequence[Thing]
    seconds: int  # After they set out.
    clock: int
    yards: int  # Between them then; 0 if they were side by side.
    same_way: bool


def meetings(campaign: Campaign, moving: Sequence[Motion], seconds: int) -> list[Met]:
    """Those of the next seconds, soonest first."""
    fastest_first = sorted(moving, key=lambda motion: -motion.speed)
    # A hunter's course is to where the quarry stands now, and so says nothing of their meeting.
    found = (
        meeting(campaign, one, other, seconds)
        for one, other in combinations(fastest_first, 2)
        if not (quarry_of(campaign, one, [other]) or quarry_of(campaign, other, [one]))
    )
    return sorted(filter(None, found), key=lambda met: met.seconds)


def passings(
    campaign: Campaign, moving: Sequence[Motion], seconds: int, but: Sequence[Thing]
) -> Iterator[Met]:
    """Their closest, in the next seconds, to those who stand still."""
    going, beside = {*ids_of(moving), *(thing.id for thing in but)}, units.microns(BESIDE)
    for motion in moving:
        course = motion.course
        for passed in passed_by(campaign, course, motion.gone_after(seconds), going):
            when = seconds_to(course, passed.gone, motion.speed)
            yards = passed.yards if passed.yards * YARD > beside else 0
            clock = campaign.now.clock + when
            yield Met(course.travellers, passed.things, when, clock, yards, same_way=False)


def meeting(campaign: Campaign, one: Motion, other: Motion, seconds: int) -> Met | None:
    """Their closest, if that is side by side, or in a nearer band than at first and at last."""
    # The gap changes evenly, but for the moment at which the first of them arrives.
    times = sorted({0, min(seconds, one.seconds_left, other.seconds_left), seconds})
    gaps = [gap for time in times if (gap := _gap(one, other, time)) is not None]
    if len(gaps) < 2:
        return None
    nearest = []
    for (begins, first), (ends, last) in pairwise(zip(times, gaps, strict=True)):
        share = min(1, max(0, (first / (first - last)).real)) if first != last else 0
        nearest.append(
            (round(abs(first + (last - first) * share)), begins + (ends - begins) * share)
        )
    (least, time), beside = min(nearest), units.microns(BESIDE)
    at_first, at_last = round(abs(gaps[0])), round(abs(gaps[-1]))
    closest, *at_ends = (band(rulings(campaign), gap) for gap in (least, at_first, at_last))
    both_there = round(time) >= max(one.seconds_left, other.seconds_left)
    if both_there or not (least <= beside < at_first or closest < min(at_ends)):
        return None
    return Met(
        one.course.travellers, other.course.travellers, round(time),
        campaign.now.clock + round(time), nearest_yard(least) if least > beside else 0,
        one.course.road.toward == other.course.road.toward,
    )  # fmt: skip


def _gap(one: Motion, other: Motion, seconds: int) -> complex | None:
    """From one to the other in microns, along a road that they share or else across the map."""
    ours, theirs = one.course.route, other.course.route
    if not ours or not theirs:
        return None
    we, they = one.gone_after(seconds), other.gone_after(seconds)
    if ours.line == theirs.line:
        return complex(theirs.offset(they) - ours.offset(we))
    here, there = ours.position(we), theirs.position(they)
    return (there.point - here.point) * YARD if here and there and here.map == there.map else None


def quarry_of(campaign: Campaign, hunt: Motion, moving: Sequence[Motion]) -> Motion | None:
    """The journey of whoever the hunters are making for, if that one is on the move."""
    sought = set(chain(campaign, hunt.course.goal.id))
    return next((motion for motion in moving if ids_of([motion]) & sought), None)


def catches_of(
    campaign: Campaign, moving: Sequence[Motion], quarries: Sequence[Motion]
) -> Iterator[Catch]:
    for hunt in moving:
        if quarry := quarry_of(campaign, hunt, quarries):
            with suppress(Disallowed):  # Once the quarry is on the road, the range may be unknown.
                yield max(1, seconds_to_close(campaign, hunt, quarry, 0)), hunt


def seconds_to_close(campaign: Campaign, hunt: Motion, quarry: Motion, within: int) -> int:
    """How long until the hunters, heading the quarry off, are no further from it than `within`."""

    def needed(seconds: int) -> int:
        course = aimed(foreseen(campaign, quarry, seconds), hunt)
        return seconds_to(course, course.length - within, hunt.speed)

    end = quarry.seconds_left
    caught = _first_in_time(lambda seconds: needed(seconds) - seconds, end)
    return caught if caught < end else max(end, needed(end))


def _first_in_time(lateness: Callable[[int], int], end: int) -> int:
    """The second at which `lateness` comes down to 0, or else `end`.

    Each try is costly, and it falls almost evenly, so a few tries go by proportion before halving.
    """
    late, in_time, tried = -1, end, dict[int, int]()
    while in_time - late > 1:
        guess = (late + in_time) // 2 if tried else 0
        if by_proportion := {late, in_time} <= tried.keys() and len(tried) < _MOST_BY_PROPORTION:
            share = tried[late] / (tried[late] - tried[in_time])
            guess = min(in_time - 1, late + ceil((in_time - late) * share))
        tried[guess] = lateness(guess)
        if by_proportion and not tried[guess]:  # Whole seconds make it 0 for a few on either side.
            return guess
        late, in_time = (guess, in_time) if tried[guess] > 0 else (late, guess)
    return in_time


def aimed(campaign: Campaign, hunt: Motion) -> Course:
    """The hunters' course to where their goal has got to."""
    course = hunt.course
    goal = campaign.get(course.goal.id, Thing)
    return course_of(campaign, course.travellers, goal, course.road.obstructed)
