"""Replies about comparing signatures and answering ties."""

from tui.players.casebook import Sighting
from tui.players.wording import hint_words
from tui.rules.campaign import Campaign
from tui.rules.casebook import resolving
from tui.rules.casebook.books import entry_name
from tui.rules.ledger import comparing
from tui.rules.ledger.lineage import lineage, written
from tui.rules.records import Caster
from tui.text import count, listed, quoted
from tui.views.reply import Reply, explains, tells


def compared(campaign: Campaign, found: comparing.Comparison) -> Reply:
    kinship: dict[comparing.Kinship, str] = {
        "unrelated": "",
        "source": "A source has no master; the shared number is a possible link.",
        "one-person": "They are one hand.",
        "parted": f"The lineages part {count(found.parted or 0, 'generation')} back.",
        "indistinguishable": "With one signature and one master, they are indistinguishable.",
        "open": "Their masters do not tell them apart yet.",
    }
    one, other = (f"{e.name} {written(lineage(campaign, e))}" for e in (found.one, found.other))
    said = [f"{one} and {other}: {found.likeness}.", kinship[found.kinship], _schooling(found)]
    facts = {
        "a": found.one.name,
        "b": found.other.name,
        "likeness": found.likeness,
        "generation": found.parted,
    }
    return Reply(" ".join(filter(None, said)), facts)


def _schooling(found: comparing.Comparison) -> str:
    if found.master and found.pupil:
        return f"{found.master.name} is {found.pupil.name}'s master."
    if found.shared_master:
        return f"They share a master, {found.shared_master.name}."
    return "Their masters have one signature, so they may share one." * found.masters_alike


@explains
def _no_signature_yet(objection: comparing.NoSignatureYet, _: Campaign) -> str:
    name = objection.entry.name
    return f"{name} has no signature yet: set {quoted(name)} sig=roll"


@tells
def _tie_resolved(event: resolving.TieResolved, campaign: Campaign) -> Reply:
    unsure, suspect = event.unsure, event.suspect
    if event.same and isinstance(unsure, Caster):
        text = f"{unsure.name} is {suspect.name}, who now stands at {campaign.name(unsure.at)}."
    elif event.same:
        whose = "the work of" if isinstance(suspect, Caster) else "by the same hand as"
        text = f"{unsure.name} is {whose} {suspect.name}."
    elif not unsure.lineage:
        text = f"{unsure.name} is not {suspect.name}'s, and its signature is still open."
    else:
        ends = sorted((unsure, suspect), key=lambda end: end.id)
        now = (campaign.get(e.id, type(e)) if e.id in campaign.entries else e for e in ends)
        text = f"Two people: {listed(f'{e.name} {written(lineage(campaign, e))}' for e in now)}."
    if event.ruled_out_by:
        text = f"No roll: {_ruled_out(campaign, suspect.name, event.ruled_out_by)} {text}"
    return Reply(
        f"Rolled {event.face} on 1d6. {text}" if event.face else text, {"same": event.same}
    )


def _ruled_out(campaign: Campaign, suspect: str, hint: Sighting) -> str:
    assert hint.clue.master
    return (
        f"{suspect}'s master does not fit the hint that the master of "
        f"{entry_name(campaign, hint.clue.subject.entry)} is {hint_words(hint.clue.master)} "
        f"(reveal {hint.reveal.id})."
    )


@explains
def _is_ruled_out(objection: resolving.RuledOut, campaign: Campaign) -> str:
    line = f"resolve {quoted(objection.unsure.name)} {quoted(objection.suspect.name)} same anyway"
    return f"{_ruled_out(campaign, objection.suspect.name, objection.hint)} To overrule it: {line}"


@explains
def _against_the_notes(objection: resolving.AgainstTheNotes, campaign: Campaign) -> str:
    trace, suspect = objection.trace, objection.suspect
    start = f"resolve {quoted(trace.name)} {quoted(suspect.name)}"
    return (
        f"The notes of {trace.name} say that {campaign.name(trace.culprit)} did it. "
        f"To agree: {start} {'same' if suspect.id == trace.culprit else 'masters'}. "
        f"To change the story: {start} {objection.answer} anyway"
    )


@tells
def _lineage_gave_way(event: resolving.LineageGaveWay, _: Campaign) -> str:
    return f"Its own {written(event.unsure.lineage)} gives way to {event.owner.name}'s lineage."


@explains
def _not_tied(objection: resolving.NotTied, _: Campaign) -> str:
    name = objection.entry.name
    return f"{name} is in no open tie. To try one suspect: resolve {quoted(name)} NAME chance"


@explains
def _which_one(objection: resolving.WhichOne, _: Campaign) -> str:
    name, others = objection.entry.name, listed(other.name for other in objection.others)
    return f"{name} ties with {others}. Say which: resolve {quoted(name)} NAME same"


@explains
def _no_open_tie(objection: resolving.NoOpenTie, _: Campaign) -> str:
    both = f"{objection.one.name} and {objection.other.name}"
    match objection.why:
        case "one-person":
            return f"Those are already one person: {objection.one.name}."
        case "differ":
            return f"{both} are no tie: their signatures differ. `set TRACE by=CASTER` overrules."
        case "ages":
            return f"{both} are no tie: they are of different generations (back=)."
        case "indistinguishable":
            return f"{both} share a signature and a master, so no roll can part them."
        case "two-casters":
            return f"{both} are two casters, so the only answer is masters."
