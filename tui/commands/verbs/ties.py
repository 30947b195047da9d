"""Comparing two signatures, and answering a tie."""

from tui.commands.declare import LEDGER, Args, Key, verb, word
from tui.commands.names import HAND, SIGNED
from tui.commands.turn import Reply, Turn
from tui.commands.values import ROLL, one_of
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.bounds import check_nesting
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import first_difference, keeper, lineage, owner_of, written
from tui.rules.ledger.signatures import likeness
from tui.rules.ledger.ties import indistinguishable, roll_apart
from tui.rules.records import Caster, CasterOrTrace, Signed, Source, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every
from tui.text import count, quoted


@verb(
    "compare",
    LEDGER,
    "How alike two signatures are, and where their lineages part.",
    word("a", SIGNED),
    word("b", SIGNED),
    effect="asks",
    example="compare murder Rake",
    keys=[Key("=", "compare {signed} |", "compare", "Ledger")],
)
def _compare(turn: Turn, args: Args) -> Reply:
    campaign, one, other = turn.campaign, args["a"], args["b"]
    ours, theirs = lineage(campaign, one), lineage(campaign, other)
    for entry, numbers in ((one, ours), (other, theirs)):
        if not numbers:
            raise Refusal(f"{entry.name} has no signature yet: set {quoted(entry.name)} sig=roll")
    alike, parted = likeness(campaign, ours[0], theirs[0]), first_difference(ours, theirs)
    text = f"{one.name} {written(ours)} and {other.name} {written(theirs)}: {alike}."
    if parted != 0:
        text += f" {_kinship(campaign, one, other, parted)}"
    elif ours[1:2] == theirs[1:2] != ():
        text += " Their masters have one signature."
    return Reply(text, {"likeness": alike, "generation": parted})


def _kinship(campaign: Campaign, one: Signed, other: Signed, parted: int | None) -> str:
    if isinstance(one, Source) or isinstance(other, Source):
        return "A source has no master; the shared number is a possible link."
    hands = owner_of(campaign, one), owner_of(campaign, other)
    if hands[0].id == hands[1].id:
        return "They are one hand."
    if parted:
        return f"The lineages part {count(parted, 'generation')} back."
    if indistinguishable(campaign, *hands):
        return "With one signature and one master, they are indistinguishable."
    return "Their masters do not tell them apart yet."


@verb(
    "resolve",
    LEDGER,
    "Answer a tie: one person (same), a 1d6 to decide (chance), or two people (masters).",
    word("a", HAND),
    word("b", HAND),
    word("answer", one_of("same", "chance", "masters")),
    ROLL,
    example="resolve murder Rake chance",
    keys=[
        Key("enter", "resolve {one} {other} |", "answer", "Checks"),
        Key("r", "resolve {one} {other} chance", "roll 1d6", "Checks"),
    ],
)
def _resolve(turn: Turn, args: Args) -> Reply:
    campaign, answer = turn.campaign, args["answer"]
    hands = owner_of(campaign, args["a"]), owner_of(campaign, args["b"])
    # The one that may turn out to be the other's: a trace, unfixed if either is, else the newer.
    trace, suspect = sorted(hands, key=lambda h: (isinstance(h, Caster), bool(h.lineage), -h.id))
    _require_open(campaign, trace, suspect, answer)
    same, rolled = answer == "same", ""
    if answer == "chance":
        face = turn.dice.roll(6)
        same, rolled = face >= rulings(campaign).same_hand, f"Rolled {face} on 1d6. "
    if same:
        assert isinstance(trace, Trace)
        _merge(turn, trace, suspect)
        whose = "the work of" if isinstance(suspect, Caster) else "by the same hand as"
        return Reply(f"{rolled}{trace.name} is {whose} {suspect.name}.", {"same": True})
    if isinstance(trace, Trace):
        ruled_out = tuple(dict.fromkeys((*trace.not_by, suspect.id)))
        turn.put(replace(trace, not_by=ruled_out, hinted=False))
    if not trace.lineage:
        text = f"{trace.name} is not {suspect.name}'s, and its signature is still open."
        return Reply(rolled + text, {"same": False})
    older_first = sorted(hands, key=lambda hand: hand.id)
    turn.campaign = parted = roll_apart(turn.campaign, older_first, {trace.id}, turn.dice)
    now = (parted.entries[hand.id] for hand in older_first)
    lines = " and ".join(
        f"{h.name} {written(lineage(parted, h))}" for h in now if isinstance(h, CasterOrTrace)
    )
    return Reply(f"{rolled}Two people: {lines}.", {"same": False})


def _require_open(
    campaign: Campaign, trace: CasterOrTrace, suspect: CasterOrTrace, answer: str
) -> None:
    both = f"{trace.name} and {suspect.name}"
    if trace.id == suspect.id:
        raise Refusal(f"Those are already one hand: {trace.name}.")
    if not suspect.lineage:
        raise Refusal(f"{suspect.name} has no signature yet: set {quoted(suspect.name)} sig=roll")
    if first_difference(lineage(campaign, trace), lineage(campaign, suspect)) == 0:
        raise Refusal(
            f"{both} are no tie: their signatures differ. `set TRACE by=CASTER` overrules."
        )
    if indistinguishable(campaign, trace, suspect):
        raise Refusal(f"{both} share a signature and a master, so no roll can part them.")
    if isinstance(trace, Caster) and answer != "masters":
        raise Refusal(f"{both} are two casters, so the only answer is masters.")


def _merge(turn: Turn, trace: Trace, owner: CasterOrTrace) -> None:
    """Masters already rolled for the trace become the owner's, so that no roll is lost."""
    campaign = turn.campaign
    known = len(lineage(campaign, owner))
    holder = keeper(campaign, owner, known)[0]
    if first_difference(trace.lineage, lineage(campaign, owner)) is not None:
        turn.remarks.append(
            f"Its own {written(trace.lineage)} gives way to {owner.name}'s lineage."
        )
    elif len(trace.lineage) > known:
        turn.put(replace(holder, lineage=holder.lineage + trace.lineage[known:]))
    followers = (other for other in every(campaign, Trace) if other.by == trace.id)
    turn.put(*(replace(each, by=owner.id) for each in (trace, *followers)))
    check_nesting(turn.campaign)
