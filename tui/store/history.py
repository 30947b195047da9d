"""Moving a save through its history: a new command, undo, redo and load. Call while writing."""

from collections.abc import Sequence

from msgspec import Struct

from tui.errors import Refusal
from tui.rules.campaign import Campaign, Stored, difference
from tui.rules.dice import Roll
from tui.rules.loading import without_publishing
from tui.rules.log import archived
from tui.store import journal
from tui.store.format import Contents
from tui.store.journal import Step
from tui.store.save import SaveFile


class Loaded(Struct, frozen=True):
    campaign: Campaign
    name: str
    replaced: str  # The checkpoint that has what the load replaces.
    held_back: int  # How many reveals wait that the checkpoint had published.


def record(
    save: SaveFile,
    campaign: Campaign,
    line: str,
    dice: Sequence[Roll] = (),
    *,
    amends: bool = False,
    by_key: bool = False,
) -> int:
    """Save what a command made of the campaign, as one undo step. Gives the redo steps it ends.

    That ends the chance to redo. Only a typed line may lose a step by it, and only one.
    """
    if amends:
        campaign = journal.with_edits_kept(save.journal, save.campaign, campaign)
    campaign = archived(campaign)
    if not (changes := difference(save.campaign, campaign)):
        return 0
    undone = sum(each.undone for each in save.journal.values())
    if undone > (0 if by_key else 1):
        _keep_redo_steps(save, undone)
    steps = journal.recorded(save.journal, save.campaign, changes, line, dice, amends)
    save.commit(campaign, changes, steps)
    return undone


def step(save: SaveFile, back: bool, times: int = 1) -> list[Step]:
    """Undo or redo, in one save. Gives the steps in the order in which they were taken."""
    campaign, steps = journal.stepped(save.journal, save.campaign, back, times)
    save.commit(campaign, difference(save.campaign, campaign), {each.id: each for each in steps})
    return steps


def as_loaded(save: SaveFile, name: str | None) -> Campaign:
    """What loading a checkpoint would give. Nothing is written."""
    return without_publishing(_read(save, name)[1], save.campaign)


def prepare_load(save: SaveFile, name: str | None) -> Loaded:
    """Keep what a load replaces. It is then recorded like any other command."""
    name, checkpoint = _read(save, name)
    campaign = without_publishing(checkpoint, save.campaign)
    held_back = len(difference(checkpoint, campaign).get("reveals", ()))
    return Loaded(campaign, name, save.checkpoints.keep("before-load", save.pieces), held_back)


def trim(save: SaveFile) -> str:
    """Free room in a save. Gives the checkpoint that has all that it held."""
    with save.writing():
        save.refresh()
        kept = save.checkpoints.keep_original("before-trim", save.pieces)
        log: list[Stored] = [*save.campaign.old_log.values()] or [*save.campaign.log.values()]
        campaign = save.campaign.drop(*log[: len(log) // 2 or 1])
        save.commit(campaign, difference(save.campaign, campaign), dict.fromkeys(save.journal))
    return kept


def _read(save: SaveFile, name: str | None) -> tuple[str, Campaign]:
    name, checkpoint = save.read_checkpoint(name)
    return name, checkpoint.campaign


def _keep_redo_steps(save: SaveFile, undone: int) -> None:
    """Keep the campaign as it was before they were undone, so that `load` brings them back."""
    try:
        campaign, steps = journal.stepped(save.journal, save.campaign, back=False, times=undone)
    except Refusal:  # A hand edit stands in the way, so they are kept as steps.
        campaign, steps = save.campaign, []
    copy = Contents(save.data)
    copy.stage(campaign, difference(save.campaign, campaign), {each.id: each for each in steps})
    save.checkpoints.keep("undone", copy.database.flush())
