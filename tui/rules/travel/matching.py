"""A split party: those who go `meanwhile` use the time that their fellows' leg has just taken."""

from collections.abc import Iterable, Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.records import LastLeg, Place, Thing
from tui.rules.travel.travellers import are_foes
from tui.rules.travel.under_way import Motion


def with_leg(campaign: Campaign, seconds: int, moved: Iterable[int]) -> Campaign:
    """After a leg that has just run the clock."""
    now = campaign.now
    leg = LastLeg(now.clock, seconds, now.scene_number, tuple(moved))
    return campaign.put(replace(now, last_leg=leg))


def with_leg_used(campaign: Campaign, travellers: Sequence[Thing]) -> Campaign:
    """Nobody spends the same time twice."""
    if not (leg := _just_travelled(campaign)):
        return campaign
    moved = dict.fromkeys((*leg.moved, *(each.id for each in travellers)))
    return with_leg(campaign, leg.seconds, moved)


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
