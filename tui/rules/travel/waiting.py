"""What becomes of those who are under way while the clock runs."""

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.change import Change, happened
from tui.rules.clock import MarksTaken, after_a_long_time
from tui.rules.detection.chance import band
from tui.rules.detection.ranges import range_between
from tui.rules.rulings import rulings
from tui.rules.travel import under_way
from tui.rules.travel.journeys import DASH
from tui.rules.travel.pursuits import all_gone_on
from tui.rules.travel.under_way import WentOn
from tui.rules.world import party


def with_journeys_made(before: Campaign, waited: Change) -> Change:
    """A change that only ran the clock, with all who are under way that much further on."""
    start, end = before.now.clock, waited.campaign.now.clock
    went = all_gone_on(waited.campaign, start, end)
    news = (
        event
        for event in went.events
        if end - start > DASH
        or not isinstance(event, WentOn)
        or _is_news(before, went.campaign, event)
    )
    change = waited.without(MarksTaken).then(happened(went.campaign, *news))
    return after_a_long_time(before, change.then(under_way.strays_halted(change.campaign)))


def _is_news(before: Campaign, after: Campaign, went: WentOn) -> bool:
    """In a fight, a few more steps matter only if they change the chances."""
    lead = went.travellers[0].id
    ends = [went.goal.id, *(pc.id for pc in party(after) if not pc.away and pc.id != lead)]

    def bands(campaign: Campaign) -> list[int | None]:
        ranges = (range_between(campaign, end, lead) for end in ends)
        return [band(rulings(campaign), units.microns(r.length)) if r else None for r in ranges]

    return went.arrived_at is not None or bool(went.passed) or bands(before) != bands(after)
