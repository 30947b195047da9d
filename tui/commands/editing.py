"""Making and changing entries. The verb that makes a kind also gives `set` and the form."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from tui.commands.declare import Args, Param, option, verb, word
from tui.commands.labels import relabelled
from tui.commands.names import NEW_NAME, require_free
from tui.commands.settle import settle
from tui.commands.turn import Reply, Turn
from tui.commands.values import ROLL, TEXT
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.bounds import check_nesting
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import without_distances_of
from tui.rules.ledger.ties import indistinguishable, questions_about
from tui.rules.records import (
    Caster,
    CasterOrTrace,
    Entry,
    Item,
    Place,
    Signed,
    Source,
    Thing,
    Trace,
)
from tui.rules.world import by_name, default_place, every
from tui.text import fold, listed, numbered, quoted
from tui.views.entries import summary
from tui.views.facts import facts
from tui.views.matches import sharing
from tui.views.queue import tie_question

Finish = Callable[[Turn, Any, Args], Entry]

NOTES = option("notes", TEXT, "Anything that the GM wants to remember.")
CALLED = option("called", TEXT, "The name under which the players may hear of it.")
RENAME = option("name", NEW_NAME, "A new name.")
_LINKS = ("parent", "holder", "master", "by")


class Editor(Struct, frozen=True):
    params: Sequence[Param]
    finish: Finish  # Applies whatever is more than storing a field.


EDITORS: dict[type[Entry], Editor] = {}


def maker(
    name: str, kind: type[Entry], topic: str, about: str, *params: Param, **traits: Any
) -> Callable[[Finish], Finish]:
    """Declare the verb that makes a kind of entry."""
    params = (*params, *([CALLED] if issubclass(kind, Signed | Item) else []), NOTES)

    def register(finish: Finish) -> Finish:
        options = [replace(p, role="option") if p.role == "word" else p for p in params]
        EDITORS[kind] = Editor([RENAME, *options], finish)

        @verb(name, topic, about, word("name", NEW_NAME), *params, **traits)
        def make(turn: Turn, args: Args) -> Reply:
            require_free(turn.campaign, args["name"])
            entry = kind(turn.new_id(), args["name"])
            if isinstance(entry, Thing | Trace):
                entry = replace(entry, at=default_place(turn.campaign))
            edit(turn, entry, args)
            return shown(turn, entry.id)

        return finish

    return register


def edit(turn: Turn, old: Entry, args: Args) -> None:
    if "name" in args:
        require_free(turn.campaign, args["name"], old.id)
    stored: Args = {
        field: value.id if isinstance(value, Entry) else value
        for field, value in args.items()
        if field in old.__struct_fields__
    }
    entry = EDITORS[type(old)].finish(turn, replace(old, **stored), args)
    turn.put(entry)
    if any(getattr(entry, link, None) not in (None, getattr(old, link, None)) for link in _LINKS):
        check_nesting(turn.campaign)
    if (
        old.id in turn.before.entries
        and isinstance(entry, Thing)
        and {"at", "holder", "whole"} & {*args}
    ):
        turn.put(replace(entry, away=args.get("away", False)))
        turn.campaign = without_distances_of(turn.campaign, [entry.id])
    if entry.called and (stand_in := old.called or old.lettered) not in ("", entry.called):
        turn.put(*relabelled(turn.campaign, stand_in, entry.called))
    if entry.name != old.name and isinstance(entry, Caster | Place):
        _rename_traces(turn, old, entry)


def is_new(turn: Turn, entry: Entry) -> bool:
    return entry.id not in turn.campaign.entries


def trace_name(campaign: Campaign, caster: int | None, place: int | None) -> str:
    return numbered(f"{campaign.name(caster)}@{campaign.name(place)}", by_name(campaign))


def _rename_traces(turn: Turn, old: Entry, new: Entry) -> None:
    was = turn.campaign.put(old)
    for trace in every(turn.campaign, Trace):
        if trace.cast and new.id in (trace.by, trace.at):
            stem = f"{was.name(trace.by)}@{was.name(trace.at)}"
            if trace.name.startswith(stem) and fold(old.name) != fold(new.name):
                turn.put(replace(trace, name=trace_name(turn.campaign, trace.by, trace.at)))


def shown(turn: Turn, entry_id: int) -> Reply:
    """The reply of a verb that made or changed an entry, once its ties are settled."""
    settle(turn)
    campaign = turn.campaign
    entry = campaign.entries[entry_id]
    lines = [summary(campaign, entry)]
    old = turn.before.entries.get(entry_id)
    if isinstance(entry, Signed) and _line_of(old) != _line_of(entry):
        lines += _coincidences(campaign, entry)
    return Reply("\n".join(lines), facts(campaign, entry), about=entry_id)


def _line_of(entry: Entry | None) -> list[object]:
    return [getattr(entry, field, None) for field in ("lineage", "master", "by")]


def _coincidences(campaign: Campaign, entry: Signed) -> list[str]:
    lines = []
    casters = sharing(campaign, entry, Caster)
    twins = [
        c for c in casters if isinstance(entry, Caster) and indistinguishable(campaign, entry, c)
    ]
    if twins:
        lines.append(f"Indistinguishable from {listed(twin.name for twin in twins)}.")
    if linked := casters if isinstance(entry, Source) else sharing(campaign, entry, Source):
        lines.append(f"A possible link: {listed(e.name for e in linked)} has the same number.")
    if isinstance(entry, CasterOrTrace) and (open_ties := questions_about(campaign, entry)):
        one, other = open_ties[0]
        more = f" ({len(open_ties) - 1} more such ties)" if len(open_ties) > 1 else ""
        answer = f"resolve {quoted(one.name)} {quoted(other.name)} same|chance|masters"
        lines.append(f"{tie_question(campaign, one, other)}{more}: {answer}")
    return lines


def settings(campaign: Campaign, entry: Entry) -> list[tuple[Param, str]]:
    """Each thing that `set` can change, with its present value as it would be typed."""
    found = []
    for param in EDITORS[type(entry)].params:
        value = getattr(entry, param.field, None)
        if param.role == "flag":
            text = next((spelling for spelling, v in param.words.items() if v == value), "")
        else:
            text = "" if value is None else param.value.write(value, campaign)
        if param is not ROLL:
            found.append((param, text))
    return found


def only_one(args: Args, **labels: str) -> None:
    if len(given := [label for field, label in labels.items() if args.get(field)]) > 1:
        raise Refusal(f"Give {listed(given, 'or')}, not both.")
