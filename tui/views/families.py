"""The family tree: each master above, with their pupils beneath."""

from collections.abc import Hashable, Iterator

from msgspec import Struct

from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import Lineage, lineage, owner_of, signature
from tui.rules.records import Caster, CasterOrTrace, Signed, Source, Trace
from tui.rules.world import every
from tui.text import fold

_MOST_DEPTH = 30


class _Member(Struct, frozen=True):
    label: str
    key: Hashable  # That of their pupils: an entry's id, or the lineage of an unnamed master.
    entry: int | None = None


class _Families:
    def __init__(self, campaign: Campaign) -> None:
        self.pupils: dict[Hashable, list[_Member]] = {}  # Under None, those with no master.
        self.has_unnamed = False
        hands: list[CasterOrTrace] = [*every(campaign, Caster)]
        hands += [trace for trace in every(campaign, Trace) if not trace.by]
        for hand in (hand for hand in hands if hand.lineage):
            label = f"{hand.name} {hand.lineage[0]}" + " (trace)" * isinstance(hand, Trace)
            master = hand.master if isinstance(hand, Caster) else None
            self._add(_Member(label, hand.id, hand.id), master, lineage(campaign, hand)[1:])
            for taught in hand.abilities:
                pupil = _Member(f"{label}, for {taught.spell}", (hand.id, ""), hand.id)
                self._add(pupil, taught.master, taught.lineage)

    def _add(self, pupil: _Member, master: int | None, masters: Lineage) -> None:
        while not master and masters and masters not in self.pupils:
            self.pupils[masters], self.has_unnamed = [pupil], True
            pupil, masters = _Member(f"unnamed {masters[0]}", masters), masters[1:]
        self.pupils.setdefault(master or masters or None, []).append(pupil)

    def beneath(self, key: Hashable) -> list[_Member]:
        return sorted(self.pupils.get(key, ()), key=lambda m: (not m.entry, fold(m.label)))

    def entries_under(self, head: _Member) -> Iterator[int | None]:
        members = [head]
        while members:
            member = members.pop()
            members += self.pupils.get(member.key, ())
            yield member.entry

    def branches(self, master: _Member, indent: str = "") -> Iterator[str]:
        pupils = self.beneath(master.key)
        for pupil in pupils:
            is_last = pupil is pupils[-1]
            yield f"{indent}{'└─' if is_last else '├─'} {pupil.label}"
            # Past the greatest depth, pupils go on down the page with no further indent.
            step = ("   " if is_last else "│  ") * (len(indent) < 3 * _MOST_DEPTH)
            yield from self.branches(pupil, indent + step)


def family_tree(campaign: Campaign, about: Signed | None) -> list[str]:
    """Every family, or those of the one entry and of all who share its signature."""
    families = _Families(campaign)
    heads = families.beneath(None)
    if about:
        number = signature(campaign, about)
        owner = about if isinstance(about, Source) else owner_of(campaign, about)
        alike: list[CasterOrTrace] = [*every(campaign, Caster), *every(campaign, Trace)]
        wanted = {owner.id, *(hand.id for hand in alike if hand.lineage[:1] == (number,))}
        heads = [head for head in heads if not wanted.isdisjoint(families.entries_under(head))]
    lines = []
    for head in (head for head in heads if head.key in families.pupils):
        lines += [head.label, *families.branches(head), ""]
    if alone := [head.label for head in heads if head.key not in families.pupils]:
        lines += ["With no master or pupil known:", *alone, ""]
    if families.has_unnamed and any(not head.entry for head in heads):
        lines += ["An unnamed master may be several people who share that signature.", ""]
    return lines[:-1] or ["No signatures are fixed yet."]
