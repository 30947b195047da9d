"""The players' recap, as Markdown: the story by scene, and then the board."""

from collections.abc import Iterator

from tui.markdown import bullets, escaped, section
from tui.players.board import Card
from tui.players.published import Published, Scene, with_times
from tui.players.wording import capitalised


def recap(published: Published) -> str:
    lines = ["# The story so far"]
    for scene in published.scenes:
        lines += section(scene.title, bullets(_dated(scene)))
    cards = (section(card.title, _card_lines(card), level=3) for card in published.board.cards)
    lines += section("The case board", [line for card in cards for line in card][1:])
    return "\n".join(lines if len(lines) > 1 else [*lines, "", "Nothing yet."]) + "\n"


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
