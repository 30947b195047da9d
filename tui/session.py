"""The only writer: take the lock, see the file, run a line, save it, and only then reply."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import asdict

from tui import limits
from tui.commands.execute import execute
from tui.commands.parse import verb_of
from tui.commands.turn import Reply, Turn
from tui.errors import DamagedSave, Refusal
from tui.rules.campaign import Campaign, difference
from tui.rules.dice import Dice, Roll
from tui.save_reading import read_save
from tui.store import folder, journal
from tui.store.checkpoints import summary_of
from tui.store.format import decode
from tui.store.save import SaveFile
from tui.text import printable


class Session:
    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.save = _opened(path)
        self.fault = ""  # Why the file cannot be used just now.
        self.width, self.on_screen = 80, False
        self.pasted = ""
        self._random = Random(seed)

    @property
    def campaign(self) -> Campaign:
        return self.save.campaign

    @property
    def name(self) -> str:
        return self.save.path.stem

    def run(self, line: str, pasted: str = "") -> Reply:
        """Raises Refusal, and nothing else."""
        try:
            return self._run(_cleaned(line), pasted)
        except Refusal:
            raise
        except Exception as error:
            raise self.log_error(line, error) from error

    def rehearse(self, line: str, pasted: str = "") -> tuple[Campaign, Reply]:
        """What a line that only changes the campaign would do. Nothing is saved."""
        self.pasted = pasted
        turn = self._turn(Random(0))
        reply = execute(turn, _cleaned(line))
        return turn.campaign, reply

    def checkpoint(self, kind: str) -> None:
        """An automatic one. A disk too full for it must not keep the GM out of the game."""
        with suppress(OSError):
            self.save.checkpoints.keep(kind, self.save.data)

    def log_error(self, doing: str, error: Exception) -> Refusal:
        from tui.store.error_log import logged

        return logged(self.save.path, doing, error)

    def _run(self, line: str, pasted: str) -> Reply:
        verb, self.pasted = verb_of(line), pasted
        with nullcontext() if verb.effect == "asks" else self.save.writing():
            self.refresh()
            if self.fault and verb.name not in ("load", "open", "help"):
                raise DamagedSave(self.fault)
            turn = self._turn(self._random)
            reply = execute(turn, line)
            if turn.campaign is not turn.before and (
                changes := difference(self.campaign, turn.campaign)
            ):
                steps = journal.recorded(
                    self.save.journal,
                    self.campaign,
                    changes,
                    turn.amends or line,
                    turn.dice.rolled,
                    amends=bool(turn.amends),
                )
                self.save.commit(turn.campaign, changes, steps)
        return reply

    def _turn(self, random: Random) -> Turn:
        return Turn(self.campaign, Dice(lambda sides: random.randint(1, sides)), self)

    def refresh(self) -> None:
        try:
            self.save.refresh()
            self.fault = ""
        except DamagedSave as fault:
            good = self.save.checkpoints.newest_good()
            offer = f", or go on from the newest good checkpoint: load {good.stem}" if good else "."
            self.fault = f"{fault} Mend it{offer}"

    # What follows is the Desk that verbs see.

    def step(self, back: bool) -> str:
        campaign, step = journal.stepped(self.save.journal, self.campaign, back)
        self.save.commit(campaign, difference(self.campaign, campaign), {step.id: step})
        return ("amending " if step.amends else "") + step.line

    def last_command(self) -> tuple[Campaign, str, Sequence[Roll]]:
        campaign, step = journal.before_last_command(self.save.journal, self.campaign)
        return campaign, step.line, step.dice

    def save_checkpoint(self, name: str | None) -> str:
        if name is None or name.lower() == "quick":
            return f"Saved checkpoint {self.save.checkpoints.keep('quick', self.save.data)}."
        kept = self.save.checkpoints.keep_named(name, self.save.data)
        return f"Saved checkpoint {name}." + (
            f" The one it replaces is now {kept}." if kept else ""
        )

    def load_checkpoint(self, name: str | None) -> tuple[Campaign, str]:
        path = self.save.checkpoints.find(name)
        try:
            data = read_save(path)
            campaign = decode(data)[0]
        except DamagedSave as fault:
            raise Refusal(f"Checkpoint {path.stem} cannot be loaded: {fault}.") from None
        if self.fault:
            kept, self.fault = self.save.restore(data), ""
            return self.campaign, f"Loaded {path.stem}.{kept}"
        kept = self.save.checkpoints.keep("before-load", self.save.data)
        return campaign, f"Loaded {path.stem}. To take that back: undo, or load {kept}"

    def checkpoint_facts(self) -> list[dict[str, Any]]:
        glances = map(summary_of, self.save.checkpoints.newest_first())
        return [asdict(glance) | {"text": str(glance)} for glance in glances]

    def campaigns(self) -> list[str]:
        return [str(summary_of(path)) for path in folder.campaigns()]

    def switch(self, campaign: str, new: bool) -> str:
        path = folder.campaign_path(campaign)
        if not (new or path.exists() or folder.is_sample(path)):
            raise Refusal(f"{folder.no_such_campaign(campaign)} To start it, add: new")
        self.save, self.fault = _opened(path), ""
        self.checkpoint("opened")
        return f"Opened {self.name}."

    def export(self, kind: str, path: Path, text: str, replace: bool) -> None:
        from tui.store.exports import write_export

        write_export(self.save.path, kind, path, text, replace)


def _opened(path: Path) -> SaveFile:
    save = SaveFile(path)
    save.create()
    save.refresh()
    return save


def _cleaned(line: str) -> str:
    """Control codes are spelt out before anything is stored, so that they stay text for good."""
    limits.within(len(line), limits.LINE_LENGTH, "characters in a line")
    try:
        line.encode()
    except UnicodeError:
        raise Refusal("That line is not UTF-8 text. Save the file as UTF-8.") from None
    return printable(" ".join(line.strip().split("\n")))
