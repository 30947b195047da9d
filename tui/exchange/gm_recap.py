"""The GM's recap: the whole campaign, secrets and all."""

from collections.abc import Iterable, Iterator

from tui.exchange import log_recap
from tui.lazy import Reusable
from tui.markdown import as_text, bullets, escaped, section, table
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import lineage, written
from tui.rules.ledger.signatures import level
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every, listable
from tui.rulings import RULINGS
from tui.text import printable
from tui.views import entries as words
from tui.views.case_board import board_lines
from tui.views.families import family_tree
from tui.views.measures import moment
from tui.views.rulings import described
from tui.views.spell_words import spell_summary


def recap(campaign: Campaign, name: str) -> Iterator[str | Reusable]:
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
    ]
    yield as_text(lines)
    yield from log_recap.notes(campaign)
    yield from log_recap.log(campaign)


def _block(lines: Iterable[str]) -> list[str]:
    """An indented block, unlike a fenced one, cannot be closed by anything in a name."""
    safe = (line if line.isprintable() else printable(line.replace("\n", " ")) for line in lines)
    return [f"    {line}".rstrip() for line in safe]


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
