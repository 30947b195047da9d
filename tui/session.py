"""The only writer: take the lock, see the file, run a line, save it, and only then reply."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from copy import copy
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import asdict

from tui import limits
from tui.commands.execute import execute
from tui.commands.parse import verb_of
from tui.commands.turn import Reply, Turn
from tui.errors import DamagedSave, Refusal
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice, Roll
from tui.store import folder, history, journal, recovery
from tui.store.checkpoints import summary_of
from tui.store.save import SaveFile
from tui.text import count, printable


class Session:
    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.save = recovery.opened(path)
        self.fault = ""  # Why the file cannot be used just now.
        self.width, self.on_screen = 80, False
        self.pasted = ""
        self._random = Random(seed)
        self._foreseen: Campaign | None = None  # Set while a line is only being foreseen.
        self._by_key = False

    @property
    def campaign(self) -> Campaign:
        return self.save.campaign

    @property
    def name(self) -> str:
        return self.save.path.stem

    @property
    def notice(self) -> str:
        """Set when a change from outside has taken back commands. Clear it once it is shown."""
        return self.save.notice

    @notice.setter
    def notice(self, text: str) -> None:
        self.save.notice = text

    def run(self, line: str, pasted: str = "", by_key: bool = False) -> Reply:
        """Raises Refusal, and nothing else. A key may be a slip, so it loses no redo steps."""
        self._by_key = by_key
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

    def foresee(self, line: str, pasted: str = "") -> Campaign:
        """The campaign as any line would leave it. Nothing is saved, and no dice are used up."""
        line = _cleaned(line)
        self.refresh()
        if verb_of(line).effect == "asks":
            return self.campaign
        self.pasted, self._foreseen = pasted, self.campaign
        try:
            execute(turn := self._turn(copy(self._random)), line)
            if turn.amends:
                return journal.with_edits_kept(self.save.journal, self.campaign, turn.campaign)
            return self._foreseen if turn.campaign is turn.before else turn.campaign
        finally:
            self._foreseen = None

    def steps_back_to(self, log_id: int) -> int | None:
        """How many undo steps leave that log line as the last. None if it is out of reach."""
        return journal.steps_back_to(self.save.journal, self.campaign, log_id)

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
            if turn.campaign is not turn.before:
                history.record(
                    self.save,
                    turn.campaign,
                    turn.amends or line,
                    turn.dice.rolled,
                    amends=bool(turn.amends),
                    keep_redo=self._by_key,
                )
        return reply

    def _turn(self, random: Random) -> Turn:
        return Turn(self.campaign, Dice(lambda sides: random.randint(1, sides)), self)

    def refresh(self) -> None:
        self.fault = recovery.fault_in(self.save)

    # What follows is the Desk that verbs see.

    def step(self, back: bool, times: int = 1) -> str:
        if self._foreseen:
            self._foreseen, steps = journal.stepped(self.save.journal, self.campaign, back, times)
        else:
            steps = history.step(self.save, back, times)
        line = ("amending " if steps[-1].amends else "") + steps[-1].line
        return line if times == 1 else f"{count(times, 'step')}, as far as {line}"

    def last_command(self) -> tuple[Campaign, str, Sequence[Roll]]:
        campaign, step = journal.before_last_command(self.save.journal, self.campaign)
        return campaign, step.line, step.dice

    def save_checkpoint(self, name: str | None) -> str:
        if self._foreseen:
            return ""
        if name is None or name.lower() == "quick":
            return f"Saved checkpoint {self.save.checkpoints.keep('quick', self.save.data)}."
        kept = self.save.checkpoints.keep_named(name, self.save.data)
        return f"Saved checkpoint {name}." + (
            f" The one it replaces is now {kept}." if kept else ""
        )

    def load_checkpoint(self, name: str | None) -> tuple[Campaign, str]:
        if self._foreseen:
            return history.as_loaded(self.save, name), ""
        if self.fault:
            restored = recovery.restore(self.save, name)
            self.fault = ""
            return self.campaign, f"Loaded {restored}"
        loaded = history.prepare_load(self.save, name)
        waiting = f" {count(loaded.held_back, 'reveal')} that it had shown now must wait."
        return loaded.campaign, (
            f"Loaded {loaded.name}.{waiting if loaded.held_back else ''} "
            f"To take that back: undo, or load {loaded.replaced}"
        )

    def checkpoint_facts(self) -> list[dict[str, Any]]:
        return [asdict(each) | {"text": str(each)} for each in self.save.checkpoints.summaries()]

    def campaigns(self) -> list[str]:
        return [str(summary_of(path)) for path in folder.campaigns()]

    def switch(self, campaign: str, new: bool) -> str:
        path = folder.campaign_path(campaign)
        if not (new or SaveFile(path).is_known() or folder.is_sample(path)):
            raise Refusal(f"{folder.no_such_campaign(campaign)} To start it, add: new")
        self.save, self.fault = recovery.opened(path), ""
        self.checkpoint("opened")
        return f"Opened {self.name}."

    def export(self, kind: str, path: Path, text: str, replace: bool) -> None:
        from tui.store.exports import write_export

        write_export(self.save.path, kind, path, text, replace)


def _cleaned(line: str) -> str:
    """Control codes are spelt out before anything is stored, so that they stay text for good."""
    limits.within(len(line), limits.LINE_LENGTH, "characters in a line")
    try:
        line.encode()
    except UnicodeError:
        raise Refusal("That line is not UTF-8 text. Save the file as UTF-8.") from None
    return printable(" ".join(line.strip().split("\n")))
