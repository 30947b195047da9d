"""What follows from any change: masters, contacts with sources, locks, trails and lost checks."""

from collections.abc import Sequence

from tui.copying import replace
from tui.rules.bounds import check_size
from tui.rules.campaign import Campaign
from tui.rules.casebook.corrections import after_correction, outdated_searches
from tui.rules.casebook.upkeep import kept_up
from tui.rules.change import Change, Event
from tui.rules.detection.acquaintance import trails_extended
from tui.rules.detection.due import cleared_for_new_scene
from tui.rules.detection.locks import lift, outgrown_locks
from tui.rules.detection.queue import ChecksLost, lost_checks
from tui.rules.dice import Dice
from tui.rules.ledger.exposure import contacts_updated
from tui.rules.ledger.ties import casters_to_part, new_ties, roll_apart
from tui.rules.ledger.traces import kept_as_left
from tui.rules.records import Caster, Trace
from tui.rules.removal import Removed
from tui.rules.tables import unshared
from tui.rules.travel.waysides import tidied
from tui.rules.world import every, is_anyone_under_way


class MastersRolled(Event, frozen=True):
    casters: Sequence[Caster]


class MasterKept(Event, frozen=True):
    """Their owner has a new master. Only the GM can tell whether the old one was a mistake."""

    traces: Sequence[Trace]


def consequences(before: Campaign, dice: Dice, change: Change) -> Change:
    """What follows once a whole line has made `change` to `before`. It has only its own events."""
    if change.campaign is before:
        return Change(before)
    check_size(change.campaign)
    follows = _for_lineages(before, dice, Change(tidied(before, change.campaign), change.events))
    # Only travel both moves things and moves the clock, and it has seen to its own contacts.
    follows = follows.put(*contacts_updated(follows.campaign, before.now.clock))
    follows = follows.then(kept_up(before, follows.campaign, dice))
    while outgrown := outgrown_locks(follows.campaign):
        follows = follows.then(lift(follows.campaign, outgrown))
    follows = follows.put(*trails_extended(follows.campaign))
    if follows.campaign.now.scene_tick != before.now.scene_tick:
        follows = Change(cleared_for_new_scene(follows.campaign), follows.events)
    follows = follows.then(after_correction(before, follows.campaign))
    follows = follows.noting(*outdated_searches(before, follows.campaign))
    if is_anyone_under_way(before):
        from tui.rules.travel.under_way import left_out

        follows = follows.noting(*left_out(before, follows.campaign))
    lost = lost_checks(before, follows.campaign)
    return follows.noting(ChecksLost(lost)) if lost else follows


def _for_lineages(before: Campaign, dice: Dice, change: Change) -> Change:
    campaign = change.campaign
    edited = [campaign.entries[key] for key in unshared(campaign.entries, before.entries)]
    kept = list(kept_as_left(before, campaign, edited))
    with_old_masters = [t for t in kept if t.taught != campaign.get(t.id, Trace).taught]
    campaign = campaign.put(*kept)
    if (ties := new_ties(before, campaign, edited)) != campaign.now.new_ties:
        campaign = campaign.put(replace(campaign.now, new_ties=ties))
    if change.events_of(Removed):  # Twins who lose their master become a question instead.
        return Change(campaign)
    follows = _roll_masters(campaign, casters_to_part(before, campaign, edited), dice)
    return follows.noting(MasterKept(with_old_masters)) if with_old_masters else follows


def _roll_masters(tied: Campaign, changed: set[int], dice: Dice) -> Change:
    parted = roll_apart(tied, every(tied, Caster), changed, dice) if changed else tied
    if parted is tied:
        return Change(tied)
    deeper = [caster for caster in every(parted, Caster) if caster != tied.entries[caster.id]]
    return Change(parted).noting(MastersRolled(deeper))
