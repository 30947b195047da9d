"""Writing an export, without ever silently replacing a file that Spellspoor did not write."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from tui.errors import Refusal, cause
from tui.lazy import Reusable
from tui.store.atomic import PRIVATE_FILE, freed_afterwards, write_atomically
from tui.store.folder import side_folder
from tui.store.reused_texts import ReusedTexts

_BLOCK = 1 << 16


def write_export(
    save: Path, kind: str, path: Path, text: Iterable[str | Reusable], replace: bool
) -> None:
    reused = ReusedTexts(side_folder(save, make=False))
    try:
        path = path.resolve()
        if path.suffix.lower() == ".json" or side_folder(save, make=False) in path.parents:
            raise Refusal("An export cannot take the place of a save. Use a .md or .csv name.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Give a file's name.")
        if path.exists() and not replace and not _is_untouched(save, kind, path):
            raise Refusal(
                f"{path} is there already, and is not an untouched {kind} export of this "
                "campaign. Choose another name, or add: replace"
            )
        mode = 0o666 if kind == "players" else PRIVATE_FILE
        with freed_afterwards(path):
            write_atomically(path, reused.encoded(text), mode=mode)
    except (OSError, RuntimeError) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        raise Refusal(f"Cannot write {path}: {reason}.") from None
    with suppress(OSError):
        receipts = "\n".join([*_receipts(save)[-500:], _receipt(kind, path)])
        write_atomically(side_folder(save) / "exports", receipts.encode(), sync=False)
        reused.written_to(path)


def _is_untouched(save: Path, kind: str, path: Path) -> bool:
    if _receipt(kind, path) in (receipts := _receipts(save)):
        return True
    from hashlib import file_digest  # Version 1.0 kept this slower kind of receipt.

    with path.open("rb") as file:
        return f"{kind}:{file_digest(file, 'sha256').hexdigest()}" in receipts


def _receipt(kind: str, path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            checksum = crc32(block, checksum)
        # The kind is part of it, so the GM's recap never lands on the file that players can see.
        return f"{kind}:{file.tell()}:{checksum}"


def _receipts(save: Path) -> list[str]:
    with suppress(OSError):
        return (side_folder(save, make=False) / "exports").read_text(errors="replace").split()
    return []
