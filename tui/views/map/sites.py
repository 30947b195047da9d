"""What a map shows: its places, who is at each, and the journeys under way."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from tui.rules.campaign import Campaign, derived
from tui.rules.detection.due import now_senses
from tui.rules.detection.ranges import lasting_terrain, terrain
from tui.rules.detection.senses import on_stage, senses
from tui.rules.places import is_unused
from tui.rules.records import Caster, Place, Thing
from tui.rules.travel.under_way import players_on
from tui.rules.world import chain, is_away, is_pc, places

Points = Mapping[int, complex]  # By the id of the place.


@derived(lasting_terrain)
def _fixed_points(campaign: Campaign) -> dict[int, dict[int, complex]]:
    ground, maps = lasting_terrain(campaign), dict[int, dict[int, complex]]()
    for place in places(campaign).values():
        if not place.wayside and (position := ground.position(place.id)):
            maps.setdefault(position.map, {})[place.id] = position.point
    return maps


@derived(terrain, on_stage)
def occupants(campaign: Campaign) -> Mapping[int, Sequence[Thing]]:
    """Who is at each place that has a position, or in one inside it. The party comes first."""
    by_place: dict[int, list[Thing]] = {}
    for thing in on_stage(campaign):
        if thing.at:
            by_place.setdefault(thing.at, []).append(thing)
    found: dict[int, list[Thing]] = {}
    for place, things in by_place.items():
        if site := site_of(campaign, place):
            found.setdefault(site, []).extend(things)
    return {site: sorted(things, key=lambda t: not is_pc(t)) for site, things in found.items()}


@derived(_fixed_points, occupants)
def maps(campaign: Campaign) -> Mapping[int, Points]:
    """Each map's points. A spot on the road is one of them only while someone is there."""
    found = dict(_fixed_points(campaign))
    for site in occupants(campaign):
        if places(campaign)[site].wayside and (position := terrain(campaign).position(site)):
            found[position.map] = {**found.get(position.map, {}), site: position.point}
    return found


def site_of(campaign: Campaign, entry: int | None) -> int | None:
    """The place that stands for an entry on a map: the first in its chain that has a position."""
    if entry not in campaign.entries:
        return None
    return next((node for node in chain(campaign, entry) if terrain(campaign).position(node)), None)


def map_of(campaign: Campaign, entry: int | None) -> int | None:
    site = site_of(campaign, entry)
    return position.map if site and (position := terrain(campaign).position(site)) else None


def unplaced(campaign: Campaign) -> Sequence[Place]:
    """The outermost places that are on no map, but for a `here` that was never used."""
    return [place for place in _off_the_maps(campaign) if not is_unused(campaign, place)]


@derived(lasting_terrain)
def _off_the_maps(campaign: Campaign) -> Sequence[Place]:
    outermost = (p for p in places(campaign).values() if not p.parent and not p.wayside)
    return [place for place in outermost if not terrain(campaign).position(place.id)]


def ways_ahead(campaign: Campaign, points: Points) -> dict[int, int]:
    """Where travellers on this map are, and where they are making for. The party's come first."""
    present, journey, ways = occupants(campaign), campaign.now.journey, dict[int, int]()
    stands = [
        place for site in present if (place := places(campaign)[site]).road and site in points
    ]
    for place in sorted(stands, key=lambda p: (not p.wayside, not is_pc(present[p.id][0]))):
        goal = site_of(campaign, place.road.toward) if place.road else None
        # Those in a camp are on their way only if nobody has gone on ahead of them.
        is_resting = journey and site_of(campaign, journey.to) == goal and goal not in ways.values()
        if goal and goal in points and (place.wayside or is_resting):
            ways[place.id] = goal
    return ways


def party_ways(campaign: Campaign, points: Points) -> dict[int, int]:
    """Those of the ways ahead on which player characters have a journey to finish."""
    going = (pc for journey in campaign.now.journeys for pc in players_on(campaign, journey))
    sites = {site_of(campaign, pc.id) for pc in going if not is_away(campaign, pc)}
    return {site: goal for site, goal in ways_ahead(campaign, points).items() if site in sites}


@derived(occupants, "pairs", "now.scene_tick")
def sensing(campaign: Campaign) -> Callable[[int], tuple[set[int], set[int]]]:
    """For a caster: those on the map whom they sense, and those who sense them."""
    present = [thing.id for things in occupants(campaign).values() for thing in things]

    @cache
    def of(caster: int) -> tuple[set[int], set[int]]:
        sensed = {other for other in present if now_senses(campaign, campaign.pair(caster, other))}
        return sensed, {o for o in present if now_senses(campaign, campaign.pair(o, caster))}

    return of


def viewer(campaign: Campaign, wanted: int | None) -> Caster | None:
    """The caster whom rings and marks are about: the one wanted, or else a player character."""
    observers = senses(campaign).observers
    chosen = (caster for caster in observers if caster.id == wanted)
    mapped = (caster for caster in observers if caster.pc and site_of(campaign, caster.id))
    return next(chosen, None) or next(mapped, None)
