"""What the GM is told when a correction outdates a reveal."""

import re
from itertools import takewhile

from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import waiting
from tui.rules.casebook.corrections import Corrected, RangesCorrected, SearchesOutdated
from tui.rules.detection.terrain import Range
from tui.rules.reveals import PassagesReworded
from tui.text import listed
from tui.views.casebook_checks import reveal_numbers
from tui.views.impressions import spoken_range
from tui.views.reply import tells
from tui.views.whereabouts import range_length
from tui.views.working import arrow


@tells
def _ranges_corrected(event: RangesCorrected, campaign: Campaign) -> str:
    scene = campaign.now.scene_number
    told = [*takewhile(lambda each: each.scene == scene, reversed(campaign.reveals.values()))]
    backlog = [each for each in waiting(campaign) if each.scene < scene]
    outdated = {
        reveal.id: each
        for each in reversed(event.ranges)
        for reveal in (*told * each.is_sensed, *backlog)
        if _tells_the_old_range(campaign, reveal, each)
    }
    if not outdated:
        return ""
    first, *_ = numbers = sorted(outdated)
    example = outdated[first]
    was, now = (_words(campaign, reach) for reach in (example.was, example.now))
    which = f"Reveals {listed(map(str, numbers))} tell" if numbers[1:] else f"Reveal {first} tells"
    return (
        f"{which} of the old map: {arrow(example.observer, example.target)} was {was}, "
        f"and is {now}. To mend that: reword {first} TEXT, or drop {first}"
    )


@tells
def _passages_reworded(event: PassagesReworded, campaign: Campaign) -> str:
    first, *others = event.reveals
    also = f"\nAlso worked out again: {reveal_numbers(others)}." if others else ""
    return f'Reveal {first} waits, and now reads: "{campaign.reveals[first].text}"{also}'


@tells
def _searches_outdated(event: SearchesOutdated, _: Campaign) -> str:
    return (
        f"The search in {reveal_numbers(event.reveals)} had {event.trace.name} where it was. "
        f"To mend that: drop {event.reveals[0]}, and search again."
    )


def _tells_the_old_range(campaign: Campaign, reveal: Reveal, corrected: Corrected) -> bool:
    """A roll's passage keeps only its words, so those are all that there is to go by."""
    if all(slot.entry != corrected.observer.id for slot in reveal.slots):
        return False
    was, now = (
        (reach.bearing, spoken_range(campaign, reach).words)
        for reach in (corrected.was, corrected.now)
    )
    untrue = (old for old, new in zip(was, now, strict=True) if old and old != new)
    return any(re.search(rf"\b{re.escape(words)}\b", reveal.text) for words in untrue)


def _words(campaign: Campaign, reach: Range) -> str:
    return f"{range_length(campaign, reach.length)} {reach.bearing}".rstrip()
