"""Loading a checkpoint never publishes."""

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.tables import unshared


def without_publishing(loaded: Campaign, present: Campaign) -> Campaign:
    """What `loaded` had shown the players waits, unless it is on their screen at present."""
    differing = (loaded.reveals[key] for key in unshared(loaded.reveals, present.reveals))
    shown = (reveal for reveal in differing if reveal.published)
    returning = (reveal for reveal in shown if not is_on_screen(reveal, present))
    return loaded.put(*(replace(reveal, published=0) for reveal in returning))


def is_on_screen(reveal: Reveal, campaign: Campaign) -> bool:
    shown = campaign.reveals.get(reveal.id)
    if shown is None or not shown.published:
        return False
    return shown == reveal or _as_seen(shown) == _as_seen(reveal)


def _as_seen(reveal: Reveal) -> Reveal:
    clues = tuple(replace(clue, kept=False) for clue in reveal.clues)
    return replace(reveal, published=0, clues=clues)
