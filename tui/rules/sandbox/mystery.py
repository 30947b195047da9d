"""Rolling up a mystery that the clues can solve.

Two suspects have the trace's signature, so the number alone accuses both. Their masters lie
different ways from that number, so the hints at their masters tell them apart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from tui.copying import replace
from tui.rules.casters import CasterEdit, TraceEdit, edit_trace
from tui.rules.change import Disallowed
from tui.rules.ledger.lineage import Lineage, ability_of, lineage, rolled_to
from tui.rules.ledger.signatures import level, theme, window_at
from tui.rules.ledger.ties import tied_with
from tui.rules.records import Caster, Group, Place, Trace
from tui.rules.rulings import rulings
from tui.rules.sandbox.draft import NO_OPTIONS, Draft, Options
from tui.rules.sandbox.people import knowing, rolled_caster, usual_art
from tui.rules.sandbox.results import CannotBeCulprit, Mystery
from tui.rules.world import chain, every, is_magician, party
from tui.tables.rows import Row, TableName

ORDINARY_LEVEL = 4
SUSPECTS = 5
_SUSPECTS_NAME = "suspects"
_Aspect = Literal["signature", "master"]
_HIGHEST_LEVEL = 8  # Of a suspect who is made up, however wide the rulings' gaps.


def mystery(draft: Draft, scene: Place, options: Options = NO_OPTIONS) -> Mystery:
    """`by=` names the culprit, though the trace is left without an owner."""
    crime, named = draft.names.row("crimes"), options.get("by", Caster)
    trace = draft.blank(Trace, draft.names.take(options.name or crime.name))
    scene = options.get("at", Place) or scene
    rolled = (draft.unused_signature(scene.id),)
    edit = TraceEdit(at=scene, lineage=rolled, spell=crime.spell)
    draft.campaign = edit_trace(draft.campaign, draft.dice, trace, edit).campaign
    trace = draft.edited(trace, options.without("by"))
    is_typed = trace.lineage != rolled or options.has("lineage") or draft.has_typed_dice
    suspects = _Suspects(draft, trace)

    first = _with_master(draft, named) if named else suspects.first(may_be_local=not is_typed)
    second = suspects.double_of(first)
    is_first = named or len(trace.lineage) > 1 or draft.one_in(2)
    culprit, double = (first, second) if is_first else (second, first)
    others = suspects.others(culprit.lineage[0])

    trace = _left_by(draft, trace, culprit)
    everyone = sorted([culprit, double, *others], key=lambda caster: caster.name)
    group = _accused(draft, trace, crime, everyone, culprit)
    needs = [suspects.level_to_read(each, "master") for each in (trace, culprit, double)]
    needs += [suspects.level_to_read(each, "signature") for each in others]
    return Mystery(trace.id, group.id, culprit.id, double.id, max(needs))


class _Suspects:
    """They are locals where there are such, and are made up for the rest."""

    def __init__(self, draft: Draft, trace: Trace) -> None:
        campaign, ruled = draft.campaign, rulings(draft.campaign)
        self._draft, self._trace, self._window = draft, trace, window_at(campaign, trace.at)
        to_signature = min(ruled.gap_theme, ruled.gap_signature)
        self._gaps = {"signature": to_signature, "master": min(to_signature, ruled.gap_master)}
        levels = (level(campaign, pc) or 1 for pc in party(campaign) if is_magician(pc))
        self._reader = min(ORDINARY_LEVEL, max(levels, default=ORDINARY_LEVEL))
        town = chain(campaign, trace.at)[-1]
        within = [p for p in every(campaign, Place) if p.parent and town in chain(campaign, p.id)]
        self._haunts = [p for p in within if not p.wayside] or [campaign.get(town, Place)]
        in_town = {town, *(place.id for place in within)}
        unowned = {t.lineage[0] for t in every(campaign, Trace) if t.lineage and not t.by}
        self._locals = [
            caster
            for caster in every(campaign, Caster)
            if caster.at in in_town and is_magician(caster) and not (caster.pc or caster.away)
            if caster.back == trace.back and caster.lineage and caster.lineage[0] not in unowned
        ]
        draft.random.shuffle(self._locals)

    def level_to_read(self, entry: Caster | Trace, aspect: _Aspect) -> int:
        return max(1, (level(self._draft.campaign, entry) or 1) - self._gaps[aspect])

    def first(self, may_be_local: bool) -> Caster:
        """One of the two who have the signature."""
        campaign = self._draft.campaign
        holders = Counter(caster.lineage[:1] for caster in every(campaign, Caster))
        for local in self._readable("master") if may_be_local else ():
            has_one_master = len(lineage(campaign, local)) > 1 and not local.abilities
            if has_one_master and holders[local.lineage[:1]] == 1:
                return local
        numbers = self._trace.lineage
        while len(numbers) < 2:
            numbers += (self._window.roll(self._draft.dice),)
        return self._newcomer(numbers, "master")

    def double_of(self, caster: Caster) -> Caster:
        number, master = lineage(self._draft.campaign, caster)[:2]
        lowest, highest = self._window.lowest, self._window.highest
        lower = range(lowest, min(number, highest + 1))
        higher = range(max(number + 1, lowest), highest + 1)
        masters = next(
            way for way in (lower, higher, [number]) if way and _is_unlike(way, number, master)
        )
        return self._newcomer((number, self._draft.random.choice(masters)), "master")

    def others(self, number: int) -> list[Caster]:
        """One has the signature's theme where the die allows, as a false lead for a poor reader."""
        found = [c for c in self._readable("signature") if c.lineage[0] != number][: SUSPECTS - 3]
        window, draft = self._window, self._draft
        near = range(max(window.lowest, number - 45), min(window.highest, number + 45) + 1)
        unlike = [n for n in near or (window.lowest, window.highest) if n != number]
        numbers = [
            draft.signature_among([n for n in unlike if theme(n) == theme(number)] or unlike)
        ]
        numbers += [draft.signature_among(unlike) for _ in range(SUSPECTS - 3 - len(found))]
        return found + [self._newcomer((each,), "signature") for each in numbers]

    def _readable(self, aspect: _Aspect) -> Iterator[Caster]:
        return (c for c in self._locals if self.level_to_read(c, aspect) <= self._reader)

    def _newcomer(self, numbers: Lineage, aspect: _Aspect) -> Caster:
        draft, highest = self._draft, min(self._reader + self._gaps[aspect], _HIGHEST_LEVEL)
        edit = CasterEdit(
            at=draft.random.choice(self._haunts),
            art=usual_art(draft.campaign),
            skill=draft.random.randint(max(5, 10 * highest - 15), 10 * highest + 9),
            lineage=numbers,
            back=self._trace.back,
        )
        draft.keep([caster := rolled_caster(draft, edit)])
        draft.remark(caster, "looks", "wants")
        return caster


def _is_unlike(masters: Sequence[int], number: int, master: int) -> bool:
    """Whether those masters lie another way from the number than this one does."""
    return (masters[0] > number, masters[0] < number) != (master > number, master < number)


def _with_master(draft: Draft, culprit: Caster) -> Caster:
    campaign = draft.campaign
    if not (is_magician(culprit) and culprit.lineage):
        raise Disallowed(CannotBeCulprit(culprit))
    if len(lineage(campaign, culprit)) < 2:
        if tied_with(campaign, culprit):
            raise Disallowed(CannotBeCulprit(culprit))
        draft.keep([rolled_to(campaign, culprit, 1, draft.dice)])
    return draft.campaign.get(culprit.id, Caster)


def _left_by(draft: Draft, trace: Trace, culprit: Caster) -> Trace:
    """Its one open tie is with the culprit."""
    campaign = draft.campaign
    numbers = lineage(campaign, culprit)
    hands: list[Caster | Trace] = [*every(campaign, Caster), *every(campaign, Trace)]
    alike = (
        h.id for h in hands if h.lineage[:1] == numbers[:1] and h.id not in (culprit.id, trace.id)
    )
    trace = replace(
        trace,
        lineage=numbers,
        level=trace.level or level(campaign, culprit),
        back=culprit.back,
        # A spell from another master would not agree with a plain look at the culprit.
        spell="" if ability_of(culprit, trace.spell) else trace.spell,
        not_by=tuple(alike),
        culprit=culprit.id,
    )
    draft.keep([trace])
    return trace


def _accused(
    draft: Draft, trace: Trace, crime: Row, suspects: Sequence[Caster], culprit: Caster
) -> Group:
    """The story goes in the notes of the trace and of the group, so that no local is edited."""
    group = draft.blank(Group, draft.names.take(_SUSPECTS_NAME))
    new = [caster for caster in suspects if trace.spell and caster.id in draft.made]
    able = [knowing(draft, caster, [Row(trace.spell)]) for caster in new]
    draft.keep([*able, replace(group, members=tuple(caster.id for caster in suspects))])
    victim = draft.names.person()
    story: tuple[Row | TableName, ...] = ("trades", crime, "patrons", "deadlines", "slips")
    draft.remark(trace, *story, victim=victim, culprit=culprit.name)
    for suspect in suspects:
        draft.remark(group, "motives", victim=victim, suspect=suspect.name)
        if suspect is not culprit:
            draft.remark(group, "secrets", victim=victim, suspect=suspect.name)
    return group
