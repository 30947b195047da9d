"""Loading a checkpoint never publishes."""

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign


def without_publishing(loaded: Campaign, present: Campaign) -> Campaign:
    """What `loaded` had shown the players waits, unless it is on their screen at present."""

    def is_on_screen(reveal: Reveal) -> bool:
        shown = present.reveals.get(reveal.id)
        if shown is None or not shown.published:
            return False
        return replace(shown, published=reveal.published) == reveal

    returning = (r for r in loaded.reveals.values() if r.published and not is_on_screen(r))
    return loaded.put(*(replace(reveal, published=0) for reveal in returning))
