"""Opening a save that may be damaged, and going on from the latest state that was played."""

from pathlib import Path

from tui.errors import DamagedSave, Refusal
from tui.rules.loading import without_publishing
from tui.store import folder
from tui.store.format import NewerSave
from tui.store.save import SaveFile
from tui.text import quoted


class Recoverable(DamagedSave):
    """A damaged or missing save that has a good checkpoint. The message offers it."""


def opened(path: Path, checkpoint_first: str = "") -> SaveFile:
    """The campaign at this path, which is started if there has never been one."""
    save = SaveFile(path, checkpoint_first)
    save.create()
    try:
        save.refresh()
    except NewerSave:
        raise
    except DamagedSave as fault:
        if not (good := save.checkpoints.newest_good()):
            raise DamagedSave(f"{fault} It has no good checkpoint to go back to.") from None
        campaign = path.stem if path.parent == folder.saves_folder() else str(path)
        raise Recoverable(
            f"{fault} The newest good checkpoint is {good.name}, from {good.real_time} "
            f"({good.game_time}). To go on from it, keeping any damaged file: "
            f"spellspoor recover {quoted(campaign)}"
        ) from None
    return save


def fault_in(save: SaveFile) -> str:
    """Refresh a save that is in play. Gives the reason why it cannot be used, if there is one."""
    try:
        save.refresh()
    except NewerSave as fault:
        return str(fault)
    except DamagedSave as fault:
        good = save.checkpoints.newest_good()
        offer = f", or go on from the newest good checkpoint: load {good.name}" if good else "."
        return f"{fault} Mend it{offer}"
    return ""


def restore(save: SaveFile, name: str | None) -> str:
    """Put a checkpoint in the place of a damaged save. Gives its name, and where that went."""
    with save.writing():
        if not _is_damaged(save):
            raise Refusal(f"{save.path.name} has been mended meanwhile, so it was left as it is.")
        name, checkpoint = save.checkpoints.read(name)
        campaign = checkpoint.campaign
        if save.data:  # The players' screen still shows the last state that was good.
            campaign = without_publishing(campaign, save.campaign)
        aside = save.restore(checkpoint, campaign)
    return f"{name}. The damaged file is kept as {aside}" if aside else f"{name}."


def recover(path: Path) -> str:
    """`spellspoor recover`. Gives what was done."""
    save = SaveFile(path)
    if not save.is_known():
        raise Refusal(folder.no_such_campaign(path.stem))
    with save.writing():
        if not _is_damaged(save):
            return f"{path.name} is not damaged, so it was left as it is. {save.notice}".strip()
        if not (good := save.checkpoints.newest_good()):
            raise Refusal(f"{path.name} has no good checkpoint to go back to.")
        return f"Restored {restore(save, good.name)}"


def _is_damaged(save: SaveFile) -> bool:
    try:
        save.refresh()
    except NewerSave:
        raise
    except DamagedSave:
        return True
    return False
