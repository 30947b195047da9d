"""An import's report, in words and as JSON."""

from collections.abc import Iterator

from tui.rules.campaign import Campaign
from tui.rules.import_report import Difference, Format, Imported, ImportReport, Passed, Why
from tui.rules.records import DEFAULT_SKILL, Caster, Place
from tui.rules.world import is_magician
from tui.text import a, clipped, count, listed
from tui.views.entries import where
from tui.views.reply import Reply, tells

_REASONS = {
    Why.COMMENT: "a comment",
    Why.TOTAL: "a total",
    Why.HEADER_AGAIN: "the header again",
    Why.OTHER_TABLE: "it has no name beside a skill or a position",
    Why.FROM_ELSEWHERE: "already here from elsewhere (add `update` to overwrite)",
    Why.REMOVED: "removed since it was imported (add `update` to bring it back)",
    Why.GONE: "renamed or removed since it was imported (add `update` to make it anew)",
}
_FORMATS = {
    Format.TEXT_MAPPER: "Read as a Text Mapper map: each labelled hex is a place.",
    Format.BURGS: "Read as the burgs of Azgaar's Fantasy Map Generator.",
}
_COLUMNS = {"inside": "in", "strength": "signature strength", "back": "generations back"}
_UPDATE_TAKES = (Why.FROM_ELSEWHERE, Why.REMOVED, Why.GONE)


@tells
def _imported(event: Imported, campaign: Campaign) -> Reply:
    return Reply(text(campaign, event.report), facts(campaign, event.report))


def facts(campaign: Campaign, report: ImportReport) -> dict[str, object]:
    def cells(differences: list[Difference], old: str, new: str) -> list[dict[str, str]]:
        return [
            {"name": campaign.name(d.entry), "column": _column(d), old: d.old, new: d.new}
            for d in differences
        ]

    return {
        "kind": report.kind,
        "added": len(report.added),
        "updated": len(report.updated),
        "passed": [_passed(campaign, report, passed) for passed in report.passed],
        "changed": cells(report.changed, "old", "new"),
        "kept": cells(report.kept, "played", "file"),
        "needs_update": sum(passed.why in _UPDATE_TAKES for passed in report.passed),
    }


def text(campaign: Campaign, report: ImportReport) -> str:
    changed = _by_entry(report.changed)
    noun = report.kind.removesuffix("s")
    tally = [f"Added {count(len(report.added), noun)}"]
    if changed:
        tally.append(f"changed {len(changed):,}")
    if unchanged := len(report.updated) - len(changed):
        tally.append(f"left {unchanged:,} unchanged")
    if report.passed:
        tally.append(f"passed over {len(report.passed):,}")
    lines = [f"{', '.join(tally)}.", *_remarks(campaign, report)]
    lines += [f"Passed over {_passed(campaign, report, passed)}." for passed in report.passed]
    for entry, cells in changed.items():
        told = (f"{_column(d)} {_cell(d, d.old)} → {_cell(d, d.new)}" for d in cells)
        lines.append(f"Changed {campaign.name(entry)}: {', '.join(told)}.")
    lines += [
        f"Added {campaign.name(entry)}: {_described(campaign, entry)}." for entry in report.added
    ]
    for entry, cells in _by_entry(report.kept).items():
        told = (f"{_column(d)} {_cell(d, d.old)} (the file has {_cell(d, d.new)})" for d in cells)
        lines.append(f"Left {campaign.name(entry)} as played: {', '.join(told)}.")
    return "\n".join(lines)


def _remarks(campaign: Campaign, report: ImportReport) -> Iterator[str]:
    def names(entries: list[int]) -> str:
        return listed(map(campaign.name, entries))

    if report.format in _FORMATS:
        yield _FORMATS[report.format]
    if report.scale and report.format is Format.BURGS:
        yield (
            f"The file does not hold the map's scale, so a pixel is read as {report.scale}. "
            "If its Units Editor shows another, import it again with scale=LENGTH."
        )
    elif report.scale:
        yield (
            f"In an x or y with no unit, 1 is read as {report.scale}. "
            "For another length, import it again with scale=LENGTH."
        )
    if report.places_made:
        yield f"Made {count(len(report.places_made), 'place')}: {names(report.places_made)}."
    if report.noted:
        yield f"Kept as notes: {listed(map(clipped, report.noted))}."
    if report.unskilled:
        yield f"No skill is given for {names(report.unskilled)}: {DEFAULT_SKILL} is used."
    if report.unplaced:
        yield f"No position is given for {names(report.unplaced)}."
    if report.renumbered:
        renamed = (f"{each.written} is {campaign.name(each.entry)}" for each in report.renumbered)
        yield f"An earlier encounter has their names, so {listed(renamed)}."


def _passed(campaign: Campaign, report: ImportReport, passed: Passed) -> str:
    if passed.why is Why.OTHER_KIND:
        other = "places" if report.kind == "casters" else "casters"
        return f"{passed.what}: it holds {other} (add `{other}` to import them)"
    holder = campaign.entries.get(passed.holder or 0)
    if holder and passed.why is Why.NAME_TAKEN:
        whose = "another row's " + holder.noun if f"{holder.noun}s" == report.kind else ""
        return f"{passed.what}: that is the name of {whose or a(holder.noun)}"
    now = f", now {holder.name}" if holder and holder.name != passed.what else ""
    return f"{passed.what}{now}: {_REASONS[passed.why]}"


def _described(campaign: Campaign, entry_id: int) -> str:
    entry = campaign.entries[entry_id]
    if isinstance(entry, Caster):
        art = f"{entry.art} {entry.skill}%" if is_magician(entry) else "bystander"
        return f"{'PC' if entry.pc else 'NPC'}, {art}, {where(campaign, entry)}"
    assert isinstance(entry, Place)
    parts = [
        f"hex column {entry.hex[0]}, row {entry.hex[1]}" if entry.hex else "",
        f"x {entry.x}, y {entry.y}" if entry.x else "",
        f"in {campaign.name(entry.parent)}" if entry.parent else "",
        f"span {entry.span}" if entry.span else "",
    ]
    return ", ".join(filter(None, parts)) or "not on the map"


def _by_entry(differences: list[Difference]) -> dict[int, list[Difference]]:
    grouped: dict[int, list[Difference]] = {}
    for difference in differences:
        grouped.setdefault(difference.entry, []).append(difference)
    return grouped


def _column(difference: Difference) -> str:
    return _COLUMNS.get(difference.column, difference.column)


def _cell(difference: Difference, cell: str) -> str:
    if cell and difference.column in ("notes", "called", "spells"):
        return f'"{" ".join(cell.rstrip(";").split())}"'
    return cell or "none"
