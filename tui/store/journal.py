"""Undo and redo. A step holds the documents from its other side, so no dice are replayed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import compress
from operator import ne
from types import GenericAlias
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, astuple, fields

from tui import limits
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign, Changes, next_id, reverse
from tui.rules.dice import Roll
from tui.rules.records import LogLine
from tui.store import integrity
from tui.text import count

FieldNames = dict[str, dict[int, list[str]]]  # By table and id.


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    line: str
    swap: Raw  # The documents as they were before it; once it is undone, as they were after.
    # Which fields it changed, in the documents that are on both sides. Undo touches no others.
    changed: Raw = Raw(b"{}")
    # If it rolled dice, which fields it filled in the entries that it made. Amend keeps the rest.
    filled: dict[int, list[str]] = {}
    dice: tuple[Roll, ...] = ()
    amends: bool = False
    undone: bool = False


Journal = dict[int, Step]
StepChanges = dict[int, Step | None]


class _LogChanges(Struct):
    log: dict[int, LogLine | None] = {}


@cache
def record_kinds() -> dict[str, Any]:
    """The type of each table's records."""
    return {field.name: get_args(field.type)[1] for field in fields(Campaign)}


def recorded(
    journal: Journal,
    old: Campaign,
    changes: Changes,
    line: str,
    dice: Sequence[Roll] = (),
    amends: bool = False,
) -> StepChanges:
    """A new step. It ends any chance to redo, and the oldest steps make room for it."""
    before = reverse(old, changes)
    made = changes.get("entries", {}).items() if dice else ()
    step = Step(
        next_id(journal),
        line,
        _encoded(before),
        _encoded(_fields_changed(before, changes)),
        {key: list(msgspec.to_builtins(entry)) for key, entry in made if key not in old.entries},
        tuple(dice),
        amends,
    )
    outcome: StepChanges = {}
    kept, total = 1, size(step)
    for earlier in reversed(journal.values()):
        if not earlier.undone:
            kept, total = kept + 1, total + size(earlier)
        if earlier.undone or kept > limits.UNDO_STEPS or total > limits.UNDO_BYTES:
            outcome[earlier.id] = None
    return outcome | {step.id: step}


def size(step: Step) -> int:
    """At least this many bytes of the save are the step's."""
    return len(step.swap) + len(step.changed) + len(step.line)


def farthest_first(journal: Journal) -> list[Step]:
    """The order in which steps can be given up without leaving a gap."""
    return [*reversed(_in_reach(journal, back=True)), *reversed(_in_reach(journal, back=False))]


def stepped(
    journal: Journal, campaign: Campaign, back: bool, times: int = 1
) -> tuple[Campaign, list[Step]]:
    """The campaign some steps back or forward, and those steps as they then stand."""
    steps, verb = _in_reach(journal, back), "undo" if back else "redo"
    if not steps:
        raise Refusal(f"There is nothing to {verb}.")
    if times > len(steps):
        raise Refusal(f"You can {verb} only {count(len(steps), 'step')}.")
    taken = []
    with _refusing_misfits():
        for step in steps[:times]:
            changes = _changes_across(campaign, step)
            taken.append(replace(step, swap=_encoded(reverse(campaign, changes)), undone=back))
            campaign = campaign.changed(changes)
        integrity.check(campaign)
    return campaign, taken


def before_last_command(journal: Journal, campaign: Campaign) -> tuple[Campaign, Step]:
    """The campaign before the last command and any amendments of it, and the newest of those."""
    steps = _last_command(journal)
    return stepped(journal, campaign, back=True, times=len(steps))[0], steps[0]


def with_edits_kept(journal: Journal, campaign: Campaign, amended: Campaign) -> Campaign:
    """Amending makes a command's entries anew. Give them what was since written in by hand."""
    steps = _last_command(journal)
    changed = [_field_names(step).get("entries", {}) for step in steps]
    for key, filled in (made for step in steps for made in step.filled.items()):
        entry, again = campaign.entries.get(key), amended.entries.get(key)
        if entry and again and type(entry) is type(again):
            by_command = {*filled, *(name for names in changed for name in names.get(key, ()))}
            by_hand = msgspec.to_builtins(entry).keys() - by_command
            if by_hand:
                amended = amended.put(_with_fields(again, entry, list(by_hand)))
    with _refusing_misfits():
        integrity.check(amended)
    return amended


def steps_back_to(journal: Journal, campaign: Campaign, log_id: int) -> int | None:
    """How many undo steps leave this line as the last of the log. None if no number does."""
    if (wanted := campaign.log.get(log_id)) is None:
        return None
    rest = {key: line for key, line in campaign.log.items() if key >= log_id}
    if len(rest) == 1:
        return 0
    with suppress(msgspec.MsgspecError, UnicodeError):
        for number, step in enumerate(_in_reach(journal, back=True), 1):
            for key, line in msgspec.json.decode(step.swap, type=_LogChanges).log.items():
                if line is None:
                    rest.pop(key, None)
                elif key >= log_id:
                    rest[key] = line
            if rest == {log_id: wanted}:
                return number
    return None


def _in_reach(journal: Journal, back: bool) -> list[Step]:
    """The steps that can be undone, or redone, nearest first."""
    steps = [step for step in journal.values() if step.undone != back]
    return steps[::-1] if back else steps


def _last_command(journal: Journal) -> list[Step]:
    done = _in_reach(journal, back=True)
    for number, step in enumerate(done, 1):
        if not step.amends:
            return done[:number]
    raise Refusal("There is no command to amend.")


def _fields_changed(before: Changes, after: Changes) -> FieldNames:
    names: FieldNames = {}
    for table, records in after.items():
        for key, new in records.items():
            if type(old := before[table][key]) is type(new):
                differing = map(ne, astuple(old), astuple(new))
                names.setdefault(table, {})[key] = list(compress(new.__struct_fields__, differing))
    return names


def _field_names(step: Step) -> FieldNames:
    return msgspec.json.decode(step.changed, type=FieldNames)


def _with_fields(record: Any, source: Any, names: list[str]) -> Any:
    return msgspec.structs.replace(record, **{name: getattr(source, name) for name in names})


def _encoded(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


@cache
def _swap_type() -> Any:
    tables: Any = [
        (name, GenericAlias(dict, (int, kind | None)), {}) for name, kind in record_kinds().items()
    ]
    return msgspec.defstruct("Swap", tables, forbid_unknown_fields=True)


def _changes_across(campaign: Campaign, step: Step) -> Changes:
    tables = asdict(msgspec.json.decode(step.swap, type=_swap_type()))
    changes = {name: records for name, records in tables.items() if records}
    names = _field_names(step)
    for table, records in changes.items():
        present = getattr(campaign, table)
        for key, changed in names.get(table, {}).items():
            here, there = present.get(key), records.get(key)
            if here is None and key in records:
                records[key] = None  # It was deleted by hand, and stays so.
            elif there and type(here) is type(there):
                known = [name for name in changed if name in there.__struct_fields__]
                records[key] = _with_fields(here, there, known)
        integrity.check_ids(table, {key: record for key, record in records.items() if record})
    return changes


@contextmanager
def _refusing_misfits() -> Iterator[None]:
    try:
        yield
    except (Refusal, msgspec.MsgspecError, UnicodeError) as fault:
        raise Refusal(f"An edit to the save file stands in the way of that: {fault}") from None
