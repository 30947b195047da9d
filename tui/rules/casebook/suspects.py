"""Who on the roster could have left a trace or a mark, for all that the players know."""

from collections.abc import Mapping
from operator import attrgetter

from msgspec import Struct

from tui.players.casebook import Subject
from tui.players.likeness import hint_on
from tui.players.reveals import Hint
from tui.rules.campaign import Campaign, derived
from tui.rules.indexes import Index, grouped
from tui.rules.ledger.lineage import lineage, owner_of
from tui.rules.ledger.signatures import theme
from tui.rules.records import Caster, Entry, Trace
from tui.rules.world import all_of


class _Clue(Struct, frozen=True):
    signature: int
    theme: int
    back: int | None
    hints: tuple[tuple[str, int, Hint | None], ...]  # Each with its spell and its die.


def _own_number(entry: Entry) -> int | None:
    return entry.lineage[0] if isinstance(entry, Caster) and entry.lineage else None


_by_signature: Index[Caster, Mapping[int, list[Caster]]] = grouped("entries", _own_number)


def who_fits(campaign: Campaign, subject: Subject) -> list[Caster]:
    """A master who has not been rolled yet fits any hint."""
    trace = campaign.entries.get(subject.entry)
    spell = trace.spell if isinstance(trace, Trace) else ""
    back = owner_of(campaign, trace).back if isinstance(trace, Trace) else None
    hints = tuple(
        (hint.clue.spell or spell, hint.reveal.die, hint.clue.master)
        for hint in subject.hints.values()
    )
    known, clue = _fitting(campaign), _Clue(subject.signature, subject.theme, back, hints)
    if clue not in known:
        known[clue] = _casters_fitting(campaign, clue)
    return known[clue]


@derived(all_of(Caster))
def _fitting(_: Campaign) -> dict[_Clue, list[Caster]]:
    """A long casebook has many subjects of which the same is known."""
    return {}


def _casters_fitting(campaign: Campaign, clue: _Clue) -> list[Caster]:
    by_number = _by_signature(campaign)
    numbers = [clue.signature] if clue.signature else list(by_number)
    if not clue.signature and clue.theme:
        numbers = [number for number in numbers if theme(number) == clue.theme]
    bearers = sorted((c for n in numbers for c in by_number.get(n, ())), key=attrgetter("id"))

    fitting = [caster for caster in bearers if clue.back in (None, caster.back)]
    for spell, die, hint in clue.hints:
        lineages = ((caster, lineage(campaign, caster, spell)) for caster in fitting)
        fitting = [c for c, line in lineages if len(line) < 2 or hint_on(die, *line[:2]) == hint]
    return fitting
