"""A user's file as bytes, and bytes as text."""

import logging
from pathlib import Path

from tui import limits
from tui.errors import Refusal, cause
from tui.extras import import_without


def file_bytes(path: Path) -> bytes:
    try:
        limits.within(path.stat().st_size, limits.IMPORT_BYTES, "bytes in an import")
        if not path.is_file():
            raise Refusal("It is not a file.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{cause(error)}: {path.absolute()}") from None


def decoded(data: bytes) -> str:
    import_without("bs4", "soupsieve")  # It would take longer than all the rest of an import.
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It would print what the refusal says.
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if (text := found.unicode_markup) is None or "\0" in text:
        raise Refusal("It holds bytes that are not text. From a spreadsheet, save it as CSV.")
    if text and found.contains_replacement_characters:
        raise Refusal("It is not in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    return text
