"""The record of faults in Spellspoor itself."""

import os
import time
import traceback
from pathlib import Path

from tui.errors import Unexpected
from tui.store.atomic import PRIVATE_FILE
from tui.store.folder import side_folder


def logged(save: Path, doing: str, error: Exception) -> Unexpected:
    entry = f"{time.ctime()}  {doing!a}\n{''.join(traceback.format_exception(error))}\n"
    try:
        path = side_folder(save) / "errors.log"
        with os.fdopen(
            os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, PRIVATE_FILE), "ab"
        ) as log:
            log.write(entry.encode(errors="replace"))
        where = f"The details are in {path}"
    except OSError:
        where = "It could not be logged."
    return Unexpected(f"Spellspoor hit an unexpected error ({error!r}). Your save is safe. {where}")
