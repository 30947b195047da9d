"""What a line would bring in, shown before it is kept."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.commands.tokens import tokens
from tui.ui.pages.kinds import TextPage
from tui.ui.requests import RunLine, Say
from tui.views.reply import Reply


class ImportPreview(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "keep", "import"),
        Binding("escape,q,ctrl+c", "cancel", "cancel"),
    ]
    must_be_answered = True

    def __init__(self, request: RunLine, reply: Reply) -> None:
        super().__init__("Import preview: nothing has changed yet", reply.text)
        self._request = replace(request, then=None)
        self._other_kind = "places" if reply.facts["kind"] == "casters" else "casters"
        self.bind("tab", "switch", f"read as {self._other_kind}")
        if reply.facts["needs_update"]:
            self.bind("exclamation_mark", "overwrite", "overwrite those passed over")

    def action_keep(self) -> None:
        self.post_message(replace(self._request, previewed=True))

    def action_overwrite(self) -> None:
        self._preview_instead(f"{self._request.line} update")

    def action_switch(self) -> None:
        verb, file, *options = tokens(line := self._request.line)
        kept = [word for word in options if word.text not in ("casters", "places")]
        words = [line[word.start : word.end] for word in (verb, file, *kept)]
        self._preview_instead(" ".join([*words, self._other_kind]))

    def _preview_instead(self, line: str) -> None:
        """This one stays if that line is refused."""
        self.post_message(replace(self._request, line=line, closes_pages=True))

    def action_cancel(self) -> None:
        self.action_close()
        self.post_message(Say("Nothing was imported."))
