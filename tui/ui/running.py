"""Running the screen's lines, and deciding which must be shown or agreed to first."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct

from tui.commands.declare import Preview, verb_of
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.session import Session
from tui.text import count
from tui.ui.requests import RunBlock, RunLine
from tui.ui.slips import consequences, published
from tui.views.reply import Reply


class MustAsk(Struct, frozen=True):
    title: str
    consequences: Sequence[str]
    if_agreed: RunLine | RunBlock


class MustPreview(Struct, frozen=True):
    reply: Reply


class Stopped(Struct, frozen=True):
    """A block has come to a line that is refused."""

    line: str
    why: str
    rest: RunBlock | None


def progress_of(line: str) -> str:
    """What to show while it runs. Empty for a line that is always quick."""
    with suppress(Refusal):
        return verb_of(line).progress
    return ""


def run_line(
    session: Session, request: RunLine, while_saving: Callable[[Campaign], None]
) -> Reply | MustAsk | MustPreview:
    """Raises Refusal."""
    line, pasted = request.line, request.pasted
    if verb_of(line).preview is Preview.CONFIRM and not request.previewed:
        return MustPreview(session.rehearse(line, pasted)[1])
    if verb_of(line).preview is Preview.ROLLED and not request.previewed:
        return MustPreview(session.audition(line))
    foreseen = None
    if not (request.typed or request.confirmed):
        foreseen = session.foresee(line, pasted)
        found = [*request.warnings, *consequences(foreseen)]
        # Asked again if the campaign has changed since, so that more would now happen.
        if not {*found} <= {*request.agreed}:
            return MustAsk(line, found, replace(request, agreed=found))
    return session.run(line, pasted, not request.typed, foreseen, while_saving)


def run_block(
    session: Session, block: RunBlock, remember: Callable[[str], None]
) -> Reply | MustAsk | Stopped:
    """Lines that would publish are asked about before any runs, as far as that can be foreseen."""
    if not block.agreed and (found := _plainly_published(session, block.lines)):
        title = f"{count(len(block.lines), 'pasted line')}"
        return MustAsk(title, found, replace(block, agreed=found))
    done = list(block.done)
    for index, line in enumerate(block.lines):
        try:
            foreseen = session.foresee(line)
            if not {*(found := published(session.campaign, foreseen.after))} <= {*block.agreed}:
                rest = RunBlock(block.lines[index:], [*block.agreed, *found], done)
                return MustAsk(f"Ran {count(len(done), 'line')}. Next: {line}", found, rest)
            done.append(session.run(line, by_key=True, foreseen=foreseen).in_full)
            remember(line)
        except Refusal as refusal:
            why, later = f"{refusal}\nRan {count(len(done), 'line')}.", block.lines[index + 1 :]
            if later:
                why += f" Enter runs this one and {len(later):,} more; Escape drops them."
            return Stopped(line, why, RunBlock(later, block.agreed) if later else None)
    return Reply("\n".join([f"Ran {count(len(done), 'line')}.", *filter(None, done)]))


def _plainly_published(session: Session, lines: Sequence[str]) -> list[str]:
    found = []
    for line in lines:
        with suppress(Refusal):
            if verb_of(line).publishes:
                after = session.foresee(line).after
                found += published(session.campaign, after)
    return found
