"""The players' recap, as Markdown: the story by scene, and then the board."""

from collections.abc import Iterator

from tui.markdown import as_text, bullets, escaped, section
from tui.players.board import Card
from tui.players.published import Published, Scene, with_times
from tui.players.wording import capitalised


def recap(published: Published) -> Iterator[str]:
    """In pieces, as a long campaign's would take much memory as one text."""
    yield "# The story so far\n"
    for scene in published.scenes:
        yield as_text(section(scene.title, bullets(_dated(scene))))
    if not published.scenes:
        yield "\nNothing yet.\n"
    for number, card in enumerate(published.board.cards):
        lines = section(card.title, _card_lines(card), level=3)
        yield as_text(lines if number else section("The case board", lines[1:]))


def _dated(scene: Scene) -> Iterator[str]:
    for told, when in with_times(scene.lines, scene.when):
        yield f"At {when}: {told.text}" if when else told.text


def _card_lines(card: Card) -> list[str]:
    lines = ["```", *card.sigil.lines(), "```", ""] if card.sigil else []
    if len(card.rows) > 1:
        lines += ["These have the same signature:", ""]
    lines += bullets(
        " ".join([f"{capitalised(row.name)}: met {row.met}.", *row.notes]) for row in card.rows
    )
    return [*lines, "", escaped(" ".join(card.notes))] if card.notes else lines
