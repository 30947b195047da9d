"""Pictures made of text. None needs colour, and each has a plain ASCII form."""

from itertools import groupby

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import NEAR, Odds
from tui.rules.ledger.chase import chase_window
from tui.rules.ledger.lineage import lineage
from tui.rules.ledger.materials import Layer, history, lowest_levels, notation
from tui.rules.ledger.signatures import Overlap, Window, lands, overlaps
from tui.rules.records import Caster, CasterOrTrace, Item, Region, Signed, Source, Trace
from tui.rules.rulings import rulings
from tui.rules.what_if import bands
from tui.rules.world import every, parts
from tui.text import listed
from tui.views.measures import length_words

_SHADES = "█▒▓░"


def shade(chance: int) -> str:
    return " ░▒▓█"[max(0, min(4, (chance + 24) // 25))]


def bar(share: float, width: int) -> str:
    filled = round(max(0, min(1, share)) * width)
    return "█" * filled + "░" * (width - filled)


def band_edge(campaign: Campaign, steps: int) -> str:
    """The length at which a band ends, if it is near or within the mile; else where it begins."""
    ruled = rulings(campaign)
    if steps == NEAR:
        return length_words(campaign, ruled.near_range)
    return length_words(campaign, units.times(ruled.first_mile, 2 ** max(0, steps - 1)))


def _band_words(campaign: Campaign, steps: int) -> str:
    side = "up to" if steps <= 0 else "over" if steps == 1 else "from"
    return f"{side} {band_edge(campaign, steps)}"


def range_bands(campaign: Campaign, odds: Odds, width: int) -> list[str]:
    """The same chance at each range, with everything else as it is now."""
    found = bands(campaign, odds)
    labels = [_band_words(campaign, band.steps) for band in found]
    left = max(map(len, labels))
    room, full = min(50, max(8, width - left - 14)), max(100, found[0].chance)
    rows = [
        f"{label:>{left}} {band.chance:>4}% {bar(band.chance / full, room)}{' ← now' * band.is_now}"
        for label, band in zip(labels, found, strict=True)
    ]
    gone = next((band.steps for band in found if band.chance <= 0), None)
    if gone is None:
        return [*rows, "The chance is not gone at any range."]
    if gone == NEAR:
        return [*rows, "There is no chance at any range."]
    beyond = f"beyond {band_edge(campaign, gone - 1)}" if gone <= 1 else _band_words(campaign, gone)
    return [*rows, f"The chance is gone {beyond}."]


def _signed(campaign: Campaign) -> list[tuple[tuple[int, ...], Signed]]:
    entries: list[Signed] = [*every(campaign, Caster), *every(campaign, Source)]
    entries += (trace for trace in every(campaign, Trace) if not trace.by)
    return [(numbers, entry) for entry in entries if (numbers := lineage(campaign, entry))]


def _land_name(land: Region | None) -> str:
    return land.name if land else "the size die"


def overlap_words(overlap: Overlap) -> str:
    return f"{_land_name(overlap.one)} and {_land_name(overlap.other)}"


def number_line(campaign: Campaign, width: int) -> list[str]:
    rows = sorted(_signed(campaign), key=lambda row: row[0])
    quarries: list[CasterOrTrace] = [*every(campaign, Caster), *every(campaign, Trace)]
    chases = [
        (f"chase {h.name}", chase_window(campaign, h)) for h in quarries if h.chase is not None
    ]
    windows = [(_land_name(land), window) for land, window in lands(campaign)] + chases
    top = max([window.highest for _, window in windows] + [numbers[0] for numbers, _ in rows])
    columns = max(10, min(top * max(1, (width - 2) // top), width - 2))

    def column(number: int) -> int:
        return (number - 1) * columns // top

    def span(window: Window, fill: str) -> str:
        start, end = column(window.lowest), column(window.highest)
        return " " * start + ("|" if start == end else f"[{fill * (end - start - 1)}]")

    marks = [0] * columns
    for numbers, _ in rows:
        marks[column(numbers[0])] += 1
    lines = [
        f"1{top:>{column(top)}}",
        "".join("─*23456789#"[min(n, 10)] for n in marks[: column(top) + 1]),
    ]
    for index, (name, window) in enumerate(windows):
        fill = "=" if index >= len(windows) - len(chases) else "·"
        lines += [span(window, fill), f"  {name}: {window.lowest} to {window.highest}"]
    lines += [
        f"Possible contact: {overlap_words(each)} share {each.lowest} to {each.highest}."
        for each in overlaps(campaign)
    ]
    lines += ["", "* is one signature; a digit is that many."]
    for number, group in groupby(rows, lambda row: row[0][0]):
        lines.append(f"{number:>{len(str(top))}}  {listed(entry.name for _, entry in group)}")
    return lines


def history_bar(layers: list[Layer], width: int) -> str:
    total, bar, running = sum(part.strength for part in layers), "", 0
    for index, part in enumerate(layers):
        running += part.strength
        bar += _SHADES[index % len(_SHADES)] * max(1, running * width // total - len(bar))
    return bar


def shares(campaign: Campaign, layers: list[Layer]) -> list[str]:
    total = sum(part.strength for part in layers)
    return [
        f"{part.signature}({part.strength}) {(200 * part.strength + total) // (2 * total)}% "
        f"from level {need}"
        for part, need in zip(layers, lowest_levels(campaign, layers), strict=True)
    ]


def history_picture(campaign: Campaign, item: Item, width: int) -> list[str]:
    lines = []
    for piece in (item, *parts(campaign, item)):
        layers = history(campaign, piece)
        lines.append(f"{piece.name}: {notation(layers) or 'no marks'}")
        if layers:
            lines.append(history_bar(layers, min(60, width - 2)))
        for index, (part, share) in enumerate(zip(layers, shares(campaign, layers), strict=True)):
            origin = f", {campaign.name(part.mark.of)}" if part.mark.of else ""
            lines.append(f"{_SHADES[index % len(_SHADES)]} {share}{origin}")
    return lines
