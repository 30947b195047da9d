"""The Roster pane: everyone, with their chances of and from the selected row."""

from tui.listing import Column, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.detection.due import now_senses
from tui.rules.detection.senses import senses
from tui.rules.ledger.lineage import lineage, written
from tui.rules.records import NO_ART, Caster, Entry, Item, Signed, Source, Thing
from tui.rules.world import is_magician, is_pc
from tui.text import quoted
from tui.views.entries import summary, where
from tui.views.working import percent, working

MARKS = "* PC   ! senses   ~ tuned out   lock fumbled   ? range unknown   · no chance"
FIRST_STEPS = """\
Nobody is here yet. Press : and type

  add Koli 64 pc
  add Rake 79
  cast Rake Glow 4

Escape leaves the line. ? is help."""


def chance_cell(campaign: Campaign, observer: Thing, target: Thing) -> str:
    """The chance, then one character for how the pair stands."""
    if not isinstance(observer, Caster):
        return "· "
    odds, pair = senses(campaign).odds(observer, target), campaign.pair(observer.id, target.id)
    if odds.locked or odds.unknown:
        return "lock " if odds.locked else "? "
    return percent(odds.chance) + ("~" if pair.tuned_out else " !"[now_senses(campaign, pair)])


def both_workings(campaign: Campaign, one: Thing, other: Thing) -> list[str]:
    lines, lengths = [], set()
    for observer, target in ((one, other), (other, one)):
        if isinstance(observer, Caster) and observer.art != NO_ART:
            odds = senses(campaign).odds(observer, target)
            length = odds.range and odds.range.length
            lines.append(
                working(campaign, observer, target, odds, with_range=length not in lengths)
            )
            lengths.add(length)
    return lines


def entry_fields(campaign: Campaign, entry: Entry) -> dict[str, str]:
    name = quoted(entry.name)
    fields = {"name": name}
    for field, fits in (
        ("caster", is_magician(entry)),
        ("thing", isinstance(entry, Thing)),
        ("item", isinstance(entry, Item)),
        ("signed", isinstance(entry, Signed)),
        ("hand", isinstance(entry, Signed) and not isinstance(entry, Source)),
    ):
        if fits:
            fields[field] = name
    return fields


def counterpart(campaign: Campaign, selected: int | None, marked: int | None) -> int | None:
    """The other end of the chance whose working is shown: the marked row, or a likely one."""
    others = [thing for thing in senses(campaign).roster if thing.id != selected]
    if any(thing.id == marked for thing in others):
        return marked
    chosen = campaign.entries.get(selected or 0)
    on_party_side = bool(chosen and is_pc(chosen))
    across = (thing for thing in others if not thing.away and is_pc(thing) != on_party_side)
    likely = next(across, others[0] if others else None)
    return likely.id if likely else None


def roster_keys(campaign: Campaign) -> list[int]:
    return [thing.id for thing in senses(campaign).roster]


def roster(campaign: Campaign, selected: int | None, marked: int | None) -> Listing:
    chosen = campaign.get(selected, Thing) if selected else None
    other = counterpart(campaign, selected, marked)

    def row(key: int) -> Row:
        thing = campaign.get(key, Thing)
        assert chosen
        caster = thing if isinstance(thing, Caster) and thing.art != NO_ART else None
        signed = thing if isinstance(thing, Source) else caster
        cells = (
            ("*" if is_pc(thing) else " ") + thing.name,
            str(caster.skill) if caster else "",
            where(campaign, thing),
            (caster.art if caster else "bystander" if isinstance(thing, Caster) else thing.noun),
            str(caster.runes or "") if caster else "",
            written(lineage(campaign, signed)) if signed else "",
            chance_cell(campaign, chosen, thing),
            chance_cell(campaign, thing, chosen),
        )
        return Row(cells, "marked" if key == other else "quiet" if thing.away else "")

    def detail(key: int) -> list[str]:
        thing = campaign.get(key, Thing)
        lines = both_workings(campaign, thing, campaign.get(other, Thing)) if other else []
        return lines or [summary(campaign, thing)]

    def fields(key: int) -> dict[str, str]:
        found = entry_fields(campaign, campaign.entries[key])
        if other:
            ends = [campaign.entries[key], campaign.entries[other]]
            observer, target = ends if is_magician(ends[0]) else ends[::-1]
            found |= {"observer": quoted(observer.name), "target": quoted(target.name)}
        return found

    def words(key: int) -> str:
        return summary(campaign, campaign.entries[key])

    short = chosen.name[:4] if chosen else ""
    columns = (
        Column(" Name", 9, grow=3),
        Column("Skill", 5, right=True),
        Column("Where", 6, grow=2),
        Column("Art", 9, needs=68),
        Column("Runes", 5, right=True, needs=68),
        Column("Sig", 7, grow=1, needs=50),
        Column(f"{short}→ ", 6, right=True),
        Column(f"→{short} ", 6, right=True),
    )
    return Listing(
        "Roster", columns, roster_keys(campaign), row, detail, fields, words, FIRST_STEPS
    )
