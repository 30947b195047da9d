"""The whole log: its recent lines, and the volumes into which older ones are packed."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter

import msgspec

from tui import limits
from tui.rules.campaign import Campaign, derived, next_id
from tui.rules.records import LogLine, LogVolume
from tui.text import plain, unaccented

VOLUME_LINES = 250
RECENT_LINES = limits.UNDO_STEPS + 50  # So that every line that undo can reach is at hand.
_ASCII = bytes(range(128))
_LINE_START = b'{"id":'  # Within a line's words, the quotes would be escaped.
_LINE = msgspec.json.Decoder(LogLine)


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
    """Oldest first."""
    if not word:
        return whole_log(campaign)
    found = Search(campaign, only_once=True).ids_holding(word)
    return (log_line(campaign, key) for key in sorted(found))


class Search:
    """It keeps each volume's JSON, which is far quicker to search than its lines are."""

    def __init__(self, campaign: Campaign, only_once: bool = False) -> None:
        self._campaign, self._only_once = campaign, only_once
        self._texts: dict[int, bytes] = {}

    def ids_holding(self, word: str) -> Iterator[int]:
        """Newest first, whatever the case and the accents."""
        wanted = plain(word)
        old = (self._likely(each, wanted) for each in reversed(self._campaign.old_log.values()))
        lines = chain(reversed(self._campaign.log.values()), chain.from_iterable(old))
        return (line.id for line in lines if wanted in unaccented(f"{line.line}\n{line.text}"))

    def _likely(self, volume: LogVolume, wanted: str) -> Iterator[LogLine]:
        if (text := self._texts.get(volume.id)) is None:
            text = _searchable(volume)
            if not self._only_once:
                self._texts[volume.id] = text
        spelt, end = msgspec.json.encode(wanted)[1:-1], len(text)
        while (found := text.rfind(spelt, 0, end)) >= 0:
            if (start := text.rfind(_LINE_START, 0, found)) < 0:
                return
            after = text.find(_LINE_START, start + 1)
            yield _LINE.decode(text[start : after - 1 if after > 0 else -1])
            end = start


def _searchable(volume: LogVolume) -> bytes:
    """In lower case, and without accents."""
    text = zlib.decompress(volume.packed)
    beyond_ascii = "" if text.isascii() else text.translate(None, _ASCII).decode()
    if unaccented(beyond_ascii) == beyond_ascii:
        return text.lower()
    return unaccented(text.decode()).encode()


def notes_newest_first(campaign: Campaign) -> Iterator[LogLine]:
    yield from (line for line in reversed(campaign.log.values()) if line.note)
    for volume in reversed(campaign.old_log.values()):
        if volume.has_notes:
            yield from filter(attrgetter("note"), reversed(unpacked(volume).values()))


def imports(campaign: Campaign) -> Iterator[LogLine]:
    """Oldest first."""
    old = (unpacked(each) for each in campaign.old_log.values() if not each.lacks_imports)
    return (
        line for lines in chain(old, [campaign.log]) for line in lines.values() if _is_import(line)
    )


def _is_import(line: LogLine) -> bool:
    return line.line.lstrip(": ")[:6].lower() == "import"


def line_ids(campaign: Campaign) -> Sequence[int]:
    """Oldest first. Only a volume with a gap, which a hand edit can leave, has to be unpacked."""
    first = next(iter(campaign.old_log or campaign.log), 1)
    every_id = range(first, next_id(campaign.log))
    if len(every_id) == len(campaign.log) + sum(each.lines for each in campaign.old_log.values()):
        return every_id
    ids: list[int] = []
    for volume in campaign.old_log.values():
        whole = range(volume.id, volume.last + 1)
        ids += whole if len(whole) == volume.lines else unpacked(volume)
    return [*ids, *campaign.log]


def log_line(campaign: Campaign, line_id: int) -> LogLine:
    if line := campaign.log.get(line_id):
        return line
    firsts = _first_ids(campaign)
    return unpacked(campaign.old_log[firsts[bisect_right(firsts, line_id) - 1]])[line_id]


@derived("old_log")
def _first_ids(campaign: Campaign) -> list[int]:
    return list(campaign.old_log)


def is_intact(volume: LogVolume) -> bool:
    return volume.crc == _crc(volume.id, volume.last, volume.lines, volume.packed)


@lru_cache(maxsize=3)
def unpacked(volume: LogVolume) -> dict[int, LogLine]:
    lines = msgspec.json.decode(zlib.decompress(volume.packed), type=list[LogLine])
    return {line.id: line for line in lines}


def _packed(lines: list[LogLine]) -> LogVolume:
    content = lines[0].id, lines[-1].id, len(lines), zlib.compress(msgspec.json.encode(lines))
    has_notes, latest = any(line.note for line in lines), max(line.clock for line in lines)
    return LogVolume(*content, _crc(*content), has_notes, not any(map(_is_import, lines)), latest)


def _crc(first: int, last: int, lines: int, packed: bytes) -> int:
    return zlib.crc32(packed, zlib.crc32(b"%d %d %d" % (first, last, lines)))
