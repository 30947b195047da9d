"""Comparing two signatures, and how their bearers are related."""

from typing import Literal

from msgspec import Struct

from tui.players.reveals import Likeness
from tui.rules.campaign import Campaign
from tui.rules.change import Disallowed, Inapplicable
from tui.rules.ledger.lineage import first_difference, lineage, owner_of, teacher_of
from tui.rules.ledger.signatures import likeness
from tui.rules.ledger.ties import indistinguishable
from tui.rules.records import Caster, Signed, Source

Kinship = Literal["unrelated", "source", "one-person", "parted", "indistinguishable", "open"]


class Comparison(Struct, frozen=True):
    one: Signed
    other: Signed
    likeness: Likeness
    parted: int | None  # How many generations back the lineages first differ.
    kinship: Kinship
    master: Caster | None = None  # Whichever of the two is the other's,
    pupil: Signed | None = None  # and that other.
    shared_master: Caster | None = None
    masters_alike: bool = False  # Their masters have one signature, and may be one person.


class NoSignatureYet(Inapplicable, frozen=True):
    entry: Signed


def compare(campaign: Campaign, one: Signed, other: Signed) -> Comparison:
    ours, theirs = lineage(campaign, one), lineage(campaign, other)
    for entry, numbers in ((one, ours), (other, theirs)):
        if not numbers:
            raise Disallowed(NoSignatureYet(entry))
    parted, alike = first_difference(ours, theirs), likeness(campaign, ours[0], theirs[0])
    if isinstance(one, Source) or isinstance(other, Source):
        return Comparison(one, other, alike, parted, "unrelated" if parted == 0 else "source")
    owner, other_owner = owner_of(campaign, one), owner_of(campaign, other)
    kinship: Kinship
    if owner.id == other_owner.id:
        return Comparison(one, other, alike, parted, "one-person")
    if parted is not None:
        kinship = "parted" if parted else "unrelated"
    else:
        kinship = "indistinguishable" if indistinguishable(campaign, owner, other_owner) else "open"
    ours_by, theirs_by = (t and t.master for t in (teacher_of(campaign, e) for e in (one, other)))
    master = ours_by if ours_by == other_owner.id else theirs_by if theirs_by == owner.id else None
    return Comparison(
        one,
        other,
        alike,
        parted,
        kinship,
        campaign.get(master, Caster) if master else None,
        (one if master == other_owner.id else other) if master else None,
        campaign.get(ours_by, Caster) if ours_by and ours_by == theirs_by else None,
        masters_alike=parted == 0 and ours[1:2] == theirs[1:2] != (),
    )
