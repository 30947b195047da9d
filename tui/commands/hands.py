"""The options that give a caster or a trace its signature and its age."""

from typing import TypeVar

from tui.commands.declare import Args, option
from tui.commands.editing import only_one
from tui.commands.names import HAND
from tui.commands.turn import Turn
from tui.commands.values import GENERATIONS_BACK, LINEAGE, ROLL_IT, clearable, or_word, whole
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.ledger.chase import chase_window
from tui.rules.ledger.lineage import retyped
from tui.rules.ledger.signatures import window_at
from tui.rules.records import Caster, Trace
from tui.rules.rulings import rulings

H = TypeVar("H", Caster, Trace)

_SIG_HELP = "The signature, with any masters after it; rolled if not given."
SIG = option("sig", or_word(LINEAGE, roll=ROLL_IT), _SIG_HELP, field="lineage")
TRACE_SIG = replace(
    SIG, value=or_word(LINEAGE, roll=ROLL_IT, **{"?": ()}), help=f"{_SIG_HELP} ? leaves it open."
)
LEVEL = option("level", clearable(whole(1)), "For identifying; none follows skill or owner.")
BACK = option("back", GENERATIONS_BACK, "How many generations ago.")
CHASE = option("chase", HAND, "Roll the signature in this quarry's window.", field="quarry")


def signed(turn: Turn, hand: H, args: Args, needs_one: bool) -> H:
    """With `needs_one`, a hand that has no signature and is given none has it rolled."""
    campaign, typed, quarry = turn.campaign, args.get("lineage"), args.get("quarry")
    kept = getattr(campaign.entries.get(hand.id), "lineage", ())
    if typed != ROLL_IT:
        only_one(args, lineage="sig=", quarry="chase=")
    if typed == ROLL_IT or quarry or (typed is None and not kept and needs_one):
        window = chase_window(campaign, quarry) if quarry else window_at(campaign, hand.at)
        typed = (window.roll(turn.dice),)
    if typed is not None:
        if len(typed) > 1 and isinstance(hand, Caster) and hand.master:
            raise Refusal(
                f"{hand.name}'s masters come from {campaign.name(hand.master)}. "
                "Give the signature alone, or add master=none."
            )
        hand = replace(hand, lineage=retyped(kept, typed))
    if args.get("back") == ROLL_IT:
        faces = window_at(campaign, hand.at).faces
        hand = replace(hand, back=turn.dice.proportion(faces, rulings(campaign).generations))
    return hand
