"""Telling which format a file or a paste is in, and reading it into arrivals."""

import re

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells, grids, mythras, text_mapper
from tui.exchange.arrivals import Reading
from tui.exchange.caster_table import read_casters
from tui.exchange.files import decoded
from tui.exchange.grids import Grid
from tui.exchange.place_table import is_burgs, read_places
from tui.exchange.table import TITLE_ROWS, Table, find_header
from tui.rules.import_report import Format, ImportReport, Kind, Passed, Why
from tui.text import listed

_MAP_HEADINGS = ("x", "y", "latitude", "longitude", "lat", "coordinates")


def read_bytes(data: bytes, is_json: bool, kind: Kind | None, scale: str | None) -> Reading:
    from tui.exchange import workbooks

    if workbooks.is_workbook(data):
        return _read_grids(workbooks.read_sheets(data), kind, scale)
    return read_text(decoded(data), is_json, kind, scale)


def read_text(text: str, is_json: bool, kind: Kind | None, scale: str | None) -> Reading:
    if not (text := text.lstrip("\ufeff")).strip():
        raise Refusal("It is empty.")
    if is_json or mythras.is_json(text):
        if kind == "places":
            raise Refusal("JSON is read only as the Mythras Encounter Generator's creatures.")
        return mythras.read_creatures(text)
    limits.within(max(map(text.count, "\n\r")), limits.IMPORT_LINES, "lines in an import")
    longest = max(map(len, re.split(r"[\r\n]", text)))
    limits.within(longest, limits.IMPORT_LINE_LENGTH, "characters in a line of a table")
    if markdown := grids.markdown_tables(text):
        return _read_grids(markdown, kind, scale)
    found = find_header(text, kind)
    # A hex map's comment can happen to read as a header.
    if (not found or re.match(r"#.", found[1].titles[0])) and text_mapper.is_hex_map(text):
        if kind == "casters":
            raise Refusal("It is a Text Mapper map, which holds only places.")
        return text_mapper.read_hex_map(text)
    if found:
        return _read_grids([grids.delimited(text, found[0])], kind, scale)
    if not kind and (found := find_header(text, "places")):
        _refuse_doubtful(Table.find(grids.delimited(text, found[0]), "places"))
    raise _no_header(kind)


def looks_importable(text: str) -> bool:
    """Whether pasted text is a table, a map or JSON to import, rather than lines or prose."""
    text = text[:100_000].lstrip("\ufeff")
    if mythras.is_json(text):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < 2:
        return False
    if grids.markdown_tables(text):
        return True
    if found := find_header(text):
        header = found[1]
        above = "".join(text.splitlines()[: header.index])
        return len(header.columns) > 1 or not above.strip()
    return 2 * sum(map(text_mapper.is_hex_map, lines[:20])) >= len(lines[:20])


def _no_header(kind: Kind | None) -> Refusal:
    def names(headings: dict[str, str]) -> str:
        return listed(headings["name"].split("|"), "or", most=99)

    wanted = f"For casters, head it {names(cells.HEADINGS)}. " if kind != "places" else ""
    if kind != "casters":
        wanted += f"For places, head it {names(cells.PLACE_HEADINGS)}"
        wanted += "." if kind else ", beside a hex column or x and y."
    return Refusal(
        f"No header row with a name column is in the first {TITLE_ROWS} rows. {wanted.strip()}"
    )


def _refuse_doubtful(table: Table | None) -> None:
    """A list of towns with half a position, or with one that cannot be used, is no roster."""
    if table and is_burgs(table):
        read_places(table, None, ImportReport("places", Format.BURGS))
    if table and (found := [heading for heading in _MAP_HEADINGS if table.has(heading)]):
        raise Refusal(
            f"It has {listed(found)} and no skill, but a table of places needs a hex column, or "
            "both x and y. To read it as it is, add `casters` or `places` to the line."
        )


def _read_grids(found: list[Grid], kind: Kind | None, scale: str | None) -> Reading:
    tables, passed = _chosen(found, kind)
    report = ImportReport(tables[0].header.kind, Format.TABLE, passed=passed)
    if not kind and tables[0].header.columns.keys() <= {"name", "notes"}:
        _refuse_doubtful(tables[0])
    arrivals = []
    for table in tables:
        if report.kind == "casters":
            arrivals += read_casters(table)
        else:
            arrivals += read_places(table, scale, report)
        most = limits.CASTERS if report.kind == "casters" else limits.ENTRIES
        limits.within(len(arrivals), most, report.kind)
        report.passed += table.passed
        if report.format is Format.TABLE:
            report.noted = list(dict.fromkeys(report.noted + table.other_titles()))
    return Reading(arrivals, report)


def _chosen(found: list[Grid], kind: Kind | None) -> tuple[list[Table], list[Passed]]:
    """Of several sheets, those that are surely of one kind; failing that, the likeliest one."""
    if not kind or len(found) == 1:
        tables = list(filter(None, (Table.find(grid, kind) for grid in found)))
    else:
        tables = list(filter(None, (_sure_or_forced(grid, kind) for grid in found)))
    if not tables:
        raise _no_header(kind)
    sure = [table for table in tables if table.header.is_sure]
    likeliest = max(tables, key=lambda table: len(table.header.columns))
    kind = kind or (sure[0] if sure else likeliest).header.kind
    fitting = [table for table in tables if table.header.kind == kind]
    if not fitting:
        raise Refusal(f"None of its tables holds {kind}.")
    chosen = [table for table in fitting if table.header.is_sure]
    chosen = chosen or [max(fitting, key=lambda table: len(table.header.columns))]
    taken = {id(table.grid) for table in chosen}
    other_kind = {id(table.grid) for table in sure}
    return chosen, [
        Passed(grid.title, Why.OTHER_KIND if id(grid) in other_kind else Why.OTHER_TABLE)
        for grid in found
        if id(grid) not in taken
    ]


def _sure_or_forced(grid: Grid, kind: Kind) -> Table | None:
    """Among several sheets, `casters` or `places` picks some out, and turns none that is sure."""
    table = Table.find(grid, None)
    return table if table and table.header.is_sure else Table.find(grid, kind)
