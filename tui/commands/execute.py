"""Running one line: parse it, run it for each member of any group, settle, and log it."""

from collections.abc import Sequence
from itertools import product
from math import prod

from tui import limits
from tui.commands.declare import Args, Verb
from tui.commands.parse import parse
from tui.commands.settle import settle
from tui.commands.turn import Reply, Turn
from tui.copying import replace
from tui.errors import Inapplicable, Refusal
from tui.rules.campaign import next_id
from tui.rules.records import Entry, Group, LogLine
from tui.text import count


def execute(turn: Turn, line: str, faces: Sequence[int] = ()) -> Reply:
    """`faces` stands in for any `roll=` that the line has."""
    verb, args = parse(line, turn.campaign)
    turn.dice.typed = faces or args.get("roll", ())
    reply = _run(turn, verb, args)
    if verb.effect != "changes":
        return reply
    settle(turn)
    if (spare := len(turn.dice.typed) - len(turn.dice.rolled)) > 0:
        turn.remarks.append(f"{count(spare, 'typed die', 'typed dice')} went unused.")
    reply = replace(reply, text="\n".join(filter(None, [reply.text, *turn.remarks])))
    if turn.campaign != turn.before:
        _log(turn, verb, line.strip() + (f" (amended to {faces[0]})" if faces else ""), reply)
    else:
        turn.campaign = turn.before
    return reply


def _log(turn: Turn, verb: Verb, line: str, reply: Reply) -> None:
    now = turn.campaign.now
    scene = now.scene_number != turn.before.now.scene_number
    turn.put(
        LogLine(
            next_id(turn.campaign.log),
            line,
            reply.text,
            now.clock,
            tuple(face for _, face in turn.dice.rolled),
            scene=(now.scene or f"Scene {now.scene_number}") * scene,
            note=verb.name == "note",
        )
    )


def _run(turn: Turn, verb: Verb, args: Args) -> Reply:
    groups = {
        param.field: _members(turn, args[param.field], param.value.kinds)
        for param in verb.params
        if isinstance(args.get(param.field), Group) and Entry not in param.value.kinds
    }
    if not groups:
        return verb.run(turn, args)
    limits.within(
        prod(map(len, groups.values())), limits.GROUP_RUNS, "members or pairs in one line"
    )
    named = {field: value.id for field, value in args.items() if isinstance(value, Entry)}
    replies, passed = [], []
    for members in product(*groups.values()):
        # Entries are looked up afresh, as the runs so far have left them.
        ids = named | dict(zip(groups, members, strict=True))
        each = args | {field: turn.campaign.entries[entry] for field, entry in ids.items()}
        if "observer" in each and each["observer"] is each.get("target"):
            continue
        try:
            replies.append(verb.run(turn, each))
        except Inapplicable as reason:
            passed.append(str(reason))
    if not replies:
        raise Refusal(passed[0] if passed else "That group has no member to whom this applies.")
    facts: Args = {"each": [reply.facts for reply in replies]}
    if verb.name == "check":
        facts["checks"] = [c for r in replies for c in r.facts.get("checks", [r.facts])]
    return Reply(
        "\n".join(dict.fromkeys([reply.text for reply in replies] + passed)),
        facts,
        " ".join(reply.aloud for reply in replies if reply.aloud),
    )


def _members(turn: Turn, group: Group, kinds: tuple[type, ...]) -> list[int]:
    entries = turn.campaign.entries
    return [m for m in group.members if isinstance(entries[m], kinds)]
