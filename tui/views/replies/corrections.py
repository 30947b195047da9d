"""What the GM is told when a correction outdates a reveal."""

import re
from collections.abc import Sequence
from itertools import product, starmap, takewhile

from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.corrections import Corrected, CorrectionMade, Mistake, SearchesOutdated
from tui.rules.detection.due import now_senses
from tui.rules.detection.terrain import Range
from tui.rules.reveals import PassagesReworded
from tui.text import listed
from tui.views.casebook_checks import reveal_numbers
from tui.views.impressions import spoken_range
from tui.views.reply import tells
from tui.views.rewording import words_for
from tui.views.whereabouts import range_length
from tui.views.working import arrow


@tells
def _correction_made(event: CorrectionMade, campaign: Campaign) -> str:
    """It names what is published. What waits is worded again."""
    mistakes = (_of_a_mistake(campaign, each) for each in event.correction.mistakes)
    return "\n".join(filter(None, [_of_the_old_map(campaign, event.ranges), *mistakes]))


def _of_a_mistake(campaign: Campaign, mistake: Mistake) -> str:
    def may_be_about_it(reveal: Reveal) -> bool:
        named = [slot.entry for slot in reveal.slots]
        pairs = starmap(campaign.pair, product(named, mistake.about))
        is_recent = reveal.scene == campaign.now.scene_number
        is_sensed = is_recent and any(now_senses(campaign, pair) for pair in pairs)
        return is_sensed or not mistake.about.isdisjoint(named[1:])

    words = words_for(mistake)
    passages = (each for each in campaign.reveals.values() if each.published and each.slots)
    numbers = [each.id for each in passages if may_be_about_it(each) and words.search(each.text)]
    what = f"{mistake.caster.name}'s old art" if mistake.caster else "the old element"
    return _to_mend(numbers, what) if numbers else ""


def _of_the_old_map(campaign: Campaign, ranges: Sequence[Corrected]) -> str:
    scene = campaign.now.scene_number
    told = [*takewhile(lambda each: each.scene == scene, reversed(campaign.reveals.values()))]
    outdated = {
        reveal.id: each
        for each in reversed(ranges)
        for reveal in told * each.is_sensed
        if reveal.published and _tells_the_old_range(campaign, reveal, each)
    }
    if not outdated:
        return ""
    example = outdated[min(outdated)]
    was, now = (_words(campaign, reach) for reach in (example.was, example.now))
    change = f"{arrow(example.observer, example.target)} was {was}, and is {now}"
    return _to_mend(sorted(outdated), f"the old map: {change}")


def _to_mend(numbers: Sequence[int], what: str) -> str:
    first = numbers[0]
    which = f"Reveals {listed(map(str, numbers))} tell" if numbers[1:] else f"Reveal {first} tells"
    return f"{which} of {what}. To mend that: reword {first} TEXT, or drop {first}"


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
    """A published passage keeps only its words, so those are all that there is to go by."""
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
