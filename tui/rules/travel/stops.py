"""Where a leg of a journey ends, and whom it passes."""

from collections.abc import Collection, Sequence
from itertools import count, takewhile

from msgspec import Struct

from tui import units
from tui.copying import replace
from tui.map_units import YARD, nearest_yard
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import band
from tui.rules.detection.magic import auras
from tui.rules.detection.senses import on_stage
from tui.rules.records import Thing
from tui.rules.rulings import rulings
from tui.rules.travel.course import BESIDE, Course, passing
from tui.rules.world import chain, is_magician, is_pc


class Passed(Struct, frozen=True):
    """Those in one place whom a leg passed in a nearer band, or whose place it went through."""

    things: Sequence[Thing]
    gone: int  # Where the travellers were closest,
    yards: int  # and the range then.


class Stop(Struct, frozen=True):
    gone: int
    arrived: bool
    passed: Sequence[Passed]


def reached(course: Course, length: int) -> Stop:
    gone = course.road.gone + length
    arrived = course.length - gone <= course.arrival
    return Stop(course.length if arrived else gone, arrived, ())


def stop_after(campaign: Campaign, course: Course, length: int, moving: Collection[int]) -> Stop:
    stop = reached(course, length)
    return replace(stop, passed=passed_by(campaign, course, stop.gone, moving))


def next_stop(campaign: Campaign, course: Course, edge: int, moving: Collection[int]) -> Stop:
    """Where the chances next change: at `edge` from the goal, or closest to someone on the way."""
    stop = stop_after(campaign, course, course.left - edge, moving)
    if stop.passed and course.length - (gone := stop.passed[0].gone) > course.arrival:
        return Stop(gone, False, [passed for passed in stop.passed if passed.gone == gone])
    return stop


def next_edge(campaign: Campaign, course: Course, sets_out: bool) -> int:
    """The farthest range to the goal that is in a nearer band.

    Those who set out do not stop again within a few steps.
    """
    ruled, left = rulings(campaign), nearest_yard(course.left)
    mile = units.microns(ruled.first_mile)
    inside_doublings = (-(-(mile << n) // YARD) - 1 for n in count(1))
    far = [mile // YARD, *takewhile(lambda edge: edge < left, inside_doublings)]
    edges = [edge for edge in far if not sets_out or (left - edge) * YARD > units.microns(BESIDE)]
    edges.append(units.microns(ruled.near_range) // YARD)  # This close, every step counts.
    return max((edge for edge in edges if edge < left), default=0) * YARD


def passed_by(
    campaign: Campaign, course: Course, end: int, moving: Collection[int]
) -> list[Passed]:
    """Those who are `moving` will not be where they stand now, so they are left out."""
    ruled, start, found = rulings(campaign), course.road.gone, []
    for place, things in _bystanding(campaign, course, moving).items():
        if not (way := passing(campaign, course, place)):
            continue
        gone = course.length - nearest_yard(course.length - way.gone) * YARD
        if start < gone < end:
            closest, *ends = map(way.range_at, (gone, start, end))
            is_among_party = closest <= way.span < min(ends) and any(map(is_pc, things))
            is_nearer = band(ruled, closest) < band(ruled, min(ends))
            if is_nearer or (is_among_party and not any(map(is_pc, course.travellers))):
                found.append(Passed(things, gone, nearest_yard(way.range_at(gone))))
    return sorted(found, key=lambda passed: (passed.gone, passed.yards))


def _bystanding(
    campaign: Campaign, course: Course, moving: Collection[int]
) -> dict[int, list[Thing]]:
    """By place, all who could sense or be sensed, but for the travellers."""
    aura, going = auras(campaign), {*moving, *(traveller.id for traveller in course.travellers)}
    enchanted = {node for item in aura.enchanted for node in chain(campaign, item)}
    found: dict[int, list[Thing]] = {}
    for thing in on_stage(campaign):
        magical = is_magician(thing) or aura.active(thing) or thing.id in enchanted
        if magical and thing.at and thing.id not in going:
            found.setdefault(thing.at, []).append(thing)
    return found
