"""What follows from any change: masters for new ties, contacts with sources, locks and trails."""

from tui.commands.turn import Turn
from tui.copying import replace
from tui.rules.bounds import check_size
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import senses
from tui.rules.detection.locks import is_outgrown, locked_pairs
from tui.rules.ledger.exposure import contacts_updated
from tui.rules.ledger.lineage import lineage, written
from tui.rules.ledger.ties import changed_casters, roll_apart
from tui.rules.records import Caster, Pair, Thing
from tui.rules.world import every
from tui.text import listed

_TRAIL_LENGTH = 12


def settle(turn: Turn) -> None:
    if turn.campaign is turn.settled:
        return
    check_size(turn.campaign)
    if turn.may_roll_masters and turn.campaign.entries is not turn.settled.entries:
        _roll_masters(turn)
    # A command moves things or moves the clock, never both, so contacts change at the old time.
    turn.put(*contacts_updated(turn.campaign, turn.before.now.clock))
    for pair in locked_pairs(turn.campaign):
        if is_outgrown(turn.campaign, pair):
            lift(turn, pair)
    turn.put(*_trails_extended(turn.campaign))
    turn.settled = turn.campaign


def lift(turn: Turn, pair: Pair) -> None:
    turn.put(replace(pair, lock=None, lock_with=None))
    observer, target = map(turn.campaign.name, (pair.observer, pair.target))
    turn.remarks.append(f"{observer} is no longer locked out of {target}.")


def _roll_masters(turn: Turn) -> None:
    tied = turn.campaign
    if changed := changed_casters(turn.settled, tied):
        turn.campaign = parted = roll_apart(tied, every(tied, Caster), changed, turn.dice)
        if parted is not tied:
            deeper = [c for c in every(parted, Caster) if c != tied.entries[c.id]]
            lineages = listed(f"{c.name} {written(lineage(parted, c))}" for c in deeper)
            turn.remarks.append(f"A shared signature, so masters were rolled: {lineages}.")


def _trails_extended(campaign: Campaign) -> list[Pair]:
    extended = []
    for pair in campaign.pairs.values():
        if pair.trail:
            ends = campaign.get(pair.observer, Caster), campaign.get(pair.target, Thing)
            if (chance := senses(campaign).odds(*ends).chance) != pair.trail[-1]:
                extended.append(replace(pair, trail=(*pair.trail, chance)[-_TRAIL_LENGTH:]))
    return extended
