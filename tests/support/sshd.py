"""OpenSSH's own sshd on loopback, with keys, settings and a HOME that are all in one folder."""

import getpass
import os
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from benchmarks.ptymeter import PtyMeter
from tests.support.process import eventually

SSHD = shutil.which("sshd", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
MANUAL = Path(__file__).parents[2] / "docs/ssh.md"
# As root, sshd needs /run/sshd and records each login. It gets folders that only it can see.
_PRIVATE_FOLDERS = "mount -t tmpfs none /run && mount -t tmpfs none /var/log && mkdir /run/sshd"
_AS_ROOT = ["unshare", "--mount", "sh", "-c", f'{_PRIVATE_FOLDERS} && exec "$@"', "sh"]
_WRAPPER = _AS_ROOT if os.geteuid() == 0 else []


def why_sshd_cannot_run():
    if not (SSHD and shutil.which("ssh")):
        return "needs OpenSSH's ssh and sshd"
    if subprocess.run([*_WRAPPER, "true"], capture_output=True, check=False).returncode:
        return "as root, sshd needs a mount namespace of its own"
    return None


def line_in_manual(pattern):
    (line,) = re.findall(f"^{pattern}$", MANUAL.read_text("utf-8"), re.MULTILINE)
    return line


class Host:
    def __init__(self, folder, home):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        host, gm, players = map(self._new_key, ("host", "gm", "players"))
        players_line = line_in_manual("restrict.*").replace("ssh-ed25519 AAAA...", players)
        (folder / "authorized_keys").write_text(f"{gm}\n{players_line}\n")
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {host}\n")
        (folder / "sshd_config").write_text(f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey "{folder}/host"
            PidFile "{folder}/pid"
            AuthorizedKeysFile "{folder}/authorized_keys"
            AuthenticationMethods publickey
            StrictModes no
            PermitUserRC no
            SetEnv "HOME={home}" "TMUX_TMPDIR={folder}" LANG=C.UTF-8
        """)
        (folder / "ssh_config").write_text(f"""
            HostName 127.0.0.1
            Port {self.port}
            UserKnownHostsFile "{folder}/known_hosts"
            IdentityAgent none
            BatchMode yes
        """)

    def _new_key(self, name):
        path = self.folder / name
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-C", "", "-f", path], check=True)
        return path.with_suffix(".pub").read_text().strip()

    def typed(self, line, key="gm"):
        """A terminal on which an `ssh` line is given to a shell. Every host is this one."""
        ssh = ["ssh", "-F", str(self.folder / "ssh_config"), "-i", str(self.folder / key)]
        line = line.replace("you@", f"{getpass.getuser()}@")
        return PtyMeter(["sh", "-c", f'ssh() {{ exec {shlex.join(ssh)} "$@"; }}; {line}'])


@contextmanager
def hosting(folder, home):
    folder.mkdir()
    host = Host(folder, home)
    with subprocess.Popen([*_WRAPPER, SSHD, "-De", "-f", folder / "sshd_config"]) as server:
        try:
            eventually(lambda: (folder / "pid").exists() or server.poll() is not None)
            assert server.poll() is None, "sshd did not start."
            yield host
        finally:
            server.terminate()
