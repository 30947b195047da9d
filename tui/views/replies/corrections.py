"""What the GM is told when a correction outdates a reveal."""

from tui.rules.campaign import Campaign
from tui.rules.casebook.corrections import Correction, SearchesOutdated
from tui.rules.reveals import PassagesOutdated, PassagesReworded
from tui.views.casebook_checks import reveal_numbers
from tui.views.reply import tells


@tells
def _correction(event: Correction, _: Campaign) -> str:
    return ""


@tells
def _passages_outdated(event: PassagesOutdated, _: Campaign) -> str:
    numbers = list(event.as_corrected)
    first = numbers[0]
    return (
        f"That outdates what was published in {reveal_numbers(numbers)}. To mend it: "
        f'drop {first}, or reword {first} "{event.as_corrected[first]}"'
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
