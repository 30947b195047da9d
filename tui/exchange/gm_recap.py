"""The GM's recap: the whole campaign, secrets and all."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tui.markdown import bullets, escaped, section, table
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import lineage, written
from tui.rules.ledger.signatures import level
from tui.rules.log import notes_newest_first, whole_log
from tui.rules.records import Caster, Entry, Group, Item, LogLine, Place, Region, Source, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every, listable
from tui.rulings import RULINGS
from tui.text import printable
from tui.views import entries as words
from tui.views.case_board import board_lines
from tui.views.families import family_tree
from tui.views.log import log_lines
from tui.views.measures import moment
from tui.views.rulings import described
from tui.views.spell_words import spell_summary

_BATCH = 500


def recap(campaign: Campaign, name: str) -> Iterator[str]:
    """In pieces, as a long campaign's would take much memory as one text."""

    def summaries(*kinds: type[Entry]) -> list[str]:
        return bullets(
            words.summary(campaign, e) for kind in kinds for e in listable(campaign, kind)
        )

    tree, board = _block(family_tree(campaign, None)), _block(board_lines(campaign))
    distances = words.distance_lines(campaign)
    spells = (spell_summary(campaign, spell) for spell in campaign.spells.values())
    changed = (described(campaign, RULINGS[ruling]) for ruling in rulings(campaign).changed)
    lines = [
        f"# {escaped(name)}",
        "",
        f"For the GM only. It is {moment(campaign, campaign.now.clock)}, on a d{campaign.now.die}.",
        *section("Roster", _roster(campaign)),
        *section("Running spells", bullets(spells)),
        *section("Lineages", tree),
        *section("Ledger", summaries(Trace, Source, Item)),
        *section("Case board", board),
        *section("World", summaries(Place, Region, Group) + bullets(distances)),
        *section("Rulings", bullets(changed)),
        *section("Notes", _notes(campaign)),
    ]
    yield from (f"{line}\n" for line in lines)
    for number, scene in enumerate(_scenes(campaign)):
        yield "\n".join([*(scene if number else section("Log", scene[1:])), ""])


def _block(lines: Iterable[str]) -> list[str]:
    """An indented block, unlike a fenced one, cannot be closed by anything in a name."""
    text = printable("\n".join(line.replace("\n", " ") for line in lines))
    return [f"    {line}".rstrip() for line in text.split("\n")] if text else []


def _roster(campaign: Campaign) -> list[str]:
    rows = (
        (
            caster.name,
            caster.called or caster.stand_in,
            "yes" if caster.pc else "",
            caster.art,
            caster.skill,
            caster.runes,
            level(campaign, caster),
            words.where(campaign, caster),
            written(lineage(campaign, caster)) if caster.lineage else "",
        )
        for caster in every(campaign, Caster)
    )
    return table(
        ("Name", "Called", "PC", "Art", "Skill", "Runes", "Level", "Where", "Lineage"), rows
    )


def _notes(campaign: Campaign) -> list[str]:
    on_entries = (f"{e.name}: {e.notes}" for e in campaign.entries.values() if e.notes)
    in_log = [record.text for record in notes_newest_first(campaign)][::-1]
    return bullets([*on_entries, *in_log])


def _scenes(campaign: Campaign) -> Iterator[list[str]]:
    title, records = "Scene 1", list[LogLine]()
    for record in chain(whole_log(campaign), [None]):
        if records and (not record or record.scene):
            yield section(title, _blocks(campaign, records), level=3)
            records = []
        if record:
            title = record.scene or title
            if not record.quiet:
                records.append(record)


def _blocks(campaign: Campaign, records: list[LogLine]) -> list[str]:
    """In batches, so that a long log is never held as several lists of lines at once."""
    batches = (records[start : start + _BATCH] for start in range(0, len(records), _BATCH))
    return ["\n".join(bullets(log_lines(campaign, *batch))) for batch in batches]
