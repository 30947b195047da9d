"""What becomes of those who are under way while the clock runs."""

from collections.abc import Iterable

from tui import units
from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, happened
from tui.rules.clock import MarksTaken, after_a_long_time
from tui.rules.detection.chance import band
from tui.rules.detection.ranges import range_between
from tui.rules.rulings import rulings
from tui.rules.travel import under_way
from tui.rules.travel.journeys import DASH, caught
from tui.rules.travel.meetings import catches_of, meetings
from tui.rules.travel.under_way import Halted, WentOn, gone_on, motions
from tui.rules.world import party


def with_journeys_made(before: Campaign, waited: Change) -> Change:
    """A change that only ran the clock, with all who are under way that much further on."""
    change, clock, end = waited.without(MarksTaken), before.now.clock, waited.campaign.now.clock
    went, has_closed = Change(change.campaign), set[int]()
    while clock < end:  # Each catch changes who is under way, so the time is cut there.
        then = went.campaign.put(replace(went.campaign.now, clock=clock))
        moving = motions(then)
        catches = [
            each for each in catches_of(then, moving, moving) if each[1].lead not in has_closed
        ]
        seconds = min([end - clock, *(seconds for seconds, _ in catches)])
        change = change.noting(*meetings(then, moving, seconds))
        went = went.then(gone_on(went.campaign, moving, clock, seconds))
        for hunt in (hunt for when, hunt in catches if when == seconds):
            has_closed.add(hunt.lead)
            went = went.then(caught(went.campaign, hunt.course.travellers, hunt.course.goal))
        clock += seconds
    is_long = end - before.now.clock > DASH
    news = (e for e in _in_all(went) if is_long or _is_news(before, went.campaign, e))
    change = change.then(happened(went.campaign, *news, *went.events_of(Halted)))
    return after_a_long_time(before, change.then(under_way.strays_halted(change.campaign)))


def _in_all(went: Change) -> Iterable[WentOn]:
    """One for each lot of travellers, however the time was cut."""
    whole: dict[int, WentOn] = {}
    for part in went.events_of(WentOn):
        earlier = whole.get(lead := part.travellers[0].id)
        if earlier and earlier.passed:
            part = replace(
                part, passed=(*earlier.passed, *part.passed), passed_at=earlier.passed_at
            )
        whole[lead] = part
    return whole.values()


def _is_news(before: Campaign, after: Campaign, went: WentOn) -> bool:
    """In a fight, a few more steps matter only if they change the chances."""
    lead = went.travellers[0].id
    ends = [went.goal.id, *(pc.id for pc in party(after) if not pc.away and pc.id != lead)]

    def bands(campaign: Campaign) -> list[int | None]:
        ranges = (range_between(campaign, end, lead) for end in ends)
        return [band(rulings(campaign), units.microns(r.length)) if r else None for r in ranges]

    return went.arrived_at is not None or bool(went.passed) or bands(before) != bands(after)
