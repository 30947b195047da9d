"""The save format: from bytes to a checked campaign, with the fault named if there is one."""

import re
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tui.copying import replace
from tui.errors import DamagedSave, Refusal
from tui.rules.campaign import TABLES, Campaign
from tui.rules.records import State
from tui.store import integrity
from tui.store.journal import Journal

FORMAT = 1
HEADER, JOURNAL = "spellspoor", "journal"
_STATE_LINE = re.compile(rb'\n"state":{\n"1":(?=.)')
RawTables = dict[str, dict[str, Any]]


class _Version(Struct):
    format: int


class _Header(Struct):
    spellspoor: dict[int, _Version] = {}


class _Save(Campaign, frozen=True, kw_only=True, forbid_unknown_fields=True):
    spellspoor: dict[int, _Version]
    journal: Journal = msgspec.field(default_factory=dict)
    stock_table: dict[str, None] = msgspec.field(default_factory=dict, name="_default")


class _OftenEdited(Struct):
    entries: Raw
    spells: Raw = Raw(b"{}")
    distances: Raw = Raw(b"{}")


class _StateOnly(Struct):
    state: dict[int, State]


def decode(data: bytes) -> tuple[Campaign, Journal]:
    if not data or data.isspace():
        raise DamagedSave("it is empty")
    try:
        save = _typed(data)
    except msgspec.DecodeError as error:
        raise DamagedSave(_syntax_fault(data, error)) from None
    except (UnicodeError, RecursionError):
        raise DamagedSave("it is not JSON in UTF-8") from None
    campaign = Campaign(*(_in_order(getattr(save, name)) for name in TABLES))
    try:
        _check_no_key_repeats(data, campaign)
        for name in (*TABLES, JOURNAL):
            integrity.check_ids(name, getattr(save, name))
        integrity.check(campaign)
    except Refusal as fault:
        raise DamagedSave(f"it does not hold together: {str(fault).rstrip('.')}") from None
    # A Raw points into `data`, and would keep all of it alive.
    steps = {key: replace(step, swap=step.swap.copy()) for key, step in save.journal.items()}
    return campaign, _in_order(steps)


def raw_tables(data: bytes) -> RawTables:
    """Each document as its bytes, so that what does not change is never encoded again."""
    return msgspec.json.decode(data, type=dict[str, dict[str, Raw]])


def glance(data: bytes) -> State | None:
    """The clock and scene alone, for lists of saves."""
    try:
        if line := _STATE_LINE.search(data, 0, 200):  # As Spellspoor writes it; else read it all.
            return msgspec.json.decode(data[line.end() : data.find(b"\n", line.end())], type=State)
        return msgspec.json.decode(data, type=_StateOnly).state.get(1)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def _typed(data: bytes) -> _Save:
    try:
        save = msgspec.json.decode(data, type=_Save)
    except msgspec.ValidationError as error:
        try:
            header = msgspec.json.decode(data, type=_Header).spellspoor
        except msgspec.ValidationError:
            header = {}
        _check_version(header.get(1))
        raise DamagedSave(f"it holds a wrong value: {_located(data, error)}") from None
    _check_version(save.spellspoor.get(1))
    return save


def _check_version(version: _Version | None) -> None:
    if version is None or version.format < 1:
        raise DamagedSave("it is not a Spellspoor save")
    if version.format > FORMAT:
        raise DamagedSave(
            f"it is from a newer version of Spellspoor (format {version.format}; "
            f"this one reads {FORMAT}), so upgrade"
        )


def _check_no_key_repeats(data: bytes, campaign: Campaign) -> None:
    """A line copied by hand, with its key left as it was, would silently replace the original."""
    for name, table in msgspec.structs.asdict(msgspec.json.decode(data, type=_OftenEdited)).items():
        if len(re.findall(rb'"id"\s*:', table)) > len(getattr(campaign, name)):
            raise Refusal(f"Two documents of {name} have the same key.")


def _in_order(table: dict[int, Any]) -> dict[int, Any]:
    keys = sorted(table)
    return table if keys == list(table) else {key: table[key] for key in keys}


def _syntax_fault(data: bytes, error: msgspec.DecodeError) -> str:
    if "truncated" in str(error):
        return "it is cut short"
    if not data.lstrip().startswith(b"{"):
        return "it is not a Spellspoor save, nor JSON"
    offset = re.search(r"\(byte (\d+)\)", str(error))
    line = data.count(b"\n", 0, int(offset[1])) + 1 if offset else 1
    return f"it is not valid JSON, at line {line}"


def _located(data: bytes, error: msgspec.ValidationError) -> str:
    """msgspec names the table and the field but not the document, so find that."""
    table = re.search(r"at `\$\.(\w+)\[", str(error))
    kinds = {field.name: field.type for field in msgspec.structs.fields(_Save)}
    if table and table[1] in kinds:
        tables = msgspec.json.decode(data, type=dict[str, Raw])
        for key, document in msgspec.json.decode(tables[table[1]], type=dict[str, Raw]).items():
            try:
                msgspec.json.decode(document, type=kinds[table[1]].__args__[1])
            except msgspec.ValidationError as inner:
                return f"document {key} of {table[1]}: {inner}"
    return str(error)
