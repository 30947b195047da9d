"""Answers to `odds`, `bands` and `risk`."""

from tui.map_units import length_of
from tui.rules.campaign import Campaign
from tui.rules.change import Disallowed
from tui.rules.detection.ranges import range_between
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Place, Thing
from tui.rules.travel.risk import Risk, RiskAt
from tui.rules.world import is_away
from tui.text import listed
from tui.views.pictures import bar, range_bands
from tui.views.reply import Reply
from tui.views.whereabouts import range_length
from tui.views.working import arrow, odds_facts, range_facts, working


def odds_reply(campaign: Campaign, observer: Caster, target: Thing, modifier: int) -> Reply:
    odds = senses(campaign).odds(observer, target).modified(modifier)
    on_stage = not (is_away(campaign, observer) or is_away(campaign, target))
    reach = range_between(campaign, observer.id, target.id) if on_stage else None
    facts = {**odds_facts(campaign, odds), **range_facts(reach)}
    return Reply(working(campaign, observer, target, odds), facts)


def bands_reply(campaign: Campaign, observer: Caster, target: Thing) -> Reply:
    odds = senses(campaign).odds(observer, target)
    if odds.reason:
        raise Disallowed(odds.reason)
    heading = f"{arrow(observer, target)}, by range"
    return Reply(
        working(campaign, observer, target, odds),
        picture=lambda width: ["", heading, *range_bands(campaign, odds, width)],
    )


def risk_reply(campaign: Campaign, risk: Risk, place: Place, rank: int | None) -> Reply:
    stops = [{"yards": stop.yards, "noticed": _percent(stop)} for stop in risk.stops]
    if not risk.observers:
        return Reply(f"Nobody in {place.name} can sense magic.", {"stops": stops})
    loud = f", keeping up rank {rank}," if rank else ""
    names = [observer.name for observer in risk.observers]
    watchers = listed(names, "or") if len(names) <= 2 else f"any of the {len(names)} there"
    text = (
        f"The odds that {watchers} has noticed {listed((t.name for t in risk.travellers), 'or', 4)}"
        f"{loud} by each stop on the way to {place.name}, if every due check is rolled:"
    )
    if not any(stop.noticed for stop in risk.stops):
        text += " no check would come due."
    return Reply(text, {"stops": stops}, picture=lambda width: _bars(campaign, risk, width))


def _percent(stop: RiskAt) -> int:
    return int(100 * stop.noticed + 0.5 + 1e-9)  # A half goes up, whatever the floats have lost.


def _bars(campaign: Campaign, risk: Risk, width: int) -> list[str]:
    labels = [
        range_length(campaign, length_of(stop.yards)) if stop.yards else "there"
        for stop in risk.stops
    ]
    labels[0] = f"now, {labels[0]}"
    hours = [f"+{s.seconds // 3600}:{s.seconds // 60 % 60:02}" for s in risk.stops]
    hours[0] = ""
    left, middle = max(map(len, labels)), max(map(len, hours))
    room = min(50, max(8, width - left - middle - 10))
    return [
        f"{label:>{left}}  {hour:>{middle}} {_percent(stop):>4}% {bar(stop.noticed, room)}"
        for label, hour, stop in zip(labels, hours, risk.stops, strict=True)
    ]
