"""The game clock: rounds, waits and scenes."""

from tui import limits, units
from tui.commands.declare import MAGIC, Args, Key, verb, word
from tui.commands.turn import Reply, Turn
from tui.commands.values import REST, TIME, whole
from tui.commands.verbs.spells import remove_spells
from tui.rules.detection.due import now_senses
from tui.rules.rulings import round_number, rulings
from tui.text import listed

_LONG_WAIT = 600  # Seconds. After more than this nobody is counting rounds.


def _pass(turn: Turn, seconds: int) -> str:
    campaign, clock = turn.campaign, turn.campaign.now.clock + seconds
    limits.within(clock // units.YEAR, limits.YEARS, "years on the clock")
    turn.set_state(clock=clock)
    ended = [s for s in campaign.spells.values() if s.ends is not None and s.ends <= clock]
    remove_spells(turn, ended)
    names = listed(f"{campaign.name(spell.caster)}'s {spell.name}" for spell in ended)
    return f" Ran out: {names}." if ended else ""


@verb(
    "next",
    MAGIC,
    "Go on one round, or N.",
    word("n", whole(1, limits.NUMBER), optional=True),
    example="next 3",
    keys=[Key("n", "next", "next")],
)
def _next(turn: Turn, args: Args) -> Reply:
    ended = _pass(turn, args.get("n", 1) * rulings(turn.campaign).round)
    number = round_number(turn.campaign)
    return Reply(f"Round {number}.{ended}", {"round": number, "clock": turn.campaign.now.clock})


@verb(
    "wait",
    MAGIC,
    "Let time pass, in r, s, min, h, d, w, y or c.",
    word("time", TIME),
    example="wait 2h",
    keys=[Key("w", "wait |", "wait")],
)
def _wait(turn: Turn, args: Args) -> Reply:
    seconds = args["time"].seconds
    ended, clock = _pass(turn, seconds), turn.campaign.now.clock
    if seconds > _LONG_WAIT:
        turn.set_state(rounds_from=clock)
    text = f"After {units.spoken_time(seconds)} it is {units.moment(clock)}.{ended}"
    if seconds > _LONG_WAIT and any(
        now_senses(turn.campaign, p) for p in turn.campaign.pairs.values()
    ):
        turn.remarks.append("Those who sense someone still do. `scene` starts afresh.")
    return Reply(text, {"round": round_number(turn.campaign), "clock": clock})


@verb(
    "scene",
    MAGIC,
    "Start a new scene: forget rolls, skips and who senses whom.",
    word("title", REST, optional=True),
    example="scene The ruin at dawn",
    keys=[Key("S", "scene |", "scene")],
)
def _scene(turn: Turn, args: Args) -> Reply:
    now, title = turn.campaign.now, args.get("title", "")
    number = now.scene_number + 1
    turn.set_state(scene=title, scene_number=number, scene_tick=turn.tick(), rounds_from=now.clock)
    return Reply(f"Scene {number}{': ' if title else ''}{title}. First looks are due again.")
