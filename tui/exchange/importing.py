"""An import: from a file or a paste to the campaign, all of it or none."""

from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from tui import limits, units
from tui.errors import Refusal
from tui.exchange.applying import applied
from tui.exchange.arrivals import Reading
from tui.exchange.files import file_bytes
from tui.exchange.memory import Memory, remembered_scale
from tui.exchange.merging import Merge
from tui.exchange.reading import looks_importable, read_bytes, read_text
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.dice import Dice
from tui.rules.import_report import Imported, Kind
from tui.views.reply import objections_explained

__all__ = ["ImportOptions", "import_file", "import_pasted", "looks_importable"]


class ImportOptions(Struct, frozen=True):
    update: bool = False  # Overwrite entries from elsewhere, and bring back removed ones.
    kind: Kind | None = None  # Unless it is given, the headings tell.
    scale: str | None = None  # The length of 1 in an x or y that has no unit.


def import_file(campaign: Campaign, path: Path, dice: Dice, options: ImportOptions) -> Change:
    try:
        data, origin = file_bytes(path), str(path.resolve())
        scale = options.scale or remembered_scale(campaign, _of_places(origin))
        reading = read_bytes(data, path.suffix.lower() == ".json", options.kind, scale)
        return _import(campaign, reading, origin, dice, options)
    except Refusal as fault:
        raise Refusal(f"Nothing was imported from {path.name}. {fault}") from None


def import_pasted(campaign: Campaign, text: str, dice: Dice, options: ImportOptions) -> Change:
    try:
        limits.within(len(text), limits.IMPORT_BYTES, "characters in an import")
        origin = f"paste {sha256(text.encode(errors='replace')).hexdigest()[:12]}"
        scale = options.scale or remembered_scale(campaign, _of_places(origin))
        reading = read_text(text, False, options.kind, scale)
        return _import(campaign, reading, origin, dice, options)
    except Refusal as fault:
        raise Refusal(f"Nothing was imported. {fault}") from None


def _of_places(origin: str) -> str:
    """One workbook can give both casters and places."""
    return f"places {origin}"


def _import(
    campaign: Campaign, reading: Reading, origin: str, dice: Dice, options: ImportOptions
) -> Change:
    report = reading.report
    if options.scale and not report.scale:
        raise Refusal("scale= is for an x and y without units, and it has none.")
    if options.scale and not units.microns(options.scale):
        raise Refusal("A scale of nothing would put every place at one point.")
    origin = _of_places(origin) if report.kind == "places" else origin
    memory = Memory(campaign, origin, reading.arrivals)
    if options.scale:
        memory.note_scale(options.scale)
    with objections_explained(campaign):
        after = applied(Merge(campaign, memory, report, options.update), dice)
    return Change(after).noting(Imported(report))
