"""Where signatures come from: the size die, regions, traces, masters and chases."""

from tui.commands.declare import LEDGER, Args, Key, Value, flag, option, verb, word
from tui.commands.editing import is_new, maker, only_one
from tui.commands.hands import BACK, CHASE, LEVEL, TRACE_SIG, signed
from tui.commands.names import CASTER, HAND, PLACE
from tui.commands.turn import Reply, Turn
from tui.commands.values import AMOUNT, DIE, ROLL, SPELL, clearable
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.ledger.chase import chase_window, faces_left
from tui.rules.ledger.lineage import Lineage, lineage, written
from tui.rules.ledger.signatures import HOME, contacts
from tui.rules.records import Ability, Caster, Region, Trace
from tui.rules.world import by_name
from tui.text import count, fold, quoted
from tui.units import read_lineage


def _note_contacts(turn: Turn, campaign: Campaign, about: str = "") -> None:
    for one, other, low, high in contacts(campaign, about)[:5]:
        turn.remarks.append(f"Possible contact, now or past: {one} and {other} share {low}-{high}.")


@verb(
    "size",
    LEDGER,
    "Set the die that signatures are rolled on. Those already rolled stay.",
    word("die", DIE, optional=True),
    example="size d60",
)
def _size(turn: Turn, args: Args) -> Reply:
    turn.set_state(die=args.get("die", turn.campaign.now.die))
    _note_contacts(turn, turn.campaign, HOME)
    return Reply(f"The size die is d{turn.campaign.now.die}.", {"die": turn.campaign.now.die})


@maker(
    "region",
    Region,
    LEDGER,
    "Make a region, whose places roll signatures with an offset.",
    option("offset", AMOUNT, "Added to every roll."),
    option("die", clearable(DIE), "Its own die; the campaign's if not given."),
    example="region north offset=30",
)
def _region(turn: Turn, region: Region, args: Args) -> Region:
    _note_contacts(turn, turn.campaign.put(region), region.name)
    return region


@maker(
    "trace",
    Trace,
    LEDGER,
    "Record a trace of magic: ownerless, planted or ancient.",
    option("by", clearable(CASTER), "Whose it is. It then shows their signature."),
    option("at", PLACE, "Where it was left; with the party if not given."),
    TRACE_SIG,
    LEVEL,
    BACK,
    CHASE,
    option("ability", SPELL, "The spell that left it.", field="spell"),
    ROLL,
    example="trace murder at=docks",
)
def _trace(turn: Turn, trace: Trace, args: Args) -> Trace:
    only_one(args, by="by=", lineage="sig=", quarry="chase=")
    if is_new(turn, trace):
        trace = replace(trace, left=turn.campaign.now.clock)
        return signed(turn, trace, args, needs_one=not trace.by)
    old = turn.campaign.get(trace.id, Trace)
    if trace.by and args.keys() & {"lineage", "quarry"}:
        raise Refusal(
            f"{trace.name} shows {turn.campaign.name(trace.by)}'s signature. "
            "Change theirs, or add by=none."
        )
    if old.by and not trace.by and "lineage" not in args:
        trace = replace(trace, lineage=lineage(turn.campaign, old))
    trace = signed(turn, trace, args, needs_one=False)
    if (trace.by, trace.at) != (old.by, old.at):
        trace = replace(trace, cast=False)
    return (
        trace
        if trace.lineage[:1] == old.lineage[:1] or not old.lineage
        else replace(trace, not_by=())
    )


def _master(text: str, campaign: Campaign) -> Caster | Lineage:
    if text[:1].isdigit() and fold(text) not in by_name(campaign):
        return read_lineage(text)
    master: Caster = CASTER.read(text, campaign)
    return master


@verb(
    "master",
    LEDGER,
    "Give one ability its own master: a caster, a number, or none.",
    word("caster", CASTER),
    word("master", Value("NAME|NUMBER", _master, CASTER.choices, clearable=True)),
    option("ability", SPELL, "The spell that this master taught.", optional=False),
    example="master Koli Orm ability=Sharpen",
)
def _ability_master(turn: Turn, args: Args) -> Reply:
    caster, master, spell = args["caster"], args["master"], args["ability"]
    abilities = [ability for ability in caster.abilities if fold(ability.spell) != fold(spell)]
    if isinstance(master, Caster):
        if master.id == caster.id:
            raise Refusal(f"That is a cycle: {caster.name} would be their own master.")
        if not master.lineage:
            raise Refusal(f"{master.name} has no signature, so cannot be a master.")
        abilities.append(Ability(spell, master.id))
    elif master:
        abilities.append(Ability(spell, None, master))
    turn.put(caster := replace(caster, abilities=tuple(abilities)))
    numbers = lineage(turn.campaign, caster, spell)
    text = f"{caster.name}'s lineage for {spell} is {written(numbers)}."
    return Reply(text, {"name": caster.name, "lineage": list(numbers)})


@verb(
    "chase",
    LEDGER,
    "Chase a quarry. Each step closer narrows the signatures made with chase=NAME.",
    word("name", HAND),
    flag("step", "One step either way, or the end.", {"closer": 1, "farther": -1, "stop": None}),
    example="chase murder closer",
    keys=[Key("h", "chase {hand} closer|", "chase", "Ledger")],
)
def _chase(turn: Turn, args: Args) -> Reply:
    quarry, step = args["name"], args.get("step", 0)
    steps = None if step is None else (quarry.chase or 0) + step
    if steps is not None and steps < 0:
        raise Refusal(f"The chase of {quarry.name} is as wide as the die already.")
    if steps and step > 0 and faces_left(turn.campaign, quarry, steps) < 1:
        raise Refusal(f"No face would be left: the party is as close to {quarry.name} as can be.")
    turn.put(quarry := replace(quarry, chase=steps))
    window = chase_window(turn.campaign, quarry)
    facts = {"range": [window.lowest, window.highest]}
    if steps is None:
        return Reply(f"The chase of {quarry.name} is over.", facts)
    return Reply(
        f"Chasing {quarry.name}, {count(steps, 'step')} closer: suspects roll "
        f"1d{window.faces}+{window.offset}, {window.lowest} to {window.highest}.\n"
        f"To meet one: add NAME SKILL chase={quoted(quarry.name)}",
        facts,
    )
