"""Remake what comes from the code: the manual's tables, the sample save and the pictures."""

import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

from docs.drawing import svg
from docs.sample import played
from tui import bundled, limits
from tui.cli import USAGE
from tui.commands.manual import by_topic
from tui.exchange.cells import HEADINGS
from tui.rulings import RULINGS
from tui.session import Session
from tui.store.folder import SAMPLE, campaign_path
from tui.ui.app import Spellspoor
from tui.ui.keys import key_names, screen_key_help, shown_line, verb_keys
from tui.widgets.key_bar import key_name
from tui.widgets.line_input import EDITING_KEYS

DOCS = Path(__file__).parent
# The keys that lead from the sample's first screen to each picture, and its size.
PICTURES = {
    "screenshot.svg": (["enter", "2", "6", "enter"], (88, 28)),
    "map.svg": (["3", "down", "enter", "2", "6", "enter", "H", "up"], (88, 28)),
    "case-board.svg": (["B"], (100, 20)),
}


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


async def screenshot(session: Session, keys: list[str], size: tuple[int, int]) -> str:
    app = Spellspoor(session)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        rows = [list(strip) for strip in app.screen._compositor.render_strips()]
        return svg(rows, app.screen.styles.background.hex.lower())


def main() -> None:
    for page in DOCS.glob("*.md"):
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SPELLSPOOR_SAVES=folder, TERM="xterm-256color")
        os.environ.pop("NO_COLOR", None)
        session = played(bundled.SAMPLE.with_suffix(".txt"), Path(folder, "played.json"))
        shutil.copyfile(session.save.path, bundled.SAMPLE)
    for name, (keys, size) in PICTURES.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(SPELLSPOOR_SAVES=folder)
            picture = asyncio.run(screenshot(Session(campaign_path(SAMPLE)), keys, size))
        (DOCS / name).write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
