"""Verbs for any entry: set, show, list and remove."""

from collections.abc import Sequence

from tui.commands.declare import WORLD, Args, Key, Param, verb, word
from tui.commands.editing import EDITORS, edit, shown
from tui.commands.names import ENTRY, named
from tui.commands.turn import Reply, Turn
from tui.commands.values import one_of
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Trace
from tui.rules.removal import without
from tui.rules.world import every
from tui.text import count, listed
from tui.views import entries as words
from tui.views.facts import facts
from tui.views.matches import matches
from tui.views.spell_words import spell_facts, spell_summary

_KINDS: dict[str, type[Entry]] = {
    f"{kind.__name__.lower()}s": kind
    for kind in (Caster, Item, Source, Trace, Place, Region, Group)
}
_GROUPS_OWN = {"entry", "name", "notes"}


def _settable(campaign: Campaign, args: Args) -> Sequence[Param]:
    if not (entry := args.get("entry")):
        return ()
    members = entry.members if isinstance(entry, Group) else ()
    kinds = [type(campaign.entries[member]) for member in members] or [type(entry)]
    first, *others = (EDITORS[kind].params for kind in dict.fromkeys(kinds))
    shared = [{param.name for param in params} for params in others]
    return [param for param in first if all(param.name in names for names in shared)]


@verb(
    "set",
    WORLD,
    "Change an entry, with any option or flag of the verb that made it. `none` clears a value.",
    word("entry", ENTRY),
    more=_settable,
    example="set Rake runes=2",
)
def _set(turn: Turn, args: Args) -> Reply:
    entry = args["entry"]
    if len(args) == 1:
        options = " ".join(param.usage for param in _settable(turn.campaign, args))
        raise Refusal(f"Say what to change in {entry.name}: {options}")
    if isinstance(entry, Group) and (theirs := {k: args[k] for k in args.keys() - _GROUPS_OWN}):
        for member in entry.members:
            edit(turn, turn.campaign.entries[member], theirs)
        turn.remarks.append(f"Changed {count(len(entry.members), 'member')}.")
    edit(turn, entry, args)
    return shown(turn, entry.id)


@verb(
    "show",
    WORLD,
    "All about one entry, with its matches in the ledger.",
    word("entry", ENTRY),
    effect="asks",
    example="show Koli",
    keys=[Key("enter", "show {name}", "show", "Ledger")],
)
def _show(turn: Turn, args: Args) -> Reply:
    campaign, entry = turn.campaign, args["entry"]
    lines = [words.summary(campaign, entry), *words.particulars(campaign, entry)]
    text = "\n".join(lines + matches(campaign, entry))
    return Reply(text, facts(campaign, entry), about=entry.id)


@verb(
    "list",
    WORLD,
    "List casters (the default), spells, items, sources, traces, places, regions, groups, "
    "distances, reveals, those waiting, or checkpoints.",
    word(
        "kind",
        one_of(*_KINDS, "spells", "distances", "reveals", "waiting", "checkpoints"),
        optional=True,
    ),
    effect="asks",
    example="list spells",
    keys=[Key("P", "list waiting", "review")],
)
def _list(turn: Turn, args: Args) -> Reply:
    campaign, kind = turn.campaign, args.get("kind", "casters")
    rows: list[tuple[str, Args]]
    match kind:
        case "spells":
            running = campaign.spells.values()
            rows = [(spell_summary(campaign, s), spell_facts(campaign, s)) for s in running]
        case "distances":
            rows = [(text, {"text": text}) for text in words.distance_lines(campaign)]
        case "reveals" | "waiting":
            rows = [
                (
                    f"{r.id} {'shown' if r.published else 'waiting'}: {r.text}",
                    {"id": r.id, "text": r.text, "published": bool(r.published)},
                )
                for r in campaign.reveals.values()
                if kind == "reveals" or not r.published
            ]
        case "checkpoints":
            rows = [(row["text"], row) for row in turn.desk.checkpoint_facts()]
        case _:
            entries = every(campaign, _KINDS[kind])
            rows = [(words.summary(campaign, e), facts(campaign, e)) for e in entries]
    text = "\n".join(line for line, _ in rows) or f"There is nothing to list under {kind}."
    return Reply(text, {"rows": [row for _, row in rows]})


@verb(
    "remove",
    WORLD,
    "Take an entry out, by its whole name. Its traces and marks stay.",
    word("entry", named("entry", Entry, whole=True)),
    example="remove Thug",
    keys=[Key("x", "remove {name}|", "remove", "Roster Ledger")],
)
def _remove(turn: Turn, args: Args) -> Reply:
    before, entry = turn.campaign, args["entry"]
    turn.campaign = without(before, entry)
    turn.may_roll_masters = False  # Twins who lose their master become a question instead.
    ended = [s.name for s in before.spells.values() if s.id not in turn.campaign.spells]
    return Reply(f"Removed {entry.name}." + (f" That ends {listed(ended)}." if ended else ""))
