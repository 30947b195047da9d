"""Textual's terminal driver, writing each frame as soon as it is drawn."""

from contextlib import suppress
from functools import cached_property
from typing import TextIO

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message


class DirectDriver(LinuxDriver):
    """The stock one writes from a thread, which waits half a millisecond for the interpreter.

    A link that has stalled holds this one up once its buffers are full, as it does the stock one.
    """

    @cached_property
    def _terminal(self) -> TextIO:
        """Buffered whatever the environment says, so that a frame is sent whole."""
        file = self._file
        assert file
        return open(file.fileno(), "w", encoding=file.encoding, errors=file.errors, closefd=False)

    def write(self, data: str) -> None:
        with suppress(OSError):  # The link has gone, and the app is about to hang up.
            self._terminal.write(data)
        self._loop.call_soon_threadsafe(self.flush)

    def send_message(self, message: Message) -> None:
        """The stock one starts a task for each key."""
        self._loop.call_soon_threadsafe(self._app.post_message, message)

    def flush(self) -> None:
        with suppress(OSError):
            self._terminal.flush()

    def close(self) -> None:
        self.flush()
        super().close()
