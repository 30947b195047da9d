"""The ties that the GM is asked about now, one question for each trace or caster."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tui.rules.campaign import Campaign, derived
from tui.rules.casebook.books import held
from tui.rules.ledger.lineage import owner_of
from tui.rules.ledger.ties import by_tie_key, caster_twins, tied_with
from tui.rules.records import Caster, CasterOrTrace, Trace


class Question(Struct, frozen=True):
    head: CasterOrTrace
    others: Sequence[CasterOrTrace]
    held: bool = False  # A clue waits for the answer.

    @property
    def pairs(self) -> list[tuple[CasterOrTrace, CasterOrTrace]]:
        """Each with a trace first, if it has one."""
        is_caster = isinstance(self.head, Caster)
        return [
            (other, self.head) if is_caster and isinstance(other, Trace) else (self.head, other)
            for other in self.others
        ]


def accused_of(campaign: Campaign, trace: Trace) -> Caster | None:
    """The culprit of a generated mystery, for as long as it is open and could be theirs."""
    culprit = campaign.entries.get(trace.culprit or 0)
    if isinstance(culprit, Caster) and not trace.by and culprit in tied_with(campaign, trace):
        return culprit
    return None


def question_about(
    campaign: Campaign, entry: CasterOrTrace
) -> tuple[CasterOrTrace, list[CasterOrTrace]]:
    """Its owner and their ties or, for the suspect of one trace, that trace and its ties."""
    head = owner_of(campaign, entry)
    others = tied_with(campaign, head)
    if isinstance(head, Caster) and len(others) == 1 and isinstance(others[0], Trace):
        return others[0], tied_with(campaign, others[0])
    return head, others


@derived("entries", "now.new_ties", "reveals", "npc_clues")
def ties_to_ask(campaign: Campaign) -> list[Question]:
    """Those that hold a clue back, those that are new in this scene, then any between casters."""
    holding = [subject for reveal in held(campaign) for subject in reveal.held]
    questions: dict[int, Question] = {}
    asked: set[frozenset[int]] = set()
    for key in (*holding, *reversed(campaign.now.new_ties)):
        if not isinstance(entry := campaign.entries.get(key), CasterOrTrace):
            continue
        head, others = question_about(campaign, entry)
        # A generated mystery has its answer, and is closed only when the party is sure.
        known = accused_of(campaign, head) if isinstance(head, Trace) else None
        others = [other for other in others if other is not known or key in holding]
        others = [other for other in others if frozenset((head.id, other.id)) not in asked]
        if others:
            questions[head.id] = Question(head, others, held=key in holding)
            asked.update(frozenset((head.id, other.id)) for other in others)
    twins = (Question(caster, others) for caster, others in caster_twins(campaign))
    return [*questions.values(), *(twin for twin in twins if twin.head.id not in questions)]


def open_ties(campaign: Campaign) -> Iterator[Question]:
    """Those that are asked about, and then the older ones."""
    yield from (asked := ties_to_ask(campaign))
    heads = {question.head.id for question in asked}
    for hand in (hand for alike in by_tie_key(campaign).values() for hand in alike):
        is_head = isinstance(hand, Trace) or hand.might_be
        if is_head and hand.id not in heads and (others := tied_with(campaign, hand)):
            heads.update(other.id for other in others)
            yield Question(hand, others)
