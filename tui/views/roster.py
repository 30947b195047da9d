"""The Roster pane: everyone, with the selected caster's chances of and from each."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Literal

from msgspec import Struct

from tui.copying import replace
from tui.listing import Cell, Chance, Column, Listing, Row, Tone, shortened
from tui.rules.campaign import Campaign
from tui.rules.detection.due import is_tuned_out, now_senses
from tui.rules.detection.senses import senses
from tui.rules.indexes import Index
from tui.rules.ledger.lineage import lineage, written
from tui.rules.records import Caster, Entry, Item, Signed, Source, Thing
from tui.rules.tables import differing_ids
from tui.rules.world import is_away, is_magician, is_pc
from tui.text import plain, quoted
from tui.views.entries import summary, where
from tui.views.roster_places import AWAY, by_place, heading
from tui.views.working import percent, working

Order = Literal["place", "name", "chance"]

PC_MARK = "◆"
MARKS = (
    "Beside a chance, ! means that the target is sensed now, and ~ that it is tuned out: only "
    "potent magic prompts a check. In its place, `lock` follows a fumble, ? is an unknown range, "
    "and a lone · is no chance. A chance is a sum, so it may be below 0 or above 100."
)
FIRST_STEPS = """\
Nobody is here yet. Press : and type
  generate sandbox
for a region ready to play, or your own:
  add Koli 64 pc
  add Rake 79
  cast Rake Glow 4

Escape leaves the line. ? is help."""
_NAME_IN_A_WORKING = 11


class Viewpoint(Struct, frozen=True):
    """How the GM is looking at the roster."""

    chosen: int | None = None  # Whose chances are shown.
    marked: int | None = None  # The other end of the chance whose working is shown.
    order: Order = "place"
    sorted_for: int | None = None  # It stays as the cursor moves, so that the rows stay too.
    name_room: int = _NAME_IN_A_WORKING


def _renamed(names: list[str], old: Mapping[int, Entry], new: Mapping[int, Entry]) -> list[str]:
    ids = differing_ids(old, new)
    was, now = ({table[key].name for key in ids if key in table} for table in (old, new))
    if was == now:
        return names
    kept = [name for name in names if name not in was] if was - now else names
    return sorted([*kept, *(now if was - now else now - was)])  # Quick, as most are in order.


sorted_names = Index("entries", lambda table: sorted(e.name for e in table.values()), _renamed)


def chance_cell(campaign: Campaign, observer: Thing, target: Thing) -> Cell:
    """The chance, then one character for how the pair stands."""
    if not isinstance(observer, Caster):
        return "· ", "quiet"
    odds, pair = senses(campaign).odds(observer, target), campaign.pair(observer.id, target.id)
    if odds.locked or odds.unknown:
        return ("lock ", "error") if odds.locked else ("? ", "loud")
    sensing = " !"[now_senses(campaign, pair)]
    text = percent(odds.chance) + ("~" if is_tuned_out(campaign, pair, odds) else sensing)
    return (text, "quiet") if odds.chance is None else Chance(odds.chance, text)


def briefly(campaign: Campaign, entry: Entry, room: int = _NAME_IN_A_WORKING) -> Entry:
    """With a name short enough to leave a working the rest of its line."""
    return replace(entry, name=shortened(entry.name, room, sorted_names(campaign)))


def both_workings(campaign: Campaign, one: Thing, other: Thing, name_room: int) -> list[str]:
    """A range that holds both ways is given once, last."""
    ways = [
        (
            briefly(campaign, observer, name_room),
            briefly(campaign, target, name_room),
            senses(campaign).odds(observer, target),
        )
        for observer, target in ((one, other), (other, one))
        if isinstance(observer, Caster) and is_magician(observer)
    ]
    differ = len({odds.range and odds.range.length for _, _, odds in ways}) > 1
    return [working(campaign, *way, with_range=differ or way is ways[-1]) for way in ways]


def entry_fields(entry: Entry) -> dict[str, str]:
    """What a key may fill into a line from an entry's row."""
    kinds = {
        "name": True,
        "caster": is_magician(entry),
        "thing": isinstance(entry, Thing),
        "item": isinstance(entry, Item),
        "signed": isinstance(entry, Signed),
        "hand": isinstance(entry, Signed) and not isinstance(entry, Source),
    }
    return {field: quoted(entry.name) for field, fits in kinds.items() if fits}


def counterpart(campaign: Campaign, view: Viewpoint) -> Thing | None:
    """The other end of the chance whose working is shown: the marked row, or a likely one."""
    marked, chosen = (campaign.entries.get(key or 0) for key in (view.marked, view.chosen))
    if isinstance(marked, Thing) and marked is not chosen:
        return marked
    places, on_party_side = by_place(campaign), bool(chosen and is_pc(chosen))
    fallback = None
    for thing in (campaign.get(key, Thing) for keys in places.values() for key in keys):
        if thing is not chosen:
            if is_pc(thing) != on_party_side and not thing.away:
                return thing
            fallback = fallback or thing
    return fallback


def chosen_pair(campaign: Campaign, view: Viewpoint) -> tuple[Thing, Thing] | None:
    """Observer first."""
    chosen, other = campaign.entries.get(view.chosen or 0), counterpart(campaign, view)
    if not (isinstance(chosen, Thing) and other):
        return None
    return (chosen, other) if is_magician(chosen) else (other, chosen)


def _in_order(campaign: Campaign, view: Viewpoint) -> list[Hashable]:
    now, observer = senses(campaign), campaign.entries.get(view.sorted_for or 0)
    if view.order == "chance" and isinstance(observer, Caster):
        known, ids = now.chances(observer, now.targets), [thing.id for thing in now.targets]
        return [*sorted(ids, key=lambda k: (k != observer.id, k not in known, -known.get(k, 0)))]
    return [thing.id for thing in sorted(now.targets, key=lambda thing: plain(thing.name))]


@cache
def _columns(grouped: bool) -> tuple[Column, ...]:
    return (
        Column(" ", 1),
        Column("Name", 13, grow=5, most=34, names=True),
        Column("Where", 9, grow=1, most=18, needs=1000 if grouped else 56, names=True),
        Column("Art", 9, needs=84),
        Column("Runes", 5, right=True, needs=84),
        Column("Signature", 9, needs=68),
        Column("Skill", 5, right=True),
        Column("to sense ", 9, grow=1, most=17, right=True),
        Column("be sensed", 9, grow=1, most=17, right=True),
    )


def roster(campaign: Campaign, view: Viewpoint, same_rows: Listing | None = None) -> Listing:
    """`same_rows` spares the sorting, when only the chosen or the marked row has changed."""
    chosen, other = campaign.entries.get(view.chosen or 0), counterpart(campaign, view)
    groups = by_place(campaign)

    def row(key: Hashable) -> Row:
        if not isinstance(key, int):
            return heading(campaign, key, len(groups[key]))
        thing = campaign.get(key, Thing)
        caster = thing if isinstance(thing, Caster) and is_magician(thing) else None
        signed = thing if isinstance(thing, Source) else caster
        tone: Tone = "quiet" if is_away(campaign, thing) else "pc" if is_pc(thing) else ""
        viewer = chosen if isinstance(chosen, Thing) and chosen is not thing else None
        cells: tuple[Cell, ...] = (
            (PC_MARK if is_pc(thing) else "", tone),
            (thing.name, tone),
            where(campaign, thing),
            caster.art if caster else "bystander" if isinstance(thing, Caster) else thing.noun,
            str(caster.runes or "") if caster else "",
            written(lineage(campaign, signed)) if signed else "",
            (str(caster.skill) if caster else "", ""),
            chance_cell(campaign, viewer, thing) if viewer else "",
            chance_cell(campaign, thing, viewer) if viewer else "",
        )
        return Row(cells, "quiet", mark="+" if thing is other else "")

    def detail(key: Hashable) -> list[str]:
        if not isinstance(key, int):
            place = [] if key == AWAY else [summary(campaign, campaign.entries[_place(key)])]
            return [*place, "Space folds or opens this group."]
        thing = campaign.get(key, Thing)
        workings = both_workings(campaign, thing, other, view.name_room) if other else []
        return workings or [summary(campaign, thing)]

    def fields(key: Hashable) -> dict[str, str]:
        if not isinstance(key, int):
            return {} if key == AWAY else entry_fields(campaign.entries[_place(key)])
        pair = chosen_pair(campaign, view)
        ends = {"observer": quoted(pair[0].name), "target": quoted(pair[1].name)} if pair else {}
        return entry_fields(campaign.entries[key]) | ends

    def words(key: Hashable) -> str:
        return summary(campaign, campaign.entries[key]) if isinstance(key, int) else ""

    grouped = view.order == "place"
    if same_rows:
        keys = same_rows.keys
    else:
        keys = list(groups) if grouped else _in_order(campaign, view) + [AWAY] * (AWAY in groups)
    whose = f" · chances for {chosen.name}" if chosen else ""
    return Listing(
        f"Roster{whose}",
        _columns(grouped),
        keys,
        row,
        detail,
        fields,
        words,
        FIRST_STEPS,
        groups if grouped else {AWAY: groups.get(AWAY, [])},
        folded={AWAY},
        names=sorted_names(campaign),
        legend=f"{PC_MARK} player  + below  ! sensed  ~ tuned out" if keys else "",
    )


def _place(group: Hashable) -> int:
    assert isinstance(group, tuple)
    return int(group[1])
