"""The names under which players hear of things. The GM's own names may be secrets."""

from itertools import count, product
from string import ascii_uppercase

from msgspec.structs import replace

from tui.commands.turn import Turn
from tui.rules.records import Caster, Entry
from tui.rules.world import is_pc


def label(turn: Turn, observer: Caster, entry: Entry) -> str:
    """What to call an entry to this observer. A stranger to the party gets a lasting letter."""
    entry = turn.campaign.entries[entry.id]
    if entry.called and observer.pc:
        return entry.called
    known = isinstance(entry, Caster) and turn.campaign.pair(observer.id, entry.id).known
    if known or is_pc(entry) or not observer.pc:
        return entry.name
    taken = {other.called for other in turn.campaign.entries.values()}
    taken |= {s.label for reveal in turn.campaign.reveals.values() for s in reveal.sightings}
    noun = "stranger" if isinstance(entry, Caster) else entry.noun
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    called = next(name for letter in letters if (name := f"{noun} {letter}") not in taken)
    turn.put(replace(entry, called=called))
    return called
