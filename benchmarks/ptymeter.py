"""Run a terminal program in a pty and time what a user would see (Linux only).

Output is timestamped as it arrives; pyte parses it later, outside the timed path.
"""

from __future__ import annotations

import ctypes
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import pyte

_MODE_QUERY = re.compile(rb"\x1b\[\?(\d+)\$p")
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[(?:\?\d+\$p|[<>=?][\d;]*u)")


class PtyMeter:
    """One command on its own controlling terminal. Use as a context manager."""

    def __init__(
        self,
        argv: Sequence[str],
        *,
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        columns, rows = size
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._unparsed: deque[tuple[float, bytes]] = deque()
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self._started = self._painted = time.perf_counter()
        try:
            self.process = subprocess.Popen(
                argv,
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env=env,
                cwd=cwd,
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        finally:
            os.close(slave)

    def __enter__(self) -> PtyMeter:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, first: float, quiet: float, limit: float) -> tuple[float, int]:
        """Read until `quiet` seconds of silence; return (time of last byte, bytes)."""
        last, total, wait = time.perf_counter(), 0, first
        deadline = last + limit
        while (left := deadline - time.perf_counter()) > 0:
            if not select.select([self._master], [], [], min(wait, left))[0]:
                break
            try:
                data = os.read(self._master, 1 << 16)
            except OSError:  # EIO: the program has closed its terminal.
                break
            last, total, wait = time.perf_counter(), total + len(data), quiet
            self._unparsed.append((last, data))
            for mode in _MODE_QUERY.findall(data):  # Like xterm: "not recognised".
                os.write(self._master, b"\x1b[?" + mode + b";0$y")
        return last, total

    def _parse(self, until: str | None = None) -> bool:
        while not (found := until is not None and until in self._drawn()):
            if not self._unparsed:
                break
            self._painted, data = self._unparsed.popleft()
            self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        return found

    @property
    def text(self) -> str:
        """The screen, as of the last output read."""
        self._parse()
        return self._drawn()

    def _drawn(self) -> str:
        # pyte's own `display` fails part-way through a frame that overwrites a wide character.
        screen = self._screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return "\n".join("".join(row[x].data for x in range(screen.columns)) for row in rows)

    @property
    def cells(self) -> list[list[pyte.screens.Char]]:
        """The screen with its colours."""
        self._parse()
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    def wait_for(self, text: str, timeout: float = 15.0) -> float:
        """Return the seconds from start to the arrival of the bytes that showed `text`."""
        deadline = time.perf_counter() + timeout
        while not self._parse(text):
            exited = self.process.poll() is not None
            received = self._read(0.1, 0.1, 2.0)[1]
            if time.perf_counter() > deadline or (exited and not received):
                raise TimeoutError(f"{text!r} never appeared:\n{self.text}")
        return self._painted - self._started

    def cpu_until(self, text: str) -> float:
        """Return the CPU seconds that had been used when `text` was written."""
        while not any(text.encode() in data for _, data in self._unparsed):
            if not self._read(15, 0, 15)[1]:
                raise TimeoutError(f"{text!r} never appeared:\n{self.text}")
        return self.cpu_seconds()

    def send(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def key_to_paint(
        self, key: str, quiet: float = 0.05, timeout: float = 3.0
    ) -> tuple[float, int]:
        """Return (seconds to the last byte of the burst, bytes); (0, 0) if nothing came."""
        self._read(0, 0, timeout)
        sent = time.perf_counter()
        self.send(key)
        last, total = self._read(timeout, quiet, timeout)
        return (last - sent if total else 0.0), total

    def key_to_rest(self, key: str, quiet: float) -> tuple[float, int]:
        """As `key_to_paint`, but a silence does not count while the program is still at work."""
        self._read(0, 0, 1)
        painted = sent = time.perf_counter()
        self.send(key)
        total, was_busy = 0, True
        while True:
            last, received = self._read(quiet, quiet, 60)
            if received:
                painted, total = last, total + received
            if not (is_busy := self._is_busy()) and (received or not was_busy):
                last, received = self._read(0, 0, 1)
                if not received:
                    return painted - sent, total
                painted, total = last, total + received
            was_busy = is_busy

    def _is_busy(self) -> bool:
        """Whether any thread is running, or waiting for a core or the disk."""
        for stat in Path(f"/proc/{self.process.pid}/task").glob("*/stat"):
            with suppress(OSError):  # The thread has ended.
                if stat.read_text().rpartition(")")[2].split()[0] in "RD":
                    return True
        return False

    def cpu_seconds(self) -> float:
        """User + system time of the process, all threads."""
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def peak_rss(self) -> int:
        """Peak resident memory in bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024

    def idle(self, seconds: float) -> tuple[int, float]:
        """Send nothing for a while; return (bytes received, CPU seconds used)."""
        before = self.cpu_seconds()
        total = self._read(seconds, seconds, seconds)[1]
        return total, self.cpu_seconds() - before

    def hang_up(self) -> None:
        """Close the pty master, as sshd does when the link drops."""
        if self._master >= 0:
            os.close(self._master)
            self._master = -1

    def close(self) -> None:
        """Kill the process group that this meter started, if still running."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()
