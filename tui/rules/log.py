"""The whole log: its recent lines, and the volumes into which older ones are packed."""

import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter

import msgspec
from msgspec import Raw

from tui import limits
from tui.rules.campaign import Campaign, derived
from tui.rules.records import LogLine, LogVolume
from tui.text import plain, unaccented

VOLUME_LINES = 250
RECENT_LINES = limits.UNDO_STEPS + 50  # So that every line that undo can reach is at hand.
_ASCII = bytes(range(128))


def archived(campaign: Campaign) -> Campaign:
    """With every whole volume's worth of lines that are not recent packed away."""
    spare = (len(campaign.log) - RECENT_LINES) // VOLUME_LINES * VOLUME_LINES
    if spare <= 0:
        return campaign
    old = list(campaign.log.values())[:spare]
    volumes = [_packed(old[n : n + VOLUME_LINES]) for n in range(0, spare, VOLUME_LINES)]
    return campaign.drop(*old).put(*volumes)


def whole_log(campaign: Campaign) -> Iterator[LogLine]:
    for volume in campaign.old_log.values():
        yield from unpacked(volume).values()
    yield from campaign.log.values()


def lines_holding(campaign: Campaign, word: str) -> Iterator[LogLine]:
    """Whatever the case and the accents."""
    wanted = plain(word)
    old = (line for volume in campaign.old_log.values() for line in _likely(volume, wanted))
    lines = chain(old, campaign.log.values())
    return (line for line in lines if wanted in unaccented(f"{line.line}\n{line.text}"))


def _likely(volume: LogVolume, wanted: str) -> Iterable[LogLine]:
    """Where a volume has no accents to drop, its JSON can be searched as it is, which is quick."""
    text, spelt = zlib.decompress(volume.packed), msgspec.json.encode(wanted)[1:-1]
    beyond_ascii = text.translate(None, _ASCII).decode()
    if not wanted or unaccented(beyond_ascii) != beyond_ascii:
        return unpacked(volume).values()
    lines = msgspec.json.decode(text, type=list[Raw]) if spelt in text.lower() else []
    return [msgspec.json.decode(raw, type=LogLine) for raw in lines if spelt in bytes(raw).lower()]


def notes_newest_first(campaign: Campaign) -> Iterator[LogLine]:
    yield from (line for line in reversed(campaign.log.values()) if line.note)
    for volume in reversed(campaign.old_log.values()):
        if volume.has_notes:
            yield from filter(attrgetter("note"), reversed(unpacked(volume).values()))


def line_ids(campaign: Campaign) -> list[int]:
    """Oldest first. Only a volume with a gap, which a hand edit can leave, has to be unpacked."""
    ids: list[int] = []
    for volume in campaign.old_log.values():
        whole = range(volume.id, volume.last + 1)
        ids += whole if len(whole) == volume.lines else unpacked(volume)
    return [*ids, *campaign.log]


def log_line(campaign: Campaign, line_id: int) -> LogLine:
    return lines_around(campaign, line_id)[line_id]


def lines_around(campaign: Campaign, line_id: int) -> dict[int, LogLine]:
    """The recent lines, or the volume, that a line is among."""
    if line_id in campaign.log:
        return campaign.log
    firsts = _first_ids(campaign)
    return unpacked(campaign.old_log[firsts[bisect_right(firsts, line_id) - 1]])


@derived("old_log")
def _first_ids(campaign: Campaign) -> list[int]:
    return list(campaign.old_log)


def is_intact(volume: LogVolume) -> bool:
    return volume.crc == _crc(volume.id, volume.last, volume.lines, volume.packed)


@lru_cache(maxsize=8)
def unpacked(volume: LogVolume) -> dict[int, LogLine]:
    lines = msgspec.json.decode(zlib.decompress(volume.packed), type=list[LogLine])
    return {line.id: line for line in lines}


def _packed(lines: list[LogLine]) -> LogVolume:
    content = lines[0].id, lines[-1].id, len(lines), zlib.compress(msgspec.json.encode(lines))
    return LogVolume(*content, _crc(*content), has_notes=any(line.note for line in lines))


def _crc(first: int, last: int, lines: int, packed: bytes) -> int:
    return zlib.crc32(packed, zlib.crc32(b"%d %d %d" % (first, last, lines)))
