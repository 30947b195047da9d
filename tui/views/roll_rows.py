"""The rolls that are due, with the pairs that each opens into, for the Checks pane."""

from functools import cache, cached_property
from itertools import islice

from tui.rules.campaign import Campaign, derived
from tui.rules.change import Disallowed, Objection
from tui.rules.detection.queue import DueQueue, Roll, due_queue
from tui.rules.records import Thing
from tui.rules.world import place_of

Ids = tuple[int, ...]
MOST_LISTED = 99  # In each list. The rest come up as these are cleared.


class RollRows:
    """Each mapping is by the ids in its rows' keys. The NPCs' roll has the id 0."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.queue: DueQueue | None = None
        self.too_many: dict[Ids, Objection] = {}
        try:
            self.queue = due_queue(campaign)
        except Disallowed as disallowed:
            self.too_many[()] = disallowed.objection
        rolls = self.queue.rolls if self.queue else []
        self.rolls: dict[Ids, Roll] = {(roller(roll),): roll for roll in rolls}
        self.unknown_ranges = self.queue.unknown_ranges if self.queue else []

    @cached_property
    def by_place(self) -> dict[Ids, list[tuple[int, int]]]:
        """For each roll and place, the pairs whose far end from the party is there."""
        campaign, found = self._campaign, dict[Ids, list[tuple[int, int]]]()
        place = cache(lambda thing: place_of(campaign, campaign.get(thing, Thing)) or 0)
        for (who,), roll in self.rolls.items():
            for pair in islice(self.queue.pairs_of(roll) if self.queue else (), MOST_LISTED):
                found.setdefault((who, place(pair[1] if who else pair[0])), []).append(pair)
        return found

    @cached_property
    def pairs(self) -> dict[Ids, tuple[int, int]]:
        return {pair: pair for pairs in self.by_place.values() for pair in pairs}


def roller(roll: Roll) -> int:
    return roll.observer.id if roll.observer else 0


@derived("entries", "spells", "distances", "pairs", "rulings", "now.clock", "now.scene_tick")
def roll_rows(campaign: Campaign) -> RollRows:
    return RollRows(campaign)
