"""Running one line: parse it, run its verb, apply what follows, word the reply, and log it."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from msgspec import Struct

from tui import limits
from tui.commands.declare import Game, Verb
from tui.commands.parse import parse
from tui.commands.requests import Request
from tui.commands.signature import Given, Value
from tui.commands.values import ROLL
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign, next_id
from tui.rules.change import Change, Disallowed, Inapplicable
from tui.rules.clock import Noted, RoundsPassed, SceneStarted
from tui.rules.records import Caster, Entry, Group, LogLine
from tui.rules.world import member_ids
from tui.text import count
from tui.views.reply import (
    Reply,
    explained,
    joined,
    objections_explained,
    reply_to,
    told_once,
    without_empty_repeats,
)

_SHORT_LINE = 38  # Members' answers this short run on, as a reply has only a few lines.


class Played(Struct, frozen=True):
    campaign: Campaign
    reply: Reply


def execute(game: Game, line: str, faces: Sequence[int] = ()) -> Played | Request:
    """`faces` stands in for any `roll=` that the line has."""
    # These bring in most of the rules, which the first screen need not wait for.
    from tui.rules.casebook.corrections import Correction
    from tui.rules.consequences import consequences
    from tui.rules.reveals import queue, requeue

    verb, given = parse(line, game.campaign)
    arguments = _with_several_as_groups(verb, given)
    typed = arguments.pop(ROLL.field, ()) if verb.rolls or verb.more else ()
    assert isinstance(typed, tuple)
    game.dice.typed = faces or typed
    with objections_explained(game.campaign):
        groups = _groups(game.campaign, verb, arguments)
        if groups:
            answers, passed = _run_for_members(game, verb, arguments, groups)
        elif isinstance(answer := verb.run(game, **arguments), Change | Reply):
            answers, passed = [answer], []
        else:
            return answer
        change = Change(game.campaign)
        for each in answers:
            change = change.then(each) if isinstance(each, Change) else change
        follows = consequences(game.campaign, game.dice, change)
    campaign = follows.campaign
    replies = [a if isinstance(a, Reply) else reply_to(a.events, campaign) for a in answers]
    reply = _for_group(replies, passed) if groups else replies[0]
    for correction in follows.events_of(Correction):
        from tui.views.rewording import reworded

        follows = follows.then(requeue(campaign, reworded(game.campaign, campaign, correction)))
    follows = follows.then(queue(follows.campaign, game.dice, reply.for_players))
    campaign = follows.campaign
    reply = joined([reply, reply_to(follows.events, campaign), _spare_dice(game)])
    if campaign == game.campaign:
        return Played(game.campaign, reply)
    logged_as = line.strip() + (f" (amended to {faces[0]})" if faces else "")
    return Played(campaign.put(_log_line(game, logged_as, change.then(follows), reply)), reply)


def _with_several_as_groups(verb: Verb, given: Given) -> dict[str, object]:
    """Several names in a row count as one group, which is not stored."""
    arguments = dict(given)
    for param in verb.params:
        if param.value.several and isinstance(entries := given.get(param.field), list):
            group = Group(entries[0].id, entries[0].name, members=member_ids(entries))
            arguments[param.field] = group if entries[1:] else entries[0]
    return arguments


def _groups(campaign: Campaign, verb: Verb, arguments: Given) -> dict[str, list[int]]:
    """For each argument that stands for a group's members, those that fit."""
    return {
        param.field: _members(campaign, group, param.value)
        for param in verb.params
        if isinstance(group := arguments.get(param.field), Group) and Entry not in param.value.kinds
    }


def _members(campaign: Campaign, group: Group, value: Value) -> list[int]:
    fitting = [m for m in group.members if isinstance(campaign.entries[m], value.kinds)]
    present = [m for m in fitting if not campaign.get(m, Caster).away] if value.acts else []
    return present or fitting


def _run_for_members(
    game: Game, verb: Verb, arguments: Given, groups: dict[str, list[int]]
) -> tuple[list[Change | Reply], list[str]]:
    """Each member's answer, and why the verb did not apply to the rest."""
    answers, passed = [], []
    for ids in _combinations(verb, arguments, groups):
        # Entries are looked up afresh, as the runs so far have left them.
        entries = {field: game.campaign.entries[entry] for field, entry in ids.items()}
        try:
            answer = verb.run(game, **{**arguments, **entries})
        except Disallowed as disallowed:
            if not isinstance(disallowed.objection, Inapplicable):
                raise
            passed.append(explained(disallowed.objection, game.campaign))
            continue
        assert isinstance(answer, Change | Reply)
        answers.append(answer)
        game = replace(game, campaign=answer.campaign) if isinstance(answer, Change) else game
    if not answers:
        raise Refusal(passed[0] if passed else "That group has no member to whom this applies.")
    return answers, passed


def _combinations(
    verb: Verb, arguments: Given, groups: dict[str, list[int]]
) -> Iterator[dict[str, int]]:
    runs = prod(map(len, groups.values()))
    limits.within(runs, limits.GROUP_RUNS, "members or pairs in one line")
    named = {field: value.id for field, value in arguments.items() if isinstance(value, Entry)}
    first, apart = verb.params[0].field, [p.field for p in verb.params if p.value.apart]
    for members in product(*groups.values()):
        ids = named | dict(zip(groups, members, strict=True))
        if all(ids.get(field) != ids.get(first) for field in apart):
            yield ids


def _for_group(replies: list[Reply], passed: list[str]) -> Reply:
    reply = joined([*told_once([*without_empty_repeats(replies)]), *map(Reply, passed)])
    if not passed and all(len(each.text) <= _SHORT_LINE for each in replies):
        reply = replace(reply, text=reply.text.replace("\n", " "))
    facts = {"each": [dict(each.facts) for each in replies], **reply.gathered}
    return replace(reply, facts=facts, about=None)


def _spare_dice(game: Game) -> Reply:
    spare = len(game.dice.typed) - len(game.dice.rolled)
    return Reply(f"{count(spare, 'typed die', 'typed dice')} went unused." if spare > 0 else "")


def _log_line(game: Game, line: str, change: Change, reply: Reply) -> LogLine:
    faces = tuple(face for _, face in game.dice.rolled[: limits.LISTED])
    said = reply.text + reply.for_the_log
    record = LogLine(next_id(game.campaign.log), line, said, change.campaign.now.clock, faces)
    match change.events:
        case [Noted(text=text), *_]:
            return replace(record, text=text, note=True)
        case [SceneStarted(number=number, title=title), *_]:
            return replace(record, scene=title or f"Scene {number}")
        case [RoundsPassed(ran_out=[])]:
            return replace(record, quiet=True)
    return record
