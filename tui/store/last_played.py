"""A spare copy of the save as Spellspoor last left it.

If the save differs from it, something else has changed the save, and the copy has what was there.
The copy is never synced: the save itself is what outlasts a power cut.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tui.errors import DamagedSave
from tui.save_reading import Pieces, read_again
from tui.store.atomic import write_atomically
from tui.store.folder import side_folder


class LastPlayed:
    def __init__(self, save: Path) -> None:
        self.path = side_folder(save, make=False) / "last-played.json"
        self._next = self.path.with_suffix(".next")

    def read(self, saved: bytes = b"") -> bytes:
        """Empty if there is none. `saved` is what the save holds now."""
        if saved and self._next.exists() and _content(self._next, saved) == saved:
            return saved  # Its writer has not finished, or was killed after saving.
        return _content(self.path, saved)

    @contextmanager
    def becoming(self, data: Pieces) -> Iterator[Callable[[], None]]:
        """Wrap the writing of the save, so that a kill at any point leaves a copy that matches.

        Call what it gives before the save is replaced.
        """

        def write() -> None:
            with suppress(OSError):  # A nearly full disk may still have room for the save.
                write_atomically(self._next, data, self._next.with_suffix(".tmp"), sync=False)

        try:
            yield write
        except Exception:
            with suppress(OSError):
                self._next.unlink()
            raise
        with suppress(OSError):
            # Renaming over the old copy would make ext4 write the new one out at once.
            self.path.unlink(missing_ok=True)
            self._next.rename(self.path)

    def replace(self, data: bytes) -> None:
        with self.becoming([data]) as write:
            write()


def _content(path: Path, likely: bytes) -> bytes:
    try:
        return read_again(path, likely)
    except DamagedSave:
        return b""
