"""Writing the notes of new entries, with hooks that name the rest of the world."""

from collections.abc import Sequence
from functools import cache

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry, Group, Item, Place, Source
from tui.rules.sandbox.draft import Draft, Remark
from tui.rules.sandbox.people import schools
from tui.rules.sandbox.tables import lines_of
from tui.rules.world import chain, every, is_magician
from tui.tables.rows import ANY_ENTRY, Row

_TRIES = 40


def write_notes(draft: Draft, made: Sequence[int]) -> None:
    """Hooks name what was `made` with their entry where they can, so that a region hangs together.

    Notes that the GM typed stand alone.
    """
    campaign, new = draft.campaign, set(made)

    @cache
    def nameable(blank: str) -> tuple[list[Entry], list[Entry]]:
        entries = _nameable(campaign, blank)
        return [entry for entry in entries if entry.id in new], entries

    def worded(remark: Remark, row: Row) -> str | None:
        names = dict(remark.names)
        too_close = _involved(campaign, campaign.entries[remark.entry])
        for blank in (blank for blank in row.blanks if blank in ANY_ENTRY):
            pools = (
                [e.name for e in pool if e.id not in too_close and e.name not in names.values()]
                for pool in nameable(blank)
            )
            if not (choices := next(filter(None, pools), None)):
                return None
            names.setdefault(blank, draft.random.choice(choices))
        return row.filled(names)

    sentences: dict[int, list[str]] = {}
    for remark in draft.remarks:
        if isinstance(table := remark.wording, Row):
            rows = iter([table])
        else:
            rows = (
                draft.row(table) for _ in range(min(_TRIES, 2 * len(lines_of(campaign, table))))
            )
        if sentence := next(filter(None, (worded(remark, row) for row in rows)), None):
            sentences.setdefault(remark.entry, []).append(sentence)
    draft.remarks.clear()
    noted = (campaign.entries[entry] for entry in sentences)
    draft.keep([replace(e, notes=" ".join(sentences[e.id])) for e in noted if not e.notes])


def _nameable(campaign: Campaign, blank: str) -> list[Entry]:
    match blank:
        case "caster":
            return [c for c in every(campaign, Caster) if is_magician(c) and not (c.pc or c.back)]
        case "school":
            return [*schools(campaign)]
        case "source":
            return [*every(campaign, Source)]
        case "relic":
            return [item for item in every(campaign, Item) if item.marks and not item.part]
    places = every(campaign, Place)[1:]  # The first is only where a campaign starts.
    return [place for place in places if not (place.parent or place.busy or place.wayside)]


def _involved(campaign: Campaign, entry: Entry) -> set[int]:
    """What a hook would be silly to name: the entry, where it is, its fellows and their things."""
    ids = {*chain(campaign, entry.id), *(entry.members if isinstance(entry, Group) else ())}
    for school in schools(campaign):
        if entry.id in school.members:
            ids |= {school.id, *school.members}
    return ids | {item.id for item in every(campaign, Item) if item.holder in ids}
