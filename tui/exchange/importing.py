"""An import: from a file or a paste to the roster, all of it or none."""

from hashlib import sha256
from pathlib import Path

from bs4.dammit import UnicodeDammit

from tui import limits
from tui.errors import Refusal, cause
from tui.exchange.merging import Merge
from tui.exchange.mythras import read_creatures
from tui.exchange.report import Report
from tui.exchange.table import read_table
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice


def import_file(
    campaign: Campaign, path: Path, update: bool, dice: Dice
) -> tuple[Campaign, Report]:
    try:
        text = _read(path)
        is_json = path.suffix.lower() == ".json"
        return _import(campaign, text, str(path.resolve()), is_json, update, dice)
    except Refusal as fault:
        raise Refusal(f"Nothing was imported from {path.name}. {fault}") from None


def import_pasted(
    campaign: Campaign, text: str, update: bool, dice: Dice
) -> tuple[Campaign, Report]:
    try:
        limits.within(len(text), limits.IMPORT_BYTES, "characters in an import")
        origin = f"paste {sha256(text.encode(errors='replace')).hexdigest()[:12]}"
        return _import(campaign, text, origin, False, update, dice)
    except Refusal as fault:
        raise Refusal(f"Nothing was imported. {fault}") from None


def _read(path: Path) -> str:
    try:
        limits.within(path.stat().st_size, limits.IMPORT_BYTES, "bytes in an import")
        if not path.is_file():
            raise Refusal("It is not a file.")
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{cause(error)}: {path.absolute()}") from None
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Refusal("It is not text. From a spreadsheet, save it as CSV in UTF-8.")
    return text


def _import(
    campaign: Campaign, text: str, origin: str, is_json: bool, update: bool, dice: Dice
) -> tuple[Campaign, Report]:
    if not text.strip():
        raise Refusal("It is empty.")
    if is_json or "".join(text[:200].split()).startswith(("[{", '{"')):
        arrivals, report = read_creatures(text), Report()
    else:
        arrivals, report = read_table(text)
    return Merge(campaign, origin, update, dice).of(arrivals, report)
