"""The saves folder, and the names of the campaigns in it."""

import os
from contextlib import suppress
from pathlib import Path

from tui import bundled, limits
from tui.errors import Refusal
from tui.store.atomic import PRIVATE_FOLDER, write_atomically
from tui.text import clipped, did_you_mean, fold, printable

SAMPLE = "sample"
_LAST = ".last"


def saves_folder() -> Path:
    if chosen := os.environ.get("SPELLSPOOR_SAVES"):
        return Path(chosen).expanduser().resolve()
    if bundled.IN_CHECKOUT:
        return (bundled.ROOT / "saves").resolve()
    from platformdirs import user_data_path

    return user_data_path("spellspoor").resolve()


def safe_name(name: str, what: str) -> str:
    """A name that can only ever be one file in the folder meant for it."""
    name = name.strip()
    limits.within(
        len(name.encode(errors="replace")), 2 * limits.NAME_LENGTH, "bytes in a file name"
    )
    if not name or name[0] == "." or set(name) & set("/\\\n") or printable(name) != name:
        raise Refusal(
            f"'{clipped(name)}' cannot name a {what}: no slashes, control codes or leading dot."
        )
    return name


def modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # Pruned or removed since it was listed.
        return 0


def campaigns() -> list[Path]:
    """Last played first."""
    found = (path for path in saves_folder().glob("*.json") if not path.name.startswith("."))
    return sorted(found, key=modified, reverse=True)


def campaign_path(name: str) -> Path:
    if name.lower().endswith(".json"):
        return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 - never raises
    path = saves_folder() / f"{safe_name(name, 'campaign')}.json"
    if not path.exists():
        path = next((p for p in campaigns() if fold(p.stem) == fold(name)), path)
    return path.resolve()


def is_sample(path: Path) -> bool:
    return path == saves_folder() / f"{SAMPLE}.json"


def no_such_campaign(name: str) -> str:
    names = {SAMPLE, *(path.stem for path in campaigns())}
    return f"There is no campaign '{name}'.{did_you_mean(name, names)}"


def last_campaign() -> Path:
    with suppress(OSError):
        path = Path(os.fsdecode((saves_folder() / _LAST).read_bytes()))
        if path.is_file():
            return path
    return next(iter(campaigns()), campaign_path(SAMPLE)).resolve()


def remember_last(path: Path) -> None:
    with suppress(OSError):
        saves_folder().mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        write_atomically(saves_folder() / _LAST, os.fsencode(path), sync=False)


def side_folder(save: Path, make: bool = True) -> Path:
    """Where a campaign's lock, checkpoints, screen state and error log are kept."""
    folder = save.with_suffix(".d")
    if make and not folder.is_dir():
        if save.parent == saves_folder():
            save.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    return folder
