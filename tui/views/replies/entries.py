"""Replies about making, changing, moving and removing entries."""

from tui.copying import replace
from tui.rules import casters, removal
from tui.rules.bounds import Cycle
from tui.rules.campaign import Campaign
from tui.rules.casebook.asking import accused_of, question_about
from tui.rules.dice import NoSuchFace
from tui.rules.entries import EntryStored, MembersEdited, NameTaken, SeveralMade
from tui.rules.ledger.lineage import owner_of
from tui.rules.ledger.ties import indistinguishable, tied_with
from tui.rules.records import Caster, CasterOrTrace, Entry, Group, Signed, Source, Trace
from tui.text import a, count, listed, quoted
from tui.views.casebook_checks import how_to_answer, tie_words
from tui.views.entries import particulars, summary
from tui.views.facts import facts
from tui.views.matches import matches, sharing
from tui.views.reply import Reply, explains, joined, reply_to, tells


def all_about(campaign: Campaign, entry: Entry) -> Reply:
    lines = [summary(campaign, entry), *particulars(campaign, entry), *matches(campaign, entry)]
    if isinstance(entry, Trace) and (culprit := accused_of(campaign, entry)):
        line = f"resolve {quoted(entry.name)} {quoted(culprit.name)} same"
        lines.append(f"To close the case, once the party is sure: {line}")
    return Reply("\n".join(lines), facts(campaign, entry), about=entry.id)


@tells
def _stored(event: EntryStored, campaign: Campaign) -> Reply:
    entry = campaign.entries[event.entry]
    lines = [summary(campaign, entry)]
    if isinstance(entry, Signed) and _descent(event.was) != _descent(entry):
        lines += _coincidences(campaign, entry)
    return Reply("\n".join(lines), facts(campaign, entry), about=entry.id)


@tells
def _several_made(event: SeveralMade, campaign: Campaign) -> Reply:
    replies = [reply_to([each], campaign) for each in event.each]
    return replace(joined(replies), facts={"each": [dict(reply.facts) for reply in replies]})


def _descent(entry: Entry | None) -> object:
    """All of an entry that decides which others it coincides with."""
    match entry:
        case Caster(lineage=numbers, master=link) | Trace(lineage=numbers, by=link):
            return numbers, link
        case Source(lineage=numbers):
            return numbers
    return None


def _coincidences(campaign: Campaign, entry: Signed) -> list[str]:
    lines = []
    alike = sharing(campaign, entry, Caster)
    twins = [
        c for c in alike if isinstance(entry, Caster) and indistinguishable(campaign, entry, c)
    ]
    if twins:
        lines.append(f"Indistinguishable from {listed(twin.name for twin in twins)}.")
    if isinstance(entry, Trace) and entry.by:
        owner = owner_of(campaign, entry)
        if framed := [c.name for c in alike if c.pc and c.id != owner.id]:
            lines.append(f"It will also match {listed(framed)}, of the party: the same signature.")
    if linked := alike if isinstance(entry, Source) else sharing(campaign, entry, Source):
        names, has = listed(e.name for e in linked), "have" if linked[1:] else "has"
        lines.append(f"A possible link: {names} {has} the same number.")
    if isinstance(entry, CasterOrTrace) and tied_with(campaign, entry):
        head, others = question_about(campaign, entry)
        lines.append(f"{tie_words(campaign, head, others)}: {how_to_answer(head, others)}")
    return lines


@tells
def _members_edited(event: MembersEdited, _: Campaign) -> str:
    return f"Changed {count(event.members, 'member')}."


@explains
def _name_taken(objection: NameTaken, _: Campaign) -> str:
    holder = objection.holder
    hint = "" if objection.renaming else f" To change it: set {quoted(holder.name)} KEY=VALUE"
    return f"There is already {a(holder.noun)} named {holder.name}.{hint}"


@explains
def _cycle(objection: Cycle, _: Campaign) -> str:
    entry = objection.entry
    would_be = {Caster: "their own master", Trace: "its own owner"}.get(
        type(entry), "inside itself"
    )
    return f"That is a cycle: {entry.name} would be {would_be}."


@explains
def _no_such_face(objection: NoSuchFace, _: Campaign) -> str:
    return f"A d{objection.sides} cannot roll {objection.face}."


@explains
def _unsigned_master(objection: casters.UnsignedMaster, _: Campaign) -> str:
    return f"{objection.master.name} has no signature, so cannot be a master."


@explains
def _masters_are_linked(objection: casters.MastersAreLinked, _: Campaign) -> str:
    return (
        f"{objection.pupil.name}'s masters come from {objection.master.name}. "
        "Give the signature alone, or add master=none."
    )


@explains
def _signature_is_owners(objection: casters.SignatureIsOwners, _: Campaign) -> str:
    shows = f"{objection.trace.name} shows {objection.owner.name}'s signature."
    return f"{shows} Change theirs, or add by=none."


@tells
def _removed(event: removal.Removed, _: Campaign) -> str:
    if isinstance(event.entry, Group):
        return f"Removed the group {event.entry.name}. Its members stay."
    ended = f" That ends {listed(spell.name for spell in event.ended)}." if event.ended else ""
    return f"Removed {event.entry.name}.{ended}"


@explains
def _place_not_empty(objection: removal.PlaceNotEmpty, _: Campaign) -> str:
    inside = listed(entry.name for entry in objection.inside)
    return f"{objection.place.name} still holds {inside}. Move or remove them first."


@explains
def _last_place(objection: removal.LastPlace, _: Campaign) -> str:
    return "A campaign needs at least one place."
