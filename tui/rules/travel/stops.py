"""Where a leg of a journey ends, and whom it passes."""

from collections.abc import Sequence
from itertools import count, takewhile

from msgspec import Struct

from tui import units
from tui.map_units import YARD, nearest_yard
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import band
from tui.rules.detection.magic import auras
from tui.rules.detection.senses import senses
from tui.rules.records import Thing
from tui.rules.rulings import rulings
from tui.rules.travel.course import Course, passing
from tui.rules.world import chain, is_magician
from tui.rulings import Rulings


class Passed(Struct, frozen=True):
    """Those in one place who were in a nearer band, part way, than at either end of a leg."""

    things: Sequence[Thing]
    gone: int  # Where the travellers were closest,
    yards: int  # and the range then.


class Stop(Struct, frozen=True):
    gone: int
    arrived: bool
    passed: Sequence[Passed]


def stop_after(campaign: Campaign, course: Course, length: int) -> Stop:
    gone = course.road.gone + length
    arrived = course.length - gone <= course.arrival
    gone = course.length if arrived else gone
    return Stop(gone, arrived, _passed(campaign, course, gone))


def next_stop(campaign: Campaign, course: Course) -> Stop:
    """Where the chances next change."""
    edge = _next_edge(rulings(campaign), nearest_yard(course.left))
    stop = stop_after(campaign, course, course.left - edge * YARD)
    if stop.passed and course.length - (gone := stop.passed[0].gone) > course.arrival:
        return Stop(gone, False, [passed for passed in stop.passed if passed.gone == gone])
    return stop


def _next_edge(ruled: Rulings, left: int) -> int:
    """The farthest range, in yards and short of `left`, that is in a nearer band."""
    mile = units.microns(ruled.first_mile)
    inside_doublings = (-(-(mile << n) // YARD) - 1 for n in count(1))
    edges = [units.microns(ruled.near_range) // YARD, mile // YARD]
    edges += takewhile(lambda edge: edge < left, inside_doublings)
    return max((edge for edge in edges if edge < left), default=0)


def _passed(campaign: Campaign, course: Course, end: int) -> list[Passed]:
    ruled, start, found = rulings(campaign), course.road.gone, []
    for place, things in _bystanding(campaign, course).items():
        if not (way := passing(campaign, course, place)):
            continue
        gone = course.length - nearest_yard(course.length - way.gone) * YARD
        if start < gone < end:
            closest, *ends = (band(ruled, way.range_at(at)) for at in (gone, start, end))
            if closest < min(ends):
                found.append(Passed(things, gone, nearest_yard(way.range_at(gone))))
    return sorted(found, key=lambda passed: (passed.gone, passed.yards))


def _bystanding(campaign: Campaign, course: Course) -> dict[int, list[Thing]]:
    """By place, all who could sense or be sensed, but for the travellers."""
    aura, going = auras(campaign), {traveller.id for traveller in course.travellers}
    enchanted = {node for item in aura.enchanted for node in chain(campaign, item)}
    found: dict[int, list[Thing]] = {}
    for thing in senses(campaign).targets:
        magical = is_magician(thing) or aura.active(thing) or thing.id in enchanted
        if magical and thing.at and thing.id not in going:
            found.setdefault(thing.at, []).append(thing)
    return found
