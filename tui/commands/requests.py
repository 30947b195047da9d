"""What a verb may ask the session to do, for whatever lies outside the campaign."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tui.lazy import Reusable


class Step(Struct, frozen=True):
    """Undo or redo."""

    back: bool
    times: int


class Amend(Struct, frozen=True):
    faces: Sequence[int]


class SaveCheckpoint(Struct, frozen=True):
    name: str | None


class LoadCheckpoint(Struct, frozen=True):
    name: str | None


class ListCheckpoints(Struct, frozen=True):
    pass


class OpenCampaign(Struct, frozen=True):
    name: str
    new: bool


class ListCampaigns(Struct, frozen=True):
    pass


class WriteExport(Struct, frozen=True):
    kind: str
    path: Path
    text: Iterable[str | Reusable]  # Its pieces, which may be made as they are written.
    replace: bool


class Share(Struct, frozen=True):
    """Start the players' page, or act on it. None leaves a setting as it was."""

    action: Literal["stop", "new"] | None = None
    port: int | None = None
    url: str | None = None


# These make no undo step of their own.
Errand = Step | SaveCheckpoint | ListCheckpoints | OpenCampaign | ListCampaigns | WriteExport
Request = Amend | LoadCheckpoint | Share | Errand
