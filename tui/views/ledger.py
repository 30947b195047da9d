"""The Ledger pane: casters, traces, sources and items in one list."""

from tui.listing import Cell, Column, Listing, Row, row_text
from tui.rules.campaign import Campaign, derived
from tui.rules.indexes import aspect
from tui.rules.ledger.lineage import lineage, written
from tui.rules.ledger.materials import history, notation
from tui.rules.ledger.signatures import quality
from tui.rules.ledger.ties import tied_with
from tui.rules.records import Caster, CasterOrTrace, Entry, Item, Place, Signed, Source, Trace
from tui.rules.world import every, is_pc, place_of
from tui.text import quoted
from tui.views.entries import summary, where
from tui.views.matches import matches
from tui.views.pictures import history_bar, shares
from tui.views.roster import entry_fields, sorted_names

_COLUMNS = (
    Column("", 10, grow=4, most=34, names=True),
    Column("signature", 9, grow=1, most=16),
    Column("feels", 8, grow=1, most=11),
    Column("kind", 6, needs=56),
    Column("where", 8, grow=2, needs=66, names=True),
)


def _is_listed(entry: Entry) -> type | None:
    is_listed = entry.lineage if isinstance(entry, Caster) else not isinstance(entry, Place)
    return type(entry) if is_listed else None


@derived(aspect("entries", _is_listed))
def _keys(campaign: Campaign) -> list[int]:
    casters = [caster.id for caster in every(campaign, Caster) if caster.lineage]
    return casters + [entry.id for kind in (Trace, Source, Item) for entry in every(campaign, kind)]


def ledger(campaign: Campaign) -> Listing:
    def row(key: int) -> Row:
        entry = campaign.entries[key]
        if isinstance(entry, Item):
            layers = history(campaign, entry)
            numbers, feel = notation(layers), history_bar(layers, 8)
        else:
            assert isinstance(entry, Signed)
            line = lineage(campaign, entry)
            numbers, feel = written(line), quality(campaign, line[0]) if line else ""
        unowned = isinstance(entry, Trace) and not entry.by
        cells: tuple[Cell, ...] = (
            (entry.name, "loud" if unowned else "pc" if is_pc(entry) else ""),
            (numbers, ""),
            (feel, ""),
            entry.noun,
            where(campaign, entry),
        )
        return Row(cells, "quiet", mark="?" * unowned)

    def detail(key: int) -> list[str]:
        entry = campaign.entries[key]
        lines = []
        if isinstance(entry, Item) and (layers := history(campaign, entry)):
            lines.append("; ".join(shares(campaign, layers)))
        return [*lines, *matches(campaign, entry), summary(campaign, entry)]

    def words(key: int) -> str:
        entry = campaign.entries[key]
        assert isinstance(entry, Signed | Item)
        return " ".join((row_text(row(key)), campaign.name(place_of(campaign, entry))))

    def fields(key: int) -> dict[str, str]:
        entry = campaign.entries[key]
        is_tied = isinstance(entry, CasterOrTrace) and tied_with(campaign, entry)
        return entry_fields(entry) | ({"tied": quoted(entry.name)} if is_tied else {})

    empty = "No signatures yet."
    return Listing(
        "Ledger",
        _COLUMNS,
        _keys(campaign),
        row,
        detail,
        fields,
        words,
        empty,
        names=sorted_names(campaign),
        legend="39-5: own, then master's" if _keys(campaign) else "",
    )
