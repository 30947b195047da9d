"""Remake what comes from the code: the manual's tables, the sample save and the screenshot."""

import asyncio
import io
import os
import re
import shutil
import tempfile
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import TerminalTheme

from tui import bundled, limits
from tui.cli import USAGE
from tui.commands.manual import by_topic
from tui.commands.parse import is_blank
from tui.exchange.cells import HEADINGS
from tui.rulings import RULINGS
from tui.session import Session
from tui.ui.app import Spellspoor
from tui.ui.keys import key_names, screen_key_help, shown_line, verb_keys
from tui.widgets.key_bar import key_name
from tui.widgets.line_input import EDITING_KEYS

DOCS = Path(__file__).parent
FRAME = TerminalTheme((18, 18, 18), (218, 218, 218), [(0, 0, 0)] * 8)  # Around the picture.


def table(titles: str, rows: list[tuple[str, ...]]) -> str:
    header = titles.split(", ")
    cells = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])


def spelt(keys: list[str]) -> str:
    return " ".join(f"`{key}`" for key in keys)


def blocks() -> dict[str, str]:
    verbs = (
        f"### {topic}\n\n" + table("Line, Does", [(f"`{v.usage}`", v.summary) for v in declared])
        for topic, declared in by_topic().items()
    )
    keys = [(f"`{key_name(k.key)}`", k.panes or "any", f"`{shown_line(k)}`") for k in verb_keys()]
    screen = [(spelt(names), does) for names, does in screen_key_help()]
    editing = [(spelt(key_names(key)), key.tooltip) for key in EDITING_KEYS]
    rulings = [
        (f"`{r.name}`", r.default, ", ".join(r.choices[1:]), r.whose, r.help)
        for r in RULINGS.values()
    ]
    headings = [names.split("|") for names in HEADINGS.values()]
    return {
        "shell": f"```\n{USAGE}\n```",
        "verbs": "\n\n".join(verbs),
        "keys": f"{table('Key, Does', screen)}\n\n{table('Key, Pane, Line', keys)}",
        "editing": table("Key, Does", editing),
        "rulings": table("Ruling, Default, Or, Whose, Meaning", rulings),
        "limits": table("What, At most", list(limits.STATED.items())),
        "headings": table(
            "Column, Also called", [(f"`{h[0]}`", ", ".join(h[1:])) for h in headings]
        ),
    }


def filled(page: str) -> str:
    made = blocks()
    pattern = r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)"
    return re.sub(pattern, lambda m: f"{m[1]}{made[m[2]]}\n{m[3]}", page, flags=re.DOTALL)


def play_sample(path: Path) -> Session:
    session = Session(path)
    for line in bundled.SAMPLE.with_suffix(".txt").read_text().splitlines():
        if not is_blank(line):
            session.run(line)
    # The sample starts with nothing to undo, so a stray `u` cannot take the scene apart.
    with session.save.writing():
        session.save.commit(session.campaign, {}, dict.fromkeys(session.save.journal))
    return session


async def screenshot(session: Session, keys: list[str], size: tuple[int, int] = (80, 24)) -> str:
    app = Spellspoor(session)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        strips = app.screen._compositor.render_strips()
    console = Console(width=size[0], record=True, file=io.StringIO())
    console.print(Segments([part for strip in strips for part in (*strip, Segment.line())]), end="")
    picture = console.export_svg(title="spellspoor", theme=FRAME, unique_id="screen")
    return re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # It would fetch a font.


def main() -> None:
    for page in DOCS.glob("*.md"):
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SPELLSPOOR_SAVES=folder, TERM="xterm-256color")
        os.environ.pop("NO_COLOR", None)
        session = play_sample(Path(folder, "new-pavis.json"))
        shutil.copyfile(session.save.path, bundled.SAMPLE)
        picture = asyncio.run(screenshot(session, ["enter", "2", "6", "enter"], (100, 28)))
    (DOCS / "screenshot.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
