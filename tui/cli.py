"""The entry point. Each call imports only what it needs, and `do` never loads Textual."""

import argparse
import atexit
import gc
import io
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tui.errors import Refusal, cause
from tui.extras import import_without
from tui.store import folder
from tui.terminal import displayable

if TYPE_CHECKING:
    from tui.session import Session

USAGE = """\
spellspoor                         open the last campaign; the first time, the sample
spellspoor CAMPAIGN                open a campaign, or start one
spellspoor do CAMPAIGN [LINE ...]  run lines with no screen; with no LINE, from standard input
spellspoor watch CAMPAIGN          the players' screen: live, read-only, reveals only
spellspoor serve CAMPAIGN          the same as a web page; it prints the link
spellspoor list                    the campaigns, last played first
spellspoor recover CAMPAIGN        replace a damaged save with the latest state that was played
spellspoor trim CAMPAIGN           free room: move the older half of the log to a checkpoint"""
_COULD_NOT_START = 2


def main() -> None:
    gc.disable()  # Until start-up is over: it makes much that lasts, and little garbage.
    sys.setswitchinterval(0.0005)  # Or a thread that packs or syncs a file waits 5 ms at each step.
    parser = argparse.ArgumentParser(
        "spellspoor",
        usage="\n" + USAGE,
        description="CAMPAIGN is a name in the saves folder, or a path that ends in .json.",
        allow_abbrev=False,
        # With no width given, it would import shutil to find one, which is slow.
        formatter_class=partial(argparse.HelpFormatter, width=80),
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.add_argument("--json", action="store_true", help="do: print one JSON object a line")
    parser.add_argument("--keep-going", action="store_true", help="do: go on past a refused line")
    parser.add_argument("--listen", metavar="ADDRESS", help="serve: in place of loopback")
    parser.add_argument("--port", type=int, metavar="N", help="serve: 0 takes a free one")
    parser.add_argument("--url", help="serve: where a tunnel or proxy puts the page")
    options = parser.parse_intermixed_args()
    try:
        status = _dispatch(options)
    except (Refusal, OSError) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        print(displayable(f"spellspoor: {reason}"), file=sys.stderr)
        status = _COULD_NOT_START
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    sys.exit(status)


def _dispatch(options: argparse.Namespace) -> int:
    match options.words:
        case ["do", campaign, *lines]:
            return _do(campaign, lines, options)
        case ["watch", campaign]:
            return _watch(campaign)
        case ["serve", campaign]:
            return _serve(campaign, options)
        case ["recover", campaign]:
            return _recover(folder.campaign_path(campaign))
        case ["trim", campaign]:
            return _trim(folder.campaign_path(campaign))
        case ["list"]:
            return _list()
        case []:
            return _play(None, options.seed)
        case [campaign] if campaign not in ("do", "watch", "serve", "recover"):
            return _play(campaign, options.seed)
    raise Refusal(f"That is not a call that I know. These are:\n{USAGE}")


def _do(campaign: str, lines: list[str], options: argparse.Namespace) -> int:
    import_without("msgspec", "typing_extensions")  # Python 3.11 has all that it wants of that.
    from tui.headless import run_lines
    from tui.session import Session

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    session = Session(folder.campaign_path(campaign), options.seed, checkpoint_first="script")
    gc.freeze()
    gc.enable()
    script = (
        io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape") if not lines else None
    )
    given = (line for argument in lines for line in argument.split("\n"))
    status = run_lines(session, script or given, options.json, options.keep_going)
    # All is saved and printed. Once any threads have ended, there is no need to unload the modules.
    atexit.register(os._exit, status)
    return status


def _list() -> int:
    from tui.store.checkpoints import summary_of

    for path in folder.campaigns():
        print(displayable(str(summary_of(path))))
    return 0


def _recover(path: Path) -> int:
    from tui.store.recovery import recover

    print(displayable(recover(path)))
    return 0


def _trim(path: Path) -> int:
    from tui.store import history, recovery

    if not path.exists():
        raise Refusal(folder.no_such_campaign(path.stem))
    kept = history.trim(recovery.opened(path))
    print(f"Cleared the older half of the log, and the undo history. Checkpoint {kept} has both.")
    return 0


def _require_terminal() -> None:
    if not all(map(os.isatty, (0, 1, 2))):
        raise Refusal(
            "The screen needs a terminal (over SSH, use ssh -t). "
            "To run lines without one: spellspoor do CAMPAIGN LINE"
        )


def _agrees(question: str) -> bool:
    try:
        return input(displayable(f"{question} [y/N] ")).strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _session_for_screen(campaign: str | None, seed: int | None) -> "Session":
    from tui.session import Session
    from tui.store.recovery import Recoverable
    from tui.store.save import SaveFile

    path = folder.campaign_path(campaign) if campaign else folder.last_campaign()
    is_new = not SaveFile(path).is_known() and not folder.is_sample(path)
    if is_new and not _agrees(f"{folder.no_such_campaign(campaign or path.stem)} Start it?"):
        raise Refusal("Nothing was started. `spellspoor list` shows the campaigns.")
    try:
        return Session(path, seed)
    except Recoverable as offer:
        if not _agrees(f"{offer}\nDo that now?"):
            raise Refusal("Nothing was changed.") from None
    _recover(path)
    return Session(path, seed)


def _play(campaign: str | None, seed: int | None) -> int:
    _require_terminal()
    session = _session_for_screen(campaign, seed)
    from tui.ui.app import Spellspoor

    return Spellspoor(session).run_in_terminal()


def _watch(campaign: str) -> int:
    _require_terminal()
    path = folder.campaign_path(campaign)
    if not path.is_file():
        raise Refusal(f"There is no campaign '{campaign}'.")  # The others' names may be secrets.
    from tui.players.screen import Watch

    return Watch(path).run_in_terminal()


def _serve(campaign: str, options: argparse.Namespace) -> int:
    path = folder.campaign_path(campaign)
    if folder.is_sample(path) and not path.exists():
        from tui.store.recovery import opened

        opened(path)
    if not path.is_file():
        raise Refusal(folder.no_such_campaign(campaign))
    from tui.serving import serve_alone

    return serve_alone(path, options.listen, options.port, options.url)
