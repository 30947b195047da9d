"""A split party: those who go `meanwhile` use the time that their fellows' leg has just taken."""

from collections.abc import Iterable, Iterator

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import terrain
from tui.rules.records import Journey, LastLeg, Place, Thing, Way
from tui.rules.travel.course import Course
from tui.rules.travel.legs import speed_of
from tui.rules.travel.travellers import are_foes
from tui.rules.travel.under_way import Motion
from tui.rules.world import member_ids, places


def with_leg(
    campaign: Campaign, seconds: int, moved: Iterable[int], ways: Iterable[Motion]
) -> Campaign:
    """After a leg that has just run the clock."""
    now = campaign.now
    leg = LastLeg(now.clock, seconds, now.scene_number, tuple(moved), _stored(ways))
    return campaign.put(replace(now, last_leg=leg))


def with_leg_used(campaign: Campaign, own: Motion, is_matched: bool) -> Campaign:
    """Nobody spends the same time twice."""
    if not (leg := _just_travelled(campaign)):
        return campaign
    moved = tuple(dict.fromkeys((*leg.moved, *member_ids(own.course.travellers))))
    leg = replace(leg, moved=moved, ways=leg.ways + _stored([own] * is_matched))
    return campaign.put(replace(campaign.now, last_leg=leg))


def _stored(motions: Iterable[Motion]) -> tuple[Way, ...]:
    """A hunter's road is only to where the quarry stood, and says nothing of where they went."""
    bound = (m for m in motions if m.course.route and isinstance(m.course.goal, Place))
    return tuple(Way(member_ids(m.course.travellers), m.course.road, m.journey.pace) for m in bound)


def motions_in_leg(campaign: Campaign) -> Iterator[Motion]:
    """Those whom a matched leg may meet, as they were when it began."""
    leg = _just_travelled(campaign)
    for way in leg.ways if leg else ():
        things = [t for t in map(campaign.entries.get, way.who) if isinstance(t, Thing)]
        if things and all(end in places(campaign) for end in way.road.ends):
            goal, route = places(campaign)[way.road.toward], terrain(campaign).route(way.road)
            course = Course(things, goal, way.road, route, None, 0, "")
            yield Motion(Journey(things[0].id, goal.id), course, speed_of(campaign, way.pace))


def length_to_match(campaign: Campaign, own: Motion) -> int:
    """How far they would have gone during that leg, in microns; 0 if they have none to match.

    Those of the other side, and those whom the leg has reached, are only now reacting to it.
    """
    leg, road, going = _just_travelled(campaign), own.course.road, own.course.travellers
    lead = campaign.entries.get(leg.moved[0]) if leg and leg.moved else None
    if not leg or not isinstance(lead, Thing) or not lead.at:
        return 0
    if any(each.id in leg.moved or each.at == lead.at for each in going):
        return 0
    if are_foes([lead], going):
        return 0
    length, theirs = round(own.speed * leg.seconds), campaign.get(lead.at, Place).road
    # The clock counts whole seconds, which must not part those who keep pace on one road.
    if theirs and theirs.ends == road.ends and abs(theirs.gone - road.gone - length) <= own.speed:
        return max(0, theirs.gone - road.gone)
    return length


def began(campaign: Campaign) -> int:
    """When the leg that may be matched did."""
    leg = _just_travelled(campaign)
    return max(0, campaign.now.clock - (leg.seconds if leg else 0))


def _just_travelled(campaign: Campaign) -> LastLeg | None:
    now, leg = campaign.now, campaign.now.last_leg
    return leg if leg and (leg.ended, leg.scene_number) == (now.clock, now.scene_number) else None
