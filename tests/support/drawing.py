"""Working out what every pane would show, without a screen."""

from tui.rules.detection.senses import senses
from tui.views.ledger import ledger
from tui.views.log import log
from tui.views.map.looking import Looking
from tui.views.map.words import about_site
from tui.views.queue import checks
from tui.views.roster import Viewpoint, roster
from tui.views.spells import spells
from tui.views.standing import standing


def draw_everything(campaign, random):
    chosen = random.choice([thing.id for thing in senses(campaign).roster] or [None])
    viewpoint = Viewpoint(chosen, None, random.choice(["place", "name", "chance"]), chosen)
    assert standing(campaign)
    looking = Looking(campaign, chosen)
    if looking.picture:
        assert looking.picture.lines(looking.site)
        assert about_site(campaign, looking.selected_sites(), looking.caster)
    for listing in (
        roster(campaign, viewpoint),
        *(view(campaign) for view in (spells, checks, ledger, log)),
    ):
        members = [key for keys in listing.groups.values() for key in keys]
        for key in [*listing.keys[:6], *members[:6]]:
            row = listing.row(key)
            assert row.across or len(row.cells) == len(listing.columns)
            listing.detail(key)
            listing.fields(key)
