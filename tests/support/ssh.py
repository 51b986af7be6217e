"""OpenSSH's own client, in a pipe and in tmux. It reads none of this computer's ssh settings."""

import os
import shlex
import shutil
import subprocess

import pytest

from tests.support.terminal import Terminal
from tests.support.waiting import wait_for


def ssh_port(server):
    return [record for record in server.records() if record["event"] == "listening for ssh"][-1]["port"]


def new_key(path):
    shutil.which("ssh-keygen") or pytest.skip("needs OpenSSH")
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def ssh_options(server, key=None):
    """The first visit notes the host's key, and any later one insists on it."""
    shutil.which("ssh") or pytest.skip("needs OpenSSH")
    options = {
        "Port": ssh_port(server),
        "UserKnownHostsFile": server.folder / "known_hosts",
        "GlobalKnownHostsFile": os.devnull,
        "HostKeyAlias": "duel",
        "StrictHostKeyChecking": "accept-new",
        "IdentityAgent": "none",
        "IdentitiesOnly": "yes",
        "IdentityFile": key or "none",
        "LogLevel": "ERROR",
    }
    return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in options.items())]


def ssh(server, name, *flags, key=None):
    return ["ssh", *ssh_options(server, key), *map(str, flags), "--", f"{name}@127.0.0.1"]


def run_ssh(words, stdin=""):
    return subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", timeout=60)


def piped(server, name, *command, flags=(), key=None):
    return Terminal(server.folder, *command, command=ssh(server, name, *flags, key=key))


class Tmux:
    """One pane, which stays to be read when its command has ended."""

    def __init__(self, folder, words, size=(80, 24)):
        shutil.which("tmux") or pytest.skip("needs tmux")
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", folder / f"tmux-{id(self)}"]
        command = f"{shlex.join(map(str, words))}; echo status $?; exec cat"
        self._run("new-session", "-d", "-x", size[0], "-y", size[1], "sh", "-c", command)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _run(self, *words):
        command = [*self._tmux, *map(str, words)]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def close(self):
        subprocess.run([*self._tmux, "kill-server"], capture_output=True)

    def screen(self, *flags):
        return self._run("capture-pane", "-p", *flags)

    def sees(self, text):
        wait_for(lambda: text in self.screen("-J"), lambda: f"{text} in\n{self.screen()}")

    def press(self, *keys):
        self._run("send-keys", *keys)

    def type(self, line):
        self.press("-l", f"{line}\r")

    def paste(self, text):
        self._run("set-buffer", text)
        self._run("paste-buffer", "-p")

    def click(self, text):
        self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.screen().splitlines(), 1) if text in line)
        place = f"0;{line.index(text) + 1};{y}"
        self.press("-l", f"\x1b[<{place}M\x1b[<{place}m")

    def resize(self, width, height):
        self._run("resize-window", "-x", width, "-y", height)

    def flag(self, name):
        return self._run("display-message", "-p", f"#{{{name}}}").strip() == "1"
