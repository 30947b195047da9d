"""The names under which players hear of things. The GM's own names may be secrets."""

import re
from itertools import count, product
from string import ascii_uppercase

from tui.commands.turn import Turn
from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry
from tui.rules.world import is_pc
from tui.text import quoted


def label(turn: Turn, observer: Caster, entry: Entry) -> str:
    """What to call an entry to this observer. A stranger to the party gets a lasting letter."""
    entry = turn.campaign.entries[entry.id]
    if entry.called and observer.pc:
        return entry.called
    known = isinstance(entry, Caster) and turn.campaign.pair(observer.id, entry.id).known
    if known or is_pc(entry) or not observer.pc:
        return entry.name
    if entry.lettered:
        return entry.lettered
    taken = {other.called or other.lettered for other in turn.campaign.entries.values()}
    taken |= {s.label for reveal in turn.campaign.reveals.values() for s in reveal.sightings}
    noun = "stranger" if isinstance(entry, Caster) else entry.noun
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    lettered = next(name for letter in letters if (name := f"{noun} {letter}") not in taken)
    turn.put(replace(entry, lettered=lettered))
    turn.remarks.append(
        f'To the players it is {lettered}, until: set {quoted(entry.name)} called="…"'
    )
    return lettered


def relabelled(campaign: Campaign, stand_in: str, called: str) -> list[Reveal]:
    """The reveals still waiting, with a stand-in changed for the name that the GM has given."""

    def renamed(text: str) -> str:
        return re.sub(rf"\b{re.escape(stand_in)}\b", lambda _: called, text)

    return [
        replace(
            reveal,
            text=renamed(reveal.text),
            sightings=tuple(replace(seen, label=renamed(seen.label)) for seen in reveal.sightings),
        )
        for reveal in campaign.reveals.values()
        if reveal.sightings and not reveal.published
    ]
