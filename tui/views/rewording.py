"""The passages that wait, as their rolls would have told them but for a slip of the GM's."""

from collections.abc import Sequence

from tui.copying import replace
from tui.players.reveals import Reveal, Success
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import waiting
from tui.rules.casebook.corrections import Correction
from tui.rules.casebook.names import Telling
from tui.rules.detection.chance import NoChance
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.views.impressions import impression
from tui.views.passage import Words, nothing_sensed, passage


def reworded(before: Campaign, after: Campaign, correction: Correction) -> dict[int, Telling]:
    """By number. One that no longer read the same before the correction is of an earlier time."""
    found = {}
    for reveal in (each for each in waiting(after) if each.successes):
        was = _told(before, reveal.sensed_by, reveal.successes)
        if not was or _without_names(was) != _text_without_names(reveal):
            continue
        successes = tuple(each for each in reveal.successes if not _is_void(after, reveal, each))
        now = _told(after, reveal.sensed_by, successes)
        if now and now != was:
            if correction == "map":  # Stronger and fainter went by the old ranges too.
                successes = tuple(replace(each, trend=None) for each in successes)
                now = _told(after, reveal.sensed_by, successes)
            found[reveal.id] = Telling(now, reveal.sensed_by, successes)
    return found


def _is_void(campaign: Campaign, reveal: Reveal, success: Success) -> bool:
    """Whether the target's art, as corrected, left nothing to sense."""
    observer, target = map(campaign.entries.get, (reveal.sensed_by, success.target))
    if not (isinstance(observer, Caster) and isinstance(target, Caster)):
        return False
    reason = senses(campaign).odds(observer, target).reason
    return isinstance(reason, NoChance) and reason.why == "no-magic"


def _told(campaign: Campaign, observer_id: int, successes: Sequence[Success]) -> Words:
    """Empty if any of them could not be sensed now."""
    observer, felt = campaign.entries.get(observer_id), []
    for success in successes:
        target = campaign.entries.get(success.target)
        if not (isinstance(observer, Caster) and isinstance(target, Thing)):
            return []
        if (odds := senses(campaign).odds(observer, target)).reason:
            return []
        felt.append(impression(campaign, success, odds))
    return passage(observer_id, felt) if felt else nothing_sensed(observer_id)


def _without_names(words: Words) -> str:
    return "".join(part for part in words if isinstance(part, str))


def _text_without_names(reveal: Reveal) -> str:
    text = reveal.text
    for slot in reversed(reveal.slots):
        text = text[: slot.start] + text[slot.start + len(slot.name) :]
    return text
