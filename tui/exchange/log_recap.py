"""The notes and the log in the GM's recap. An old volume's part is the same in every recap."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from tui.lazy import Reusable
from tui.markdown import as_text, bullets, heading
from tui.rules.campaign import Campaign
from tui.rules.log import unpacked, whole_log
from tui.rules.records import LogLine, LogVolume
from tui.rules.rulings import rulings
from tui.views.log import log_lines

_Writer = Callable[[Collection[LogLine]], str]
_INSTALLED = Path(__file__).stat().st_mtime_ns  # Another version may word a line otherwise.


def notes(campaign: Campaign) -> Iterator[str | Reusable]:
    on_entries = bullets(f"{e.name}: {e.notes}" for e in campaign.entries.values() if e.notes)
    old = [volume for volume in campaign.old_log.values() if volume.has_notes]
    recent = _notes_in(campaign.log.values())
    if on_entries or old or recent:
        yield as_text([*heading("Notes"), *on_entries])
        yield from (_reusable("notes", volume, _notes_in) for volume in old)
        yield recent


def log(campaign: Campaign) -> Iterator[str | Reusable]:
    if not (first := next((record for record in whole_log(campaign) if not record.quiet), None)):
        return
    yield as_text([*heading("Log")[:-1], *([] if first.scene else heading("Scene 1", level=3))])
    for volume in campaign.old_log.values():
        latest, calendar = volume.latest, rulings(campaign).text("calendar")
        dates = [each for each in campaign.now.dates if latest is None or each[0] <= latest]
        yield _reusable(f"log {calendar} {hash(tuple(dates))}", volume, partial(_scenes, campaign))
    yield _scenes(campaign, campaign.log.values())


def _reusable(name: str, volume: LogVolume, write: _Writer) -> Reusable:
    key = f"{_INSTALLED} {volume.id} {volume.crc} {name}"
    return Reusable(key, lambda: write(unpacked(volume).values()))


def _notes_in(records: Collection[LogLine]) -> str:
    return as_text(bullets(record.text for record in records if record.note))


def _scenes(campaign: Campaign, records: Collection[LogLine]) -> str:
    """The first may have begun in the volume before, and then has no heading here."""
    scenes: list[list[LogLine]] = []
    for record in (record for record in records if not record.quiet):
        if record.scene or not scenes:
            scenes.append([])
        scenes[-1].append(record)
    lines: list[str] = []
    for scene in scenes:
        lines += heading(scene[0].scene, level=3) if scene[0].scene else ()
        lines += bullets(log_lines(campaign, *scene))
    return as_text(lines)
