"""Who is in the game: casters and groups."""

from tui.commands.declare import WORLD, Args, Key, Value, flag, option, verb, word
from tui.commands.editing import EDITORS, NOTES, RENAME, Editor, is_new, maker, shown
from tui.commands.hands import BACK, CHASE, LEVEL, SIG, signed
from tui.commands.names import CASTER, NEW_NAME, PLACE, THINGS, clean_name, require_free
from tui.commands.turn import Reply, Turn
from tui.commands.values import AMOUNT, ROLL, SKILL, clearable, whole
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.arts import COMMON_ARTS, art_named, is_slip_for_sorcery
from tui.rules.campaign import Campaign
from tui.rules.records import DEFAULT_SKILL, Caster, Group
from tui.rules.world import by_name, is_magician
from tui.text import fold, quoted


def _guard_art(text: str, _: Campaign) -> None:
    if is_slip_for_sorcery(text):
        keep = quoted(text, always=True)
        raise Refusal(f"Did you mean art=sorcery? To name another art, use quotes: art={keep}")


_ART = Value(
    "WORD", lambda text, _: art_named(clean_name(text)), lambda *_: COMMON_ARTS, unquoted=_guard_art
)
AWAY = flag("away", "Off stage: neither senses nor is sensed.", {"away": True, "present": False})


@maker(
    "add",
    Caster,
    WORLD,
    "Put a sorcerer, another magician or a bystander on the roster.",
    word("skill", SKILL, f"Their magical skill; {DEFAULT_SKILL} if not given.", optional=True),
    flag("pc", "A player character, or not.", {"pc": True, "npc": False}),
    option("runes", whole(0), "Runes mastered."),
    option("art", _ART, "sorcery, any other art, or none for a bystander."),
    LEVEL,
    option("at", PLACE, "Where they are; with the party if not given."),
    AWAY,
    SIG,
    option("strength", clearable(AMOUNT), "The strength of their signature."),
    option("master", clearable(CASTER), "Their master on the roster, as a live link."),
    BACK,
    CHASE,
    ROLL,
    example="add Koli 64 pc runes=1",
    keys=[Key("a", "add |", "add")],
)
def _caster(turn: Turn, caster: Caster, args: Args) -> Caster:
    if (master := args.get("master")) and not master.lineage:
        raise Refusal(f"{master.name} has no signature, so cannot be a master.")
    was_magician = not is_new(turn, caster) and is_magician(turn.campaign.entries[caster.id])
    if is_magician(caster) and not was_magician and "skill" not in args:
        caster = replace(caster, skill=caster.skill or DEFAULT_SKILL)
    return signed(turn, caster, args, needs_one=is_magician(caster) and not was_magician)


@verb(
    "group",
    WORLD,
    "Name a group, which then stands for its members. Giving it again sets them anew.",
    word("name", NEW_NAME),
    word("member", THINGS, many=True),
    example="group party Koli Sefa",
)
def _group(turn: Turn, args: Args) -> Reply:
    group = by_name(turn.campaign).get(fold(args["name"]))
    if not isinstance(group, Group):
        require_free(turn.campaign, args["name"])
        group = Group(turn.new_id(), args["name"])
    members = [m for e in args["member"] for m in (e.members if isinstance(e, Group) else [e.id])]
    turn.put(replace(group, members=tuple(dict.fromkeys(members))))
    return shown(turn, group.id)


EDITORS[Group] = Editor([RENAME, NOTES], lambda _, group, __: group)
