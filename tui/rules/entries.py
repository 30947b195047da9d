"""What holds for making or changing an entry of any kind."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, islice
from typing import Literal, TypeAlias, TypeVar

from msgspec import UNSET, UnsetType

from tui import limits
from tui.copying import replace
from tui.rules.bounds import check_nesting, link_of
from tui.rules.campaign import Campaign, E, next_id
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.detection.terrain import records
from tui.rules.records import ID_SPAN, Entry, Group, Thing, Trace
from tui.rules.world import by_name, default_place, every, loads, member_ids
from tui.text import fold, numbered

T = TypeVar("T")
# A field of an edit: UNSET leaves the entry's own as it is.
Maybe: TypeAlias = T | UnsetType
Rolled = Literal["roll"]  # In the place of a value that the dice are to give.


class EntryStored(Event, frozen=True):
    entry: int
    was: Entry | None


class SeveralMade(Event, frozen=True):
    each: Sequence[EntryStored]


class MembersEdited(Event, frozen=True):
    members: int


class NameTaken(Objection, frozen=True):
    holder: Entry
    renaming: bool


def given(value: Maybe[T], otherwise: T) -> T:
    return otherwise if isinstance(value, UnsetType) else value


def linked(entry: Maybe[Entry | None], otherwise: int | None) -> int | None:
    """The id to store for an edit's link to another entry."""
    return otherwise if entry is UNSET else entry.id if entry else None


def unused_ids(campaign: Campaign) -> Iterator[int]:
    """An id is never used twice, so that what outlasts an entry cannot come to name another."""
    entry_id = max(campaign.now.last_entry + 1, next_id(campaign.entries))
    while True:
        limits.within(entry_id, ID_SPAN - 1, "entries ever made")
        yield entry_id
        entry_id += 1


def blank(campaign: Campaign, kind: type[E], name: str, entry_id: int | None = None) -> E:
    """A new entry, not yet stored. If it stands anywhere, it is with the party."""
    _require_free(campaign, name, None)
    entry: Entry = kind(entry_id or next(unused_ids(campaign)), name)
    if isinstance(entry, Thing | Trace):
        entry = replace(entry, at=default_place(campaign))
    assert isinstance(entry, kind)
    return entry


def store(campaign: Campaign, entry: Entry, moved: bool = False) -> Change:
    """Keep one new or edited entry. If it was `moved`, its own distances no longer hold."""
    after = stored(campaign, [entry], [entry.id] if moved else [])
    return happened(after, EntryStored(entry.id, campaign.entries.get(entry.id)))


def stored(campaign: Campaign, entries: Sequence[Entry], moved: Collection[int] = ()) -> Campaign:
    """The campaign with any number of new or edited entries, and what hangs on their edits."""
    after = campaign.put(*entries)
    if (newest := next_id(after.entries) - 1) > after.now.last_entry:
        after = after.put(replace(after.now, last_entry=newest))
    edits = [(campaign.entries.get(entry.id), entry) for entry in entries]
    relinked = {type(new) for old, new in edits if link_of(new) not in (None, link_of(old))}
    check_nesting(after, relinked)
    for old, new in edits:
        if old and new.name != old.name:
            _require_free(campaign, new.name, old)
            after = _with_traces_renamed(campaign, after, new)
    return _without_distances_of(after, moved)


def numbered_names(campaign: Campaign, stem: str, amount: int) -> list[str]:
    """`Guard 1`, `Guard 2` and so on, passing over the numbers that are taken."""
    taken = by_name(campaign)
    free = (name for number in count(1) if fold(name := f"{stem} {number}") not in taken)
    return list(islice(free, amount))


def make_numbered(
    campaign: Campaign, stem: str, amount: int, make_one: Callable[[Campaign, str], Change]
) -> Change:
    change = Change(campaign)
    for name in numbered_names(campaign, stem, amount):
        change = change.then(make_one(change.campaign, name))
    return change.without(EntryStored).headed_by(SeveralMade(change.events_of(EntryStored)))


def make_group(campaign: Campaign, name: str, members: Sequence[Entry]) -> Change:
    """Naming a group again sets its members anew."""
    group = by_name(campaign).get(fold(name))
    if not isinstance(group, Group):
        group = blank(campaign, Group, name)
    return store(campaign, replace(group, members=member_ids(members)))


def trace_name(campaign: Campaign, caster: int | None, place: int | None) -> str:
    return numbered(f"{campaign.name(caster)}@{campaign.name(place)}", by_name(campaign))


def _require_free(campaign: Campaign, name: str, owner: Entry | None) -> None:
    holder = by_name(campaign).get(fold(name))
    if holder and not (owner and holder.id == owner.id):
        raise Disallowed(NameTaken(holder, renaming=bool(owner)))


def _with_traces_renamed(before: Campaign, after: Campaign, renamed: Entry) -> Campaign:
    """A casting's trace is named for its caster and place, unless the GM has named it."""
    if fold(before.name(renamed.id)) == fold(renamed.name):
        return after
    for trace in every(before, Trace):
        stem = f"{before.name(trace.by)}@{before.name(trace.at)}"
        if trace.cast and renamed.id in (trace.by, trace.at) and trace.name.startswith(stem):
            after = after.put(replace(trace, name=trace_name(after, trace.by, trace.at)))
    return after


def _without_distances_of(campaign: Campaign, moved: Collection[int]) -> Campaign:
    """Moving an entry drops the distances that name it, or anything that it carries."""
    if not moved or not campaign.distances:
        return campaign
    ids = {*moved, *(item.id for bearer in moved for item in loads(campaign).get(bearer, ()))}
    if records(campaign).keys().isdisjoint(ids):
        return campaign
    return campaign.drop(
        *(d for d in campaign.distances.values() if d.start in ids or d.end in ids)
    )
