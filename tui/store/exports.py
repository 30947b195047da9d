"""Writing an export, without ever silently replacing a file that Spellspoor did not write."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from tui.errors import Refusal, cause
from tui.store.atomic import PRIVATE_FILE, write_atomically
from tui.store.folder import side_folder


def write_export(save: Path, kind: str, path: Path, text: Iterable[str], replace: bool) -> None:
    try:
        path = path.resolve()
        if path.suffix.lower() == ".json" or side_folder(save, make=False) in path.parents:
            raise Refusal("An export cannot take the place of a save. Use a .md or .csv name.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Give a file's name.")
        if path.exists() and not replace and _receipt(kind, path) not in _receipts(save):
            raise Refusal(
                f"{path} is there already, and is not an untouched {kind} export of this "
                "campaign. Choose another name, or add: replace"
            )
        data = (piece.encode() for piece in text)
        write_atomically(path, data, mode=0o666 if kind == "players" else PRIVATE_FILE)
    except (OSError, RuntimeError) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        raise Refusal(f"Cannot write {path}: {reason}.") from None
    with suppress(OSError):
        receipts = "\n".join([*_receipts(save)[-500:], _receipt(kind, path)])
        write_atomically(side_folder(save) / "exports", receipts.encode(), sync=False)


def _receipt(kind: str, path: Path) -> str:
    # The kind is part of it, so the GM's recap never lands on the file that players can see.
    with path.open("rb") as file:
        return f"{kind}:{file_digest(file, 'sha256').hexdigest()}"


def _receipts(save: Path) -> list[str]:
    with suppress(OSError):
        return (side_folder(save, make=False) / "exports").read_text(errors="replace").split()
    return []
