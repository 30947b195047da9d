"""Working out what every pane would show, without a screen."""

from tui.views.ledger import ledger
from tui.views.log import log
from tui.views.queue import checks
from tui.views.roster import roster, roster_keys
from tui.views.spells import spells


def draw_everything(campaign, random):
    selected = random.choice(roster_keys(campaign) or [None])
    for listing in (
        roster(campaign, selected, None),
        *(v(campaign) for v in (spells, checks, ledger, log)),
    ):
        for key in listing.keys[:12]:
            assert listing.row(key).cells
            listing.detail(key)
            listing.fields(key)
