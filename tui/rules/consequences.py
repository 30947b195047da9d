"""What follows from any change: masters, contacts with sources, locks, trails and lost checks."""

from collections.abc import Sequence

from tui.rules.bounds import check_size
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Event
from tui.rules.detection.acquaintance import trails_extended
from tui.rules.detection.due import cleared_for_new_scene
from tui.rules.detection.locks import lift, outgrown_locks
from tui.rules.detection.queue import ChecksLost, lost_checks
from tui.rules.dice import Dice
from tui.rules.ledger.exposure import contacts_updated
from tui.rules.ledger.ties import changed_casters, roll_apart
from tui.rules.records import Caster
from tui.rules.removal import Removed
from tui.rules.world import every


class MastersRolled(Event, frozen=True):
    casters: Sequence[Caster]


def consequences(before: Campaign, dice: Dice, change: Change) -> Change:
    """What follows once a whole line has made `change` to `before`. It has only its own events."""
    follows = Change(change.campaign)
    if change.campaign is before:
        return follows
    check_size(change.campaign)
    # Twins who lose their master become a question instead.
    if change.campaign.entries is not before.entries and not change.events_of(Removed):
        follows = _roll_masters(before, change.campaign, dice)
    # A command moves things or moves the clock, never both, so contacts change at the old time.
    follows = follows.put(*contacts_updated(follows.campaign, before.now.clock))
    while outgrown := outgrown_locks(follows.campaign):
        follows = follows.then(lift(follows.campaign, outgrown))
    follows = follows.put(*trails_extended(follows.campaign))
    if follows.campaign.now.scene_tick != before.now.scene_tick:
        follows = Change(cleared_for_new_scene(follows.campaign), follows.events)
    lost = lost_checks(before, follows.campaign)
    return follows.noting(ChecksLost(lost)) if lost else follows


def _roll_masters(before: Campaign, tied: Campaign, dice: Dice) -> Change:
    changed = changed_casters(before, tied)
    parted = roll_apart(tied, every(tied, Caster), changed, dice) if changed else tied
    if parted is tied:
        return Change(tied)
    deeper = [caster for caster in every(parted, Caster) if caster != tied.entries[caster.id]]
    return Change(parted).noting(MastersRolled(deeper))
