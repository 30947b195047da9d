"""The passages that wait, as their rolls would have told them but for a slip of the GM's.

Where things have changed since a roll, what can no longer be worked out is left unsaid.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from tui.copying import replace
from tui.players.reveals import Impression, Reveal, Success
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import waiting
from tui.rules.casebook.corrections import Correction, Mistake, may_tell_of
from tui.rules.casebook.names import Telling
from tui.rules.detection.chance import Odds
from tui.rules.detection.ranges import range_between
from tui.rules.detection.senses import senses
from tui.rules.detection.terrain import Range
from tui.rules.records import SORCERY, Caster, Thing
from tui.rules.rulings import rulings
from tui.rules.world import places
from tui.views.impressions import spoken_range, success_of
from tui.views.passage import passage


def reworded(before: Campaign, after: Campaign, correction: Correction) -> dict[int, Telling]:
    """By number."""
    found = {}
    for reveal in (r for r in waiting(after) if r.successes and r.sensed_by in after.entries):
        successes = tuple(_Mending(before, after, correction).successes_of(reveal))
        if [each.felt for each in successes] != [each.felt for each in reveal.successes]:
            felt = [_named_if_there(after, each) for each in successes]
            found[reveal.id] = Telling(passage(reveal.sensed_by, felt), reveal.sensed_by, successes)
    return found


def words_for(mistake: Mistake) -> re.Pattern[str]:
    """How a passage would have told of it."""
    if mistake.caster:
        sorcerer = "sorcerer|" * (mistake.caster.art == SORCERY)
        return re.compile(rf"\b({sorcerer}workings? of {re.escape(mistake.caster.art)})")
    return re.compile(
        rf"feel of {re.escape(mistake.element)}\b" if mistake.element else "No element"
    )


class _Mending:
    def __init__(self, before: Campaign, after: Campaign, correction: Correction) -> None:
        self._before, self._after, self._correction = before, after, correction

    def successes_of(self, reveal: Reveal) -> Iterator[Success]:
        dropped = [each for each in self._correction.dropped if each.id < reveal.id]
        for success in reveal.successes:
            if self._is_void(success):
                continue
            if self._correction.of_the_map or self._correction.mistakes:
                success = self._made_again(reveal.sensed_by, success) or self._patched(success)
            if any(may_tell_of(each, reveal.sensed_by, success.target) for each in dropped):
                success = self._without_trend(success)
            yield success

    def _is_void(self, success: Success) -> bool:
        """With no magic at work, only a sorcerer is there to be sensed."""
        casters = (each.caster for each in self._correction.mistakes if each.caster)
        return success.at_rest and any(each.id == success.target for each in casters)

    def _made_again(self, observer: int, success: Success) -> Success | None:
        """None if things have changed since the roll, or it could not be made now."""
        was, old_odds = _as_it_would_be(self._before, observer, success)
        now, new_odds = _as_it_would_be(self._after, observer, success)
        if was != success or not now:
            return None
        return self._without_trend(now) if _differ(old_odds.range, new_odds.range) else now

    def _patched(self, success: Success) -> Success:
        felt = success.felt
        for mistake in (each for each in self._correction.mistakes if success.target in each.about):
            if mistake.caster and felt.type and words_for(mistake).match(felt.type[0]):
                felt = replace(felt, type=None)
            elif felt.element == mistake.element:
                felt = replace(felt, element=None)
        success = replace(success, felt=felt)
        return self._on_the_new_map(success) if self._correction.of_the_map else success

    def _on_the_new_map(self, success: Success) -> Success:
        """By the places where the two stood."""
        sides = self._before, self._after
        known = [key for key in success.places if all(key in places(side) for side in sides)]
        ranges = [[range_between(side, *ends) for side in sides] for ends in combinations(known, 2)]
        if not any(_differ(*versions) for versions in ranges):
            return success
        felt, (was, now) = success.felt, ranges[0]
        direction = distance = None
        if was and now and len(success.places) == 2:
            direction = now.bearing if felt.direction == was.bearing else None
            if felt.distance == spoken_range(self._before, was):
                distance = spoken_range(self._after, now)
        felt = replace(felt, direction=direction, distance=distance)
        return self._without_trend(replace(success, felt=felt))

    def _without_trend(self, success: Success) -> Success:
        """The direction comes with a trend, even where it was not earned."""
        felt = replace(success.felt, trend=None)
        if "direction" not in rulings(self._after).details[: success.details]:
            felt = replace(felt, direction=None)
        return replace(success, felt=felt) if success.felt.trend else success


def _as_it_would_be(
    campaign: Campaign, observer_id: int, success: Success
) -> tuple[Success | None, Odds]:
    observer, target = map(campaign.entries.get, (observer_id, success.target))
    if not (isinstance(observer, Caster) and isinstance(target, Thing)):
        return None, Odds()
    if (odds := senses(campaign).odds(observer, target)).reason:
        return None, odds
    return success_of(campaign, observer, target, odds, success.details, success.felt.trend), odds


def _differ(was: Range | None, now: Range | None) -> bool:
    return (was and (was.length, was.bearing)) != (now and (now.length, now.bearing))


def _named_if_there(campaign: Campaign, success: Success) -> Impression:
    """One who has been removed has no name left to give."""
    if success.felt.identity in campaign.entries:
        return success.felt
    return replace(success.felt, identity=None, name=None, spell=None)
