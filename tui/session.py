"""The only writer: take the lock, see the file, run a line, save it, and only then reply."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from copy import copy
from pathlib import Path
from random import Random

from msgspec import Struct

from tui import limits
from tui.commands import requests
from tui.commands.declare import Effect, Game, verb_of
from tui.commands.execute import Played, execute
from tui.copying import replace
from tui.errors import DamagedSave, Refusal
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice
from tui.store import folder, history, journal, recovery
from tui.store.checkpoints import summary_of
from tui.store.save import SaveFile
from tui.text import printable
from tui.views.replies import saves
from tui.views.reply import EVENT_WORDS, Page, Reply


class Foreseen(Struct, frozen=True):
    answer: Played | requests.Request
    after: Campaign  # As the line would leave it.
    game: Game  # What it was worked out from,
    random: Random  # and the source of that game's dice.


class Session:
    def __init__(self, path: Path, seed: int | None = None, checkpoint_first: str = "") -> None:
        self.save = recovery.opened(path, checkpoint_first)
        self.fault = ""  # Why the file cannot be used just now.
        # An app with a screen answers `share` itself. It is told whether a key began the line.
        self.share: Callable[[requests.Share, bool], Reply] = self._share_without_screen
        self._random = Random(seed)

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

    def run(
        self,
        line: str,
        pasted: str = "",
        by_key: bool = False,
        foreseen: Foreseen | None = None,
        while_saving: Callable[[Campaign], None] | None = None,
    ) -> Reply:
        """Raises Refusal, and nothing else. A key may be a slip, so it loses no redo steps.

        What was `foreseen` of this line just now is not worked out again. `while_saving` is given
        the new campaign while the drive is at work, and must show nothing of it yet.
        """
        self.save.while_saving = while_saving
        try:
            return self._run(_cleaned(line), pasted, by_key, foreseen)
        except Refusal:
            raise
        except Exception as error:
            raise self.log_error(line, error) from error
        finally:
            self.save.while_saving = None

    def rehearse(self, line: str, pasted: str = "") -> tuple[Campaign, Reply]:
        """What a line that only changes the campaign would do. Nothing is saved."""
        played = execute(self._game(Random(0), pasted), _cleaned(line))
        assert isinstance(played, Played)
        return played.campaign, played.reply

    def audition(self, line: str) -> Reply:
        """A line's reply with real dice, so that it differs each time. Nothing is saved."""
        self.refresh()
        played = execute(self._game(self._random, ""), _cleaned(line))
        assert isinstance(played, Played)
        return played.reply

    def foresee(self, line: str, pasted: str = "") -> Foreseen:
        """What any line would do. Nothing is saved, and no dice are used up."""
        self.refresh()
        random, steps = copy(self._random), self.save.journal
        game, after = self._game(random, pasted), self.campaign
        match answer := execute(game, _cleaned(line)):
            case Played():
                after = answer.campaign
            case requests.Step():
                after = journal.stepped(steps, after, answer.back, answer.times)[0]
            case requests.Amend():
                amended = self._amended(self._game(copy(random), pasted), answer)[0].campaign
                after = journal.with_edits_kept(steps, after, amended)
            case requests.LoadCheckpoint():
                after = history.as_loaded(self.save, answer.name)
        return Foreseen(answer, after, game, random)

    def steps_back_to(self, log_id: int) -> int | None:
        """How many undo steps leave that log line as the last. None if it is out of reach."""
        return journal.steps_back_to(self.save.journal, self.campaign, log_id)

    def prepare(self) -> None:
        """Do now what the first command would otherwise have to."""
        EVENT_WORDS.import_all()
        self.save.prepare()
        with suppress(Exception):  # It only fills caches. A real command will report any fault.
            self.rehearse("next")

    def checkpoint(self, kind: str) -> None:
        """An automatic one. A disk too full for it must not keep the GM out of the game."""
        with suppress(OSError):
            self.save.checkpoints.keep(kind, self.save.pieces)

    def log_error(self, doing: str, error: Exception) -> Refusal:
        from tui.store.error_log import logged

        return logged(self.save.path, doing, error)

    def refresh(self) -> None:
        self.fault = recovery.fault_in(self.save)

    def _game(self, random: Random, pasted: str) -> Game:
        return Game(
            self.campaign, Dice(lambda sides: random.randrange(sides) + 1), self.name, pasted
        )

    def _run(self, line: str, pasted: str, by_key: bool, foreseen: Foreseen | None) -> Reply:
        verb = verb_of(line)
        with nullcontext() if verb.effect is Effect.ASKS else self.save.writing():
            self.refresh()
            if self.fault and not verb.despite_damage:
                raise DamagedSave(self.fault)
            if foreseen and foreseen.game.campaign is self.campaign:
                game, answer, self._random = foreseen.game, foreseen.answer, foreseen.random
            else:
                game = self._game(self._random, pasted)
                answer = execute(game, line)
            amends = False
            if isinstance(answer, requests.Amend):
                (answer, line), amends = self._amended(game, answer), True
            elif isinstance(answer, requests.LoadCheckpoint):
                answer = self._loaded(answer.name)
            elif isinstance(answer, requests.Share):
                return self.share(answer, by_key)
            elif not isinstance(answer, Played):
                return self._carry_out(answer)
            if answer.campaign is self.campaign:
                return answer.reply
            ended = history.record(
                self.save, answer.campaign, line, game.dice.rolled, amends=amends, by_key=by_key
            )
            return saves.past_redoing(answer.reply, ended) if ended > 1 else answer.reply

    def _amended(self, game: Game, request: requests.Amend) -> tuple[Played, str]:
        """The last command played again with other dice, and its line."""
        before, step = journal.before_last_command(self.save.journal, self.campaign)
        if not step.dice:
            raise Refusal(
                f"The last command rolled no dice: {step.line}\n"
                "For an older roll, `drop` what it told the players, and type it again."
            )
        if not (verb := verb_of(step.line)).amendable:
            raise Refusal(f"The dice of `{verb.name}` cannot be amended. Use: set NAME sig=N")
        game.dice.earlier = step.dice
        played = execute(replace(game, campaign=before), step.line, request.faces)
        assert isinstance(played, Played)
        return replace(played, reply=saves.amended(played.reply)), step.line

    def _loaded(self, name: str | None) -> Played:
        if self.fault:
            restored, self.fault = recovery.restore(self.save, name), ""
            return Played(self.campaign, Reply(f"Loaded {restored}"))
        loaded = history.prepare_load(self.save, name)
        return Played(loaded.campaign, saves.loaded(loaded.name, loaded.replaced, loaded.held_back))

    def _carry_out(self, request: requests.Errand) -> Reply:
        checkpoints = self.save.checkpoints
        match request:
            case requests.Step(back=back, times=times):
                last = history.step(self.save, back, times)[-1]
                return saves.stepped(back, times, last.line, last.amends)
            case requests.SaveCheckpoint(name=name):
                if name is None or name.lower() == "quick":
                    return saves.saved(checkpoints.keep("quick", self.save.pieces))
                return saves.saved(name, checkpoints.keep_named(name, self.save.pieces))
            case requests.ListCheckpoints():
                return saves.checkpoint_list(checkpoints.summaries())
            case requests.ListCampaigns():
                return Reply(
                    picture=lambda _: [str(summary_of(path)) for path in folder.campaigns()],
                    page=Page.CAMPAIGNS,
                )
            case requests.OpenCampaign(name=name, new=new):
                self._open(name, new)
                return Reply(f"Opened {self.name}.")
            case requests.WriteExport(kind=kind, path=path, text=text, replace=overwrite):
                from tui.store.exports import write_export

                write_export(self.save.path, kind, path, text, overwrite)
                return Reply(f"Wrote {path.absolute()}")

    def _share_without_screen(self, request: requests.Share, _: bool) -> Reply:
        from tui.sharing import without_screen

        return Reply(without_screen(self.save.path, request))

    def _open(self, campaign: str, new: bool) -> None:
        path = folder.campaign_path(campaign)
        if not (new or SaveFile(path).is_known() or folder.is_sample(path)):
            raise Refusal(f"{folder.no_such_campaign(campaign)} To start it, add: new")
        self.save, self.fault = recovery.opened(path), ""
        self.checkpoint("opened")


def _cleaned(line: str) -> str:
    """Control codes are spelt out before anything is stored, so that they stay text for good."""
    limits.within(len(line), limits.LINE_LENGTH, "characters in a line")
    try:
        line.encode()
    except UnicodeError:
        raise Refusal("That line is not UTF-8 text. Save the file as UTF-8.") from None
    return printable(" ".join(line.strip().split("\n")))
