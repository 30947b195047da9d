"""Identifying the signature of a caster or a trace."""

from tui.commands.declare import LEDGER, Args, Key, option, verb, word
from tui.commands.labels import label
from tui.commands.names import CASTERS, HAND
from tui.commands.turn import Reply, Turn
from tui.commands.values import ROLL, SPELL
from tui.copying import replace
from tui.errors import Inapplicable, Refusal
from tui.players.reveals import Sighting
from tui.rules.ledger.identify import level_gap, master_hint, occasion, remembered, revealed
from tui.rules.ledger.lineage import Lineage, lineage, owner_of, rolled_to
from tui.rules.ledger.ties import master_of_open_ties
from tui.rules.records import Caster, CasterOrTrace, Trace
from tui.rules.world import is_magician
from tui.text import listed
from tui.views import aloud

_MOST_RECALLED = 12


@verb(
    "identify",
    LEDGER,
    "What an observer can tell of a caster's or a trace's signature. It needs no roll.",
    word("observer", CASTERS),
    word("name", HAND),
    option("ability", SPELL, "Hint at the master for this spell."),
    ROLL,
    example="identify Koli murder",
    keys=[Key("i", "identify {pc} {hand}|", "identify", "Roster Ledger")],
)
def _identify(turn: Turn, args: Args) -> Reply:
    observer, target = args["observer"], args["name"]
    if not is_magician(observer):
        raise Inapplicable(f"{observer.name} has no magic art to identify with.")
    if isinstance(target, Caster) and not target.lineage:
        raise Refusal(f"{target.name} has no signature to identify.")
    gap = level_gap(turn.campaign, observer, target)
    parts, how = revealed(turn.campaign, gap), occasion(turn.campaign, observer, target)
    wanted = 2 if "master" in parts else 1 if "theme" in parts else 0
    numbers = _fixed(turn, target, args.get("ability", ""), wanted)
    turn.tick()
    name = label(turn, observer, target)
    lines = [
        f"{observer.name} identifies {target.name} ({how or 'no occasion applies: your call'}).",
        f"Level gap {gap:+} reveals {listed(parts)}.",
    ]
    words = [f"{observer.name} studies {name}, and finds magic."]
    facts: Args = {"reveals": parts, "occasion": how}
    sightings = []
    if "theme" in parts:
        feel = aloud.feel(turn.campaign, numbers[0], with_number="signature" in parts)
        words.append(f"It is {feel}.")
        sightings = [Sighting(str(target.id), name, feel)]
    if "signature" in parts:
        met = [m for m in remembered(turn.campaign, observer, numbers[0]) if m[0].id != target.id]
        facts["alike"] = [{"name": hand.name, "likeness": alike} for hand, alike in met]
        told = [(hand, label(turn, observer, hand), alike) for hand, alike in met[:_MOST_RECALLED]]
        lines.insert(1, aloud.likenesses([(hand, hand.name, alike) for hand, alike in met]))
        words.append(aloud.likenesses(told) or "You would know it again.")
        same = tuple(str(hand.id) for hand, alike in met if alike == "same")
        sightings = [Sighting(str(target.id), name, feel, same)]
        turn.put(replace(turn.campaign.pair(observer.id, target.id), identified=True))
    if "master" in parts:
        facts["master"] = master_hint(turn.campaign, *numbers[:2])
        words.append(aloud.master(facts["master"]))
    turn.tell_players([" ".join(words)] if observer.pc else [], sightings)
    return Reply("\n".join(filter(None, lines)), facts, " ".join(words))


def _fixed(turn: Turn, target: CasterOrTrace, spell: str, generations: int) -> Lineage:
    """The lineage, with whatever of its first generations was still open now rolled."""
    spell = spell or (target.spell if isinstance(target, Trace) else "")
    hand = owner_of(turn.campaign, target)
    if len(lineage(turn.campaign, hand, spell)) < generations:
        turn.put(_deepened(turn, hand, generations - 1))
        hand = owner_of(turn.campaign, turn.campaign.get(target.id, type(target)))
    return lineage(turn.campaign, hand, spell)


def _deepened(turn: Turn, hand: CasterOrTrace, generation: int) -> CasterOrTrace:
    """Two hands that may yet prove one person must not give the players different hints."""
    shared = master_of_open_ties(turn.campaign, hand) if generation else None
    if shared and not turn.dice.typed:
        hand = replace(hand, lineage=(*hand.lineage, shared))
        turn.remarks.append(
            f"It shares the master {shared} of its open tie; roll= would overrule that."
        )
    else:
        hand = rolled_to(turn.campaign, hand, generation, turn.dice)
    return replace(hand, hinted=True) if generation and isinstance(hand, Trace) else hand
