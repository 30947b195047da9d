"""Passages as their rolls would have told them, but for a slip of the GM's.

Where things have changed since a roll, what can no longer be worked out is left unsaid.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.corrections import Correction, Mistake, ranges_differ
from tui.rules.casebook.names import Telling
from tui.rules.detection.ranges import range_between
from tui.rules.detection.senses import senses
from tui.rules.detection.terrain import Range
from tui.rules.records import Caster, Thing
from tui.rules.rulings import rulings
from tui.rules.sensings import Impression, Sensing, Success
from tui.rules.world import places
from tui.views.impressions import spoken_range, success_of
from tui.views.passage import passage

_Versions = tuple[Range | None, Range | None]  # Before the correction, and after it.


def reworded(before: Campaign, after: Campaign, correction: Correction) -> dict[int, Telling]:
    """By number, those in which any success would be otherwise, even one that goes unsaid."""
    mending, found = _Mending(before, after, correction), {}
    for sensing in after.sensings.values():
        reveal, observer = after.reveals.get(sensing.id), sensing.observer
        if not (reveal and reveal.slots and observer in after.entries):
            continue
        if (successes := tuple(mending.successes_of(sensing))) != sensing.successes:
            felt = [_named_if_known(after, reveal, each.felt) for each in successes]
            found[sensing.id] = Telling(passage(observer, felt), observer, successes)
    return found


class _Mending:
    """Give it the sensings from the oldest."""

    def __init__(self, before: Campaign, after: Campaign, correction: Correction) -> None:
        self._before, self._after, self._correction = before, after, correction
        self._between = cache(lambda start, end: _versions(before, after, start, end))
        # By observer and target, the dropped passage whose successor has yet to be met.
        self._dropped = {
            (each.observer, success.target): each.id
            for each in correction.dropped
            for success in each.successes
        }

    def successes_of(self, sensing: Sensing) -> Iterator[Success]:
        for success in sensing.successes:
            mistakes = [each for each in self._correction.mistakes if _bears_on(each, success)]
            if mistakes and not success.workings:
                continue  # With no magic at work, only a sorcerer is there to be sensed.
            if mistakes or self._may_be_at_another_range(success):
                again = self._made_again(sensing.observer, success)
                success = again or self._on_the_new_map(_blurred(success, mistakes))
            pair = sensing.observer, success.target
            if pair in self._dropped and self._dropped[pair] < sensing.id:
                del self._dropped[pair]
                success = self._without_trend(success)
            yield success

    def _may_be_at_another_range(self, success: Success) -> bool:
        was_on_a_road = len(success.places) > 2
        return self._correction.of_the_map and (was_on_a_road or self._is_moved(success))

    def _is_moved(self, success: Success) -> bool:
        stood = success.places if len(success.places) == 2 else dict.fromkeys(success.places)
        pairs = combinations(stood, 2) if self._correction.of_the_map else ()
        return any(ranges_differ(*self._between(*ends)) for ends in pairs)

    def _made_again(self, observer: int, success: Success) -> Success | None:
        """None if things have changed since the roll, or it could not be made now."""
        was, old_range = _as_it_would_be(self._before, observer, success)
        if was != success:
            return None
        now, new_range = _as_it_would_be(self._after, observer, success)
        return self._without_trend(now) if now and ranges_differ(old_range, new_range) else now

    def _on_the_new_map(self, success: Success) -> Success:
        """By the places where the two stood."""
        if not self._is_moved(success):
            return success
        felt, (was, now) = success.felt, self._between(*success.places[:2])
        direction = distance = None
        if was and now and len(success.places) == 2:
            direction = now.bearing if felt.direction in (was.bearing, now.bearing) else None
            old, new = (spoken_range(self._after, reach) for reach in (was, now))
            distance = new if felt.distance in (old, new) else None
        felt = replace(felt, direction=direction, distance=distance)
        return self._without_trend(replace(success, felt=felt))

    def _without_trend(self, success: Success) -> Success:
        """The direction comes with a trend, even where it was not earned."""
        felt = replace(success.felt, trend=None)
        if "direction" not in rulings(self._after).details[: success.details]:
            felt = replace(felt, direction=None)
        return replace(success, felt=felt) if success.felt.trend else success


def _versions(before: Campaign, after: Campaign, start: int, end: int) -> _Versions:
    if all(key in places(side) for side in (before, after) for key in (start, end)):
        return range_between(before, start, end), range_between(after, start, end)
    return None, None


def _bears_on(mistake: Mistake, success: Success) -> bool:
    is_loudest = any(caster == mistake.of for _, caster in success.workings[:1])
    return is_loudest or mistake.of in (success.target, *success.workings)


def _blurred(success: Success, mistakes: list[Mistake]) -> Success:
    felt = success.felt
    for mistake in mistakes:
        if mistake.element is None:
            felt = replace(felt, type=None)
        elif felt.element == mistake.element:
            felt = replace(felt, element=None)
    return replace(success, felt=felt)


def _as_it_would_be(
    campaign: Campaign, observer_id: int, success: Success
) -> tuple[Success | None, Range | None]:
    observer, target = map(campaign.entries.get, (observer_id, success.target))
    if not (isinstance(observer, Caster) and isinstance(target, Thing)):
        return None, None
    if (odds := senses(campaign).odds(observer, target)).reason:
        return None, None
    again = success_of(campaign, observer, target, odds, success.details, success.felt.trend)
    return replace(again, felt=replace(again.felt, name=success.felt.name)), odds.range


def _named_if_known(campaign: Campaign, reveal: Reveal, felt: Impression) -> Impression:
    """One who has been removed has only the name that the passage gave them already."""
    if felt.identity in campaign.entries or any(s.entry == felt.identity for s in reveal.slots):
        return felt
    return replace(felt, identity=None, name=None, spell=None)
