"""What else in the ledger bears a signature, or one close to it."""

from typing import TypeVar

from tui.rules.campaign import Campaign, derived
from tui.rules.ledger.lineage import heirs, lineage, owner_of, signature
from tui.rules.ledger.materials import history
from tui.rules.ledger.signatures import likeness
from tui.rules.ledger.ties import indistinguishable, tied_with
from tui.rules.records import Caster, CasterOrTrace, Entry, Item, Signed, Source, Trace
from tui.rules.world import every
from tui.text import listed

S = TypeVar("S", Caster, Source)


@derived("entries")
def _bearing(campaign: Campaign) -> dict[int, list[Signed]]:
    """By signature, with casters and sources before the many traces."""
    index: dict[int, list[Signed]] = {}
    for entry in (*every(campaign, Caster), *every(campaign, Source), *every(campaign, Trace)):
        assert isinstance(entry, Signed)
        if number := signature(campaign, entry):
            index.setdefault(number, []).append(entry)
    return index


def matches(campaign: Campaign, entry: Entry) -> list[str]:
    if isinstance(entry, Item):
        known = [
            (p.signature, _bearing(campaign).get(p.signature)) for p in history(campaign, entry)
        ]
        said = [f"{n} is {listed((e.name for e in same), 'or', 3)}" for n, same in known if same]
        return [f"Mark {'; '.join(said)}."] if said else []
    if not isinstance(entry, Signed) or not (number := signature(campaign, entry)):
        return []
    index = _bearing(campaign)
    same = [other for other in index[number] if other.id != entry.id]
    close = sorted(
        (n for n in index if likeness(campaign, n, number) == "close"),
        key=lambda n: abs(n - number),
    )
    said = []
    if isinstance(entry, CasterOrTrace) and (ties := tied_with(campaign, entry)):
        said.append(f"In an open tie with {listed(other.name for other in ties)}.")
    if same:
        labels = [_match(campaign, entry, other) for other in same[:4]]
        said.append(f"Same: {listed(labels + [other.name for other in same[4:]], most=4)}.")
    if close:
        said.append(f"Close: {listed((f'{index[n][0].name} {n}' for n in close), most=4)}.")
    if isinstance(entry, CasterOrTrace) and entry.back:
        living = listed(heir.name for heir in heirs(campaign, entry)) or "none known"
        said.append(f"Living lineages that hold it {entry.back} back: {living}.")
    return [" ".join(said or ["No match, and nothing close."])]


def _match(campaign: Campaign, entry: Signed, other: Signed) -> str:
    if isinstance(entry, Source) or isinstance(other, Source):
        return f"{other.name} (a possible link)"
    if owner_of(campaign, entry).id == owner_of(campaign, other).id:
        if isinstance(other, Caster):
            return f"{other.name} (who left it)"
        whose = "their own work" if isinstance(entry, Caster) else "by the same hand"
        return f"{other.name} ({whose})"
    return other.name + (
        " (indistinguishable)" if indistinguishable(campaign, entry, other) else ""
    )


def sharing(campaign: Campaign, entry: Signed, kind: type[S]) -> list[S]:
    """The other casters, or sources, that bear the entry's signature."""
    number = lineage(campaign, entry)[:1]
    return [
        e for e in every(campaign, kind) if number and e.lineage[:1] == number and e is not entry
    ]
