"""What the dice gave for a line, to be kept or rolled again."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.commands.tokens import tokens
from tui.listing import Tone
from tui.rules.campaign import Campaign
from tui.ui.pages.kinds import ReplyPage
from tui.ui.requests import RunLine, Say
from tui.views.replies.sandbox import DETAIL, HEADING
from tui.views.reply import Reply

_TONES: dict[int, Tone] = {HEADING: "accent", DETAIL: ""}  # By indent. The rest name entries.


class RolledPreview(ReplyPage):
    """The line is kept with the seed that was shown, so it makes just the same again."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "keep", "keep"),
        Binding("r", "roll_again", "roll again"),
        Binding("escape,q,ctrl+c", "cancel", "cancel"),
    ]
    must_be_answered = True

    def __init__(self, request: RunLine, reply: Reply, rolled_for: Campaign) -> None:
        super().__init__("Rolled up: nothing has changed yet", reply)
        self._rolled_for = rolled_for
        line = request.line
        words = (line[word.start : word.end] for word in tokens(line) if word.key != "seed")
        self._unseeded = replace(request, line=" ".join(words), then=None, closes_pages=True)
        self._seeded = replace(
            self._unseeded, line=f"{self._unseeded.line} seed={reply.facts['seed']}"
        )

    def set_paragraphs(self, width: int) -> None:
        details = self.reply.picture(width) if self.reply.picture else ()
        self.paragraphs = [(self.reply.text.partition("\n")[0], ""), *map(_toned, details)]

    def campaign_changed(self) -> None:
        """After a change from outside, the same seed may give something else."""
        if self.display and self.campaign is not self._rolled_for:
            self._rolled_for = self.campaign
            self.post_message(self._seeded)

    def action_keep(self) -> None:
        self.post_message(replace(self._seeded, previewed=True, confirmed=True))

    def action_roll_again(self) -> None:
        self.post_message(self._unseeded)

    def action_cancel(self) -> None:
        self.action_close()
        self.post_message(Say("Nothing was generated."))


def _toned(line: str) -> tuple[str, Tone]:
    return line, _TONES.get(len(line) - len(line.lstrip(" ")), "title")
