"""What one look at a subject earns. Whatever it needs that is still open is rolled then."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tui.copying import replace
from tui.players.likeness import hint_on
from tui.players.reveals import Clue, Feel, Mention, SubjectKind
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice
from tui.rules.ledger.lineage import lineage, owner_of, rolled_to
from tui.rules.ledger.materials import sensed
from tui.rules.ledger.signatures import level, strength, theme, theme_words
from tui.rules.ledger.ties import tied_with
from tui.rules.records import Caster, Item, Signed, Source, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every, parts_at_hand

Aspect = Literal["magic", "theme", "signature", "master"]


class Look(Struct, frozen=True):
    campaign: Campaign
    clue: Clue
    held: bool = False  # Its hint needs a roll that would prejudge an open tie.


def level_gap(campaign: Campaign, observers_level: int, target: Signed) -> int:
    """A strong signature narrows it. A source, or a trace with no level, has none."""
    gap = (level(campaign, target) or observers_level) - observers_level
    narrowing = strength(campaign, target) // rulings(campaign).strength_step
    return max(0, gap - narrowing) if gap > 0 else gap


def aspects_earned(campaign: Campaign, observers_level: int, target: Signed) -> list[Aspect]:
    if isinstance(target, Source):
        return ["magic", "theme", "signature"]
    ruled, gap = rulings(campaign), level_gap(campaign, observers_level, target)
    widest: dict[Aspect, int] = {
        "theme": ruled.gap_theme,
        "signature": ruled.gap_signature,
        "master": ruled.gap_master,
    }
    found: list[Aspect] = ["magic"]
    for aspect, limit in widest.items():
        if gap > limit:
            break
        found.append(aspect)
    return found


def feel_of(campaign: Campaign, signature: int) -> Feel:
    words = theme_words(campaign, signature)
    return Feel(theme(signature), *(words[k] for k in ("quality", "mood", "colour", "pattern")))


def look_at(
    campaign: Campaign,
    dice: Dice,
    target: Signed,
    aspects: Sequence[Aspect],
    die: int,
    spell: str = "",
    may_use_typed: bool = True,
) -> Look:
    """A face that the GM has typed gives a master even in an open tie."""
    kinds: dict[type, SubjectKind] = {Caster: "caster", Trace: "trace", Source: "source"}
    clue = Clue(kinds[type(target)], Mention(target.id))
    if "theme" not in aspects:
        return Look(campaign, clue)
    if isinstance(target, Trace) and not lineage(campaign, target):
        campaign = campaign.put(rolled_to(campaign, owner_of(campaign, target), 0, dice))
        target = campaign.get(target.id, Trace)
    if not (numbers := lineage(campaign, target, spell)):
        return Look(campaign, clue)
    clue = replace(clue, feel=feel_of(campaign, numbers[0]))
    if "signature" in aspects:
        clue = replace(clue, signature=numbers[0])
    if "master" not in aspects or isinstance(target, Source):
        return Look(campaign, clue)
    clue = replace(clue, spell=spell)
    if len(numbers) < 2:
        owner = owner_of(campaign, target)
        is_typed = may_use_typed and len(dice.typed) > len(dice.rolled)
        if not is_typed and tied_with(campaign, owner):
            return Look(campaign, clue, held=True)
        owner = rolled_to(campaign, owner, 1, dice)
        campaign = campaign.put(replace(owner, hinted=True) if isinstance(owner, Trace) else owner)
        numbers = owner.lineage
    return Look(campaign, replace(clue, master=hint_on(die, *numbers[:2])))


def marks_read(campaign: Campaign, item: Item, readers_level: int | None) -> list[Clue]:
    """Those of the item and then of each part, strongest first."""
    clues = []
    for piece in (item, *parts_at_hand(campaign, item)):
        layers = sorted(sensed(campaign, piece, readers_level), key=lambda layer: -layer.strength)
        strengths = [layer.strength for layer in layers]
        for layer in layers:
            rank = strengths.index(layer.strength) + 1 if len(layers) > 1 else 0
            feel = feel_of(campaign, layer.signature)
            clues.append(Clue("mark", Mention(piece.id), feel, layer.signature, rank=rank))
    return clues


def traces_on(campaign: Campaign, item: Item) -> list[Trace]:
    pieces = {item.id, *(part.id for part in parts_at_hand(campaign, item))}
    return [trace for trace in every(campaign, Trace) if not pieces.isdisjoint(trace.subjects)]
