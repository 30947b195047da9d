"""An SSH server on loopback that gives each login Spellspoor on a pty, as sshd would."""

import asyncio
import fcntl
import os
import struct
import subprocess
import termios
import threading
from contextlib import contextmanager, suppress

import asyncssh

from benchmarks.ptymeter import PtyMeter
from tests.support.process import COMMAND


class Host(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False


class Server:
    def __init__(self):
        self.logins = []
        self.port = 0

    def login(self, campaign):
        options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"]
        call = ["ssh", "-tt", "-F", "/dev/null", "-p", str(self.port), *(f"-o{o}" for o in options)]
        return PtyMeter([*call, "127.0.0.1", campaign])

    async def listen(self):
        key = asyncssh.generate_private_key("ssh-ed25519")
        listener = await asyncssh.create_server(
            Host, "127.0.0.1", 0, server_host_keys=[key], process_factory=self._serve,
            encoding=None, line_editor=False,
        )  # fmt: skip
        self.port = listener.get_port()
        return listener

    async def _serve(self, channel):
        master, slave = os.openpty()
        columns, rows, *_ = channel.term_size
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.logins.append(
            subprocess.Popen(
                [*COMMAND, channel.command], stdin=slave, stdout=slave, stderr=slave,
                start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        )  # fmt: skip
        os.close(slave)
        loop = asyncio.get_running_loop()

        def relay():
            try:
                channel.stdout.write(os.read(master, 1 << 16))
            except OSError:
                loop.remove_reader(master)
                channel.exit(0)

        loop.add_reader(master, relay)
        with suppress(asyncssh.Error, OSError):
            while keys := await channel.stdin.read(4096):
                os.write(master, keys)
        loop.remove_reader(master)
        os.close(master)


@contextmanager
def serving():
    server, loop = Server(), asyncio.new_event_loop()
    listener = loop.run_until_complete(server.listen())
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield server
    finally:
        for login in server.logins:
            login.kill()
            login.wait()
        loop.call_soon_threadsafe(listener.close)
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0.2), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
