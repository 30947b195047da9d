"""The GM's screen. A key becomes a line, the session saves it, and the panes follow one value."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType

from tui.commands.declare import Effect, Preview, verb_of
from tui.errors import Refusal
from tui.listing import Tone
from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.session import Session
from tui.text import quoted
from tui.ui import running
from tui.ui.keys import CONFIRM, SCREEN_KEYS, applicable, filled, why_nothing_happened
from tui.ui.pages import Opening, page_named
from tui.ui.panel import FilterLine, Page
from tui.ui.panes import Pane
from tui.ui.requests import (
    Act,
    Clicked,
    Close,
    OfferLine,
    Open,
    Pin,
    Request,
    RunBlock,
    RunLine,
    Say,
)
from tui.ui.workspace import Workspace
from tui.views.reply import Reply
from tui.widgets.drawing import draw_if_settled, draw_now
from tui.widgets.line_view import LineView
from tui.widgets.table import Table

_DISMISS = "ctrl+n"


class MainScreen(Workspace):
    BINDINGS: ClassVar[list[BindingType]] = [
        *SCREEN_KEYS,
        Binding(CONFIRM, "answer_notice(True)"),
        Binding(_DISMISS, "answer_notice(False)"),
    ]

    def __init__(self, session: Session, panes: Sequence[Pane]) -> None:
        super().__init__(session.campaign, panes, lambda line: session.rehearse(line)[0])
        self.session = session
        self._last_aloud = ""
        self._text_before: str | None = None  # On the line, before the key in hand.

    def say(self, text: str, tone: Tone = "") -> None:
        self.replies.show(Reply(text), tone)

    def follow_session(self) -> None:
        """Whatever has happened, this brings the screen into line with the save."""
        session = self.session
        self._follow(session.campaign)
        self.header.show(session.name, is_saved=not session.fault)
        offer = f"\n{CONFIRM} does that; {_DISMISS} leaves things as they are."
        self.alarm.show(session.fault or (session.notice and session.notice + offer))
        self.follow_selection()

    def _follow(self, campaign: Campaign) -> None:
        if self.campaign is not campaign:
            self.campaign = campaign

    def _get_ready_for(self, campaign: Campaign) -> None:
        """Nothing is drawn until the request is served, and a failed save is followed back."""
        try:
            self._follow(campaign)
        except Exception as error:  # A fault in a pane must not stop the save.
            self.post_message(LineView.Failed(error))

    def report(self, doing: str, error: Exception) -> None:
        self.say(str(self.session.log_error(doing, error)), "error")

    def on_line_view_failed(self, failure: LineView.Failed) -> None:
        self.report("drawing", failure.error)

    # Keys and pastes. They only post requests, or move what is on the screen already.

    def take_key(self, key: str) -> bool:
        pane, fields = self.board.active, self._fields()
        if declared := applicable(pane.title, frozenset(fields)).get(key):
            line, *after_cursor = filled(declared, fields)
            self.post_message(OfferLine(line, after_cursor[0]) if after_cursor else RunLine(line))
        elif key in [str(each.number) for each in self.board.panes]:
            self.board.activate(self.board.panes[int(key) - 1])
        elif key == "enter" and pane.rows.selected in pane.rows.listing.groups:
            pane.action_fold()
        elif why := why_nothing_happened(key):
            self.say(why, "loud")
        return bool(declared)

    def _fields(self) -> dict[str, str]:
        observers = senses(self.campaign).observers
        players = [caster for caster in observers if caster.pc] or observers
        chosen = [caster for caster in players if caster.id == self.roster.viewpoint.chosen]
        reader = {"pc": quoted((chosen or players)[0].name)} if players else {}
        return self.board.active.fields() | reader

    def take_paste(self, text: str) -> None:
        line = self.line
        if line and (line.value or line is not self.command_line):
            line.take_text(text)
            return
        from tui.ui.pasting import meaning_of_paste  # It brings in all the importers.

        if request := meaning_of_paste(text):
            self.post_message(request)

    def before_input(self, key: str) -> None:
        self.fill_in()
        self._text_before = self.line.value if self.line else None
        self.replies.needs_more_room = False
        if key != "o" and not self.line:
            self.replies.forget_refusal()
        for page in self.board.pages:
            if page.gives_way and not page.has_binding(key):
                self.close(page)

    def after_input(self) -> None:
        # A refusal stays in view while the cursor goes to the fault.
        if self.line and self.line.value != self._text_before:
            self.replies.forget_refusal()
        self.follow_selection()

    def action_type_lines(self) -> None:
        self.command_line.open(is_typed=True, stays_open=True)

    def action_next_pane(self, step: int) -> None:
        panes = self.board.panes
        self.board.activate(panes[(panes.index(self.board.active) + step) % len(panes)])

    def action_zoom(self) -> None:
        self.board.zoomed = not self.board.zoomed

    def action_edit(self) -> None:
        from tui.ui.pages.form import Form

        pane = self.board.active
        if name := pane.fields().get("name"):
            entries = (
                entry for entry in self.campaign.entries.values() if quoted(entry.name) == name
            )
            self.post_message(Open(Form(self.campaign, next(entries))))
        else:
            self.take_key("c" if "spell" in pane.fields() else "enter")

    async def action_filter(self) -> None:
        if isinstance(table := self.board.top, Table):
            await self.open_line(FilterLine(table))

    def action_unfilter(self) -> None:
        self.board.active.filter("")

    def action_page(self, name: str) -> None:
        self.post_message(Open(self._page(name)))

    def action_whole_reply(self) -> None:
        self.post_message(Open(_page_of("The last reply", self.replies.last)))

    def action_copy(self) -> None:
        if aloud := self._last_aloud:
            self.app.copy_to_clipboard(aloud)
        self.say(f'Copied: "{aloud}"' if aloud else "The last command gave no line to read.")

    def action_answer_notice(self, going_back: bool) -> None:
        if self.session.notice:
            self.session.notice = ""
            self.post_message(RunLine("load taken-back", confirmed=True) if going_back else Say(""))

    def _page(self, name: str, named: int | None = None, query: str = "") -> Page:
        chosen = self.roster.viewpoint.chosen
        opening = Opening(self.session, self.board.active.title, chosen, named, query)
        return page_named(name, opening)

    # Requests, from the keys above or from any widget.

    @on(Request)
    async def _serve(self, request: Request) -> None:
        request.stop()
        try:
            if isinstance(request, RunLine) and (progress := running.progress_of(request.line)):
                self.header.progress = progress
                draw_now(self)
            with self.app.batch_update():
                await self._grant(request)
                self.follow_session()
            draw_if_settled(self)
        except Exception as error:
            self.report("on the screen", error)

    async def _grant(self, request: Request) -> None:
        match request:
            case RunLine():
                try:
                    await self._run_line(request)
                finally:
                    self.header.progress = ""
            case RunBlock():
                self._run_block(request)
            case OfferLine(before, after, selected):
                self._offer(before + selected, after)
                self.command_line.select_back(len(selected))
            case Say(text, tone):
                self.say(text, tone)
            case Open(Page() as page):
                await self.open_page(page)
            case Pin(Page() as page):
                self.pin(page)
            case Close(None):
                self.close_pages()
                self.command_line.close()
            case Close(widget) if widget:
                self.close(widget)
            case Act(action):
                await self.run_action(action)
            case Clicked(Pane() as pane) if not self.board.pages and not self.other_lines:
                self.replies.needs_more_room = False
                self.board.activate(pane)

    def _offer(self, before: str, after: str = "") -> None:
        if not self.command_line.is_open:
            self.command_line.open(is_typed=False, stays_open=False)
        self.command_line.set_text(before, after)

    async def _run_line(self, request: RunLine) -> None:
        known = self.campaign.entries
        if request.previewed:
            self.close_pages()
        try:
            outcome = running.run_line(self.session, request, self._get_ready_for)
        except Refusal as refusal:
            if request.pasted and not self.board.pages:
                self._offer(f"{request.line} ")
                self.command_line.pasted = request.pasted
            self.say(str(refusal), "error")
            return
        if isinstance(outcome, running.MustAsk):
            self._ask(outcome)
            return
        if request.then:
            request.then()
        if request.closes_pages or self.command_line.is_open:
            self.close_pages()
        self._follow(self.session.campaign)
        if isinstance(outcome, running.MustPreview):
            self.say("")
            await self.open_page(self._preview_of(request, outcome.reply))
        elif page := self._page_for(request.line, outcome):
            self.say("")
            self.replies.last = outcome
            await self.open_page(page)
        else:
            self._show_reply(outcome)
            self._select(outcome.about, is_new=outcome.about not in known)

    def _show_reply(self, reply: Reply) -> None:
        self._last_aloud = reply.aloud
        self.replies.show(reply)

    def _preview_of(self, request: RunLine, reply: Reply) -> Page:
        if verb_of(request.line).preview is Preview.ROLLED:
            from tui.ui.pages.rolled import RolledPreview

            return RolledPreview(request, reply, self.campaign)
        from tui.ui.pages.preview import ImportPreview

        return ImportPreview(request, reply)

    def _page_for(self, line: str, reply: Reply) -> Page | None:
        if reply.page:
            return self._page(reply.page.name.lower(), reply.about, reply.query)
        needs_room = verb_of(line).effect is Effect.ASKS and (
            reply.picture or self.replies.overflows(reply)
        )
        return _page_of(line, reply) if needs_room else None

    def _select(self, entry: int | None, is_new: bool) -> None:
        """While lines are being typed the roster stays put, or all its chances would change."""
        moves_roster = is_new and not self.command_line.is_open and self.board.active is self.roster
        for pane in self.board.panes if entry else ():
            if pane.lists_entries and (moves_roster or pane is not self.roster):
                pane.select(entry)

    def _run_block(self, block: RunBlock) -> None:
        match running.run_block(self.session, block, self.history.remember):
            case running.MustAsk() as question:
                self._ask(question)
            case running.Stopped(line, why, rest):
                self.command_line.open(is_typed=False, stays_open=True)
                self.command_line.set_text(line)
                self.command_line.rest_of_block = rest
                self.say(why, "error")
            case reply:
                self._show_reply(reply)

    def _ask(self, question: running.MustAsk) -> None:
        from tui.ui.dialogs import Question

        answer = partial(self._answered, question.if_agreed)
        self.app.push_screen(Question(question.title, question.consequences, answer))

    def _answered(self, request: Request, agreed: bool) -> None:
        if agreed:
            self.post_message(request)
        else:
            self.command_line.close()
            self.post_message(
                Say("That was not done. To type a command, start with a colon.", "loud")
            )


def _page_of(title: str, reply: Reply) -> Page:
    from tui.ui.pages.kinds import ReplyPage

    return ReplyPage(title, reply)
