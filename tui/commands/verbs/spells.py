"""Casting and ending spells, and the powers of items."""

from contextlib import suppress

from tui.commands.declare import MAGIC, Args, Key, flag, option, verb, word
from tui.commands.editing import shown, trace_name
from tui.commands.names import CASTERS, ITEMS, THINGS
from tui.commands.settle import lift
from tui.commands.turn import Reply, Turn
from tui.commands.values import RANK, SPELL, TIME, WORD, whole
from tui.copying import replace
from tui.errors import Inapplicable, Refusal
from tui.rules.campaign import Campaign, next_id
from tui.rules.detection.due import lost_with
from tui.rules.detection.locks import locks_broken_by
from tui.rules.detection.magic import masks_in_play
from tui.rules.records import Caster, KnownSpell, Power, Spell, Thing, Trace
from tui.rules.world import every, is_magician
from tui.text import did_you_mean, fold, listed, quoted
from tui.views.spell_words import spell_facts, spell_summary
from tui.views.spells import spell_word
from tui.views.working import arrow

_LASTS = replace(TIME, label="10r|15min|instant", choices=lambda *_: ["instant"])


@verb(
    "cast",
    MAGIC,
    "Cast a spell. The same caster, spell and subject again replaces it.",
    word("caster", CASTERS),
    word("spell", SPELL),
    word("rank", RANK, "The rank of the whole casting."),
    option("on", THINGS, "Its subject; the caster if not given."),
    option("for", _LASTS, "How long it runs; until ended if not given."),
    flag("failed", "An attempt that failed. It can still lift a lock."),
    option("effect", whole(0), "A mask's screening rank, where that is lower."),
    option("element", WORD, "What a good check tells of its element."),
    example="cast Koli Sharpen 5 for=15min",
    keys=[
        Key("c", "cast {caster} {spell} |{as_before}", "recast", "Spells"),
        Key("c", "cast {caster} |", "cast", "Roster Ledger"),
        Key("c", "cast |", "cast"),
    ],
    preview="chances",
)
def _cast(turn: Turn, args: Args) -> Reply:
    caster, name, rank, lasts = args["caster"], args["spell"], args["rank"], args.get("for")
    if not is_magician(caster):
        raise Refusal(f"{caster.name} has no magic art. First: set {quoted(caster.name)} art=WORD")
    if args.get("effect", 0) > rank:
        raise Refusal(f"effect={args['effect']} is more than the whole casting's rank, {rank}.")
    tick, now, subject = turn.tick(), turn.campaign.now.clock, args.get("on") or caster
    if fold(name) not in masks_in_play(turn.campaign):
        for pair in locks_broken_by(turn.campaign, caster, rank):
            lift(turn, pair)
    others = (known for known in caster.spells if fold(known.name) != fold(name))
    caster = replace(caster, spells=(*others, KnownSpell(name, lasts.typed if lasts else "")))
    if args.get("failed"):
        turn.put(caster)
        return Reply(f"{caster.name}'s {name} {rank} fails.")
    same = _running(turn.campaign, caster, name, subject)
    spell = Spell(
        same[0].id if same else next_id(turn.campaign.spells),
        caster.id,
        subject.id,
        name,
        rank,
        cast_at=now,
        ends=now + lasts.seconds if lasts else None,
        tick=tick,
        effect=args.get("effect"),
        element=args.get("element", ""),
    )
    trace = _trace_of(turn, caster, spell)
    turn.put(caster, spell, trace)
    return Reply(spell_summary(turn.campaign, spell), spell_facts(turn.campaign, spell))


def _running(campaign: Campaign, caster: Caster, name: str, on: Thing | None) -> list[Spell]:
    return [
        spell
        for spell in campaign.spells.values()
        if spell.caster == caster.id and fold(spell.name) == fold(name)
        if not on or spell.on == on.id
    ]


def _trace_of(turn: Turn, caster: Caster, spell: Spell) -> Trace:
    campaign = turn.campaign
    theirs = (t for t in every(campaign, Trace) if t.by == caster.id and t.cast)
    if not (trace := next((t for t in theirs if t.at == caster.at), None)):
        name = trace_name(campaign, caster.id, caster.at)
        trace = Trace(turn.new_id(), name, at=caster.at, by=caster.id, cast=True)
    present = (c.id for c in every(campaign, Caster) if c.at == caster.at and not c.away)
    return replace(
        trace,
        left=spell.cast_at,
        spell=spell.name,
        subjects=tuple(dict.fromkeys((*trace.subjects, spell.on))),
        witnesses=tuple(dict.fromkeys((*trace.witnesses, *present))),
    )


def remove_spells(turn: Turn, ended: list[Spell]) -> None:
    """Drop them, and name any checks that go with them."""
    turn.drop(*ended)
    with suppress(Refusal):  # With too many pairs to prompt for, nothing was due.
        if ended and (lost := lost_with(turn.before, turn.campaign, ended)):
            pairs = listed(f"{arrow(due.observer, due.target)} {due.odds.chance}%" for due in lost)
            turn.remarks.append(f"Still due when it went (undo to roll): {pairs}.")


def _own_spells(campaign: Campaign, args: Args) -> list[str]:
    theirs = (spell for spell in campaign.spells.values() if spell.caster == args["caster"].id)
    return list(dict.fromkeys(spell_word(campaign, spell.name) for spell in theirs))


@verb(
    "end",
    MAGIC,
    "End a running spell.",
    word("caster", CASTERS),
    word("spell", replace(WORD, choices=_own_spells)),
    option("on", THINGS, "Which one, if they have it running on several subjects."),
    example="end Koli Sharpen",
    keys=[Key("x", "end {caster} {spell} on={subject}", "end", "Spells")],
)
def _end(turn: Turn, args: Args) -> Reply:
    campaign, caster, name, on = turn.campaign, args["caster"], args["spell"], args.get("on")
    found = _running(campaign, caster, name, on)
    if len(found) > 1:
        choices = listed((f"on={quoted(campaign.name(spell.on))}" for spell in found), "or")
        raise Refusal(f"{caster.name} has {found[0].name} on more than one. Add {choices}.")
    if not found:
        running = _own_spells(campaign, args)
        where = f" on {on.name}" if on else ""
        raise Inapplicable(
            f"{caster.name} has no {name} running{where}. Running: {listed(running) or 'nothing'}."
        )
    remove_spells(turn, found)
    return Reply(f"{caster.name}'s {found[0].name} on {campaign.name(found[0].on)} has ended.")


@verb(
    "power",
    MAGIC,
    "Give an item a power, or switch one.",
    word("item", ITEMS),
    word("spell", SPELL),
    word("rank", RANK, "Needed only the first time.", optional=True),
    flag(
        "state",
        "Off if not given. `gone` takes the power away.",
        {state: state for state in ("on", "off", "permanent", "gone")},
    ),
    example="power stave Frost 5 on",
)
def _power(turn: Turn, args: Args) -> Reply:
    item, key, state = args["item"], fold(args["spell"]), args.get("state", "off")
    powers = {fold(power.name): power for power in item.powers}
    old = powers.get(key)
    if not old and (state == "gone" or "rank" not in args):
        hint = did_you_mean(key, (p.name for p in item.powers)) or " A new one needs its RANK."
        raise Refusal(f"{item.name} has no power {args['spell']}.{hint}")
    rank = args.get("rank") or powers[key].rank
    if state == "gone":
        del powers[key]
    elif not old or (old.rank, old.state) != (rank, state):
        powers[key] = Power(old.name if old else args["spell"], rank, state, turn.tick())
    turn.put(replace(item, powers=tuple(powers.values())))
    return shown(turn, item.id)
