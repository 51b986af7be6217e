"""`python -m` or `-c` as a real process, forked from one that has done the imports, which cost the most."""

import contextlib
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

_READ_AT_START = ("PYTHON", "LD_", "LANG", "LC_", "TZ")  # by the interpreter, so a fork would not heed them
_LOADED_AT_START = ("sitecustomize.py", "duelhall_server")
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preloaded"])


def can_fork(words, variables):
    if words[0] != sys.executable or words[1] not in ("-m", "-c"):
        return False
    if any(Path(folder, name).exists() for folder in _added_paths(variables) for name in _LOADED_AT_START):
        return False
    return not any(name.startswith(_READ_AT_START) for name in variables.keys() - {"PYTHONPATH"})


def _added_paths(variables):
    return list(filter(None, variables.get("PYTHONPATH", "").split(os.pathsep)))


def _run(words, env, cwd, streams):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for number, stream in streams.items():
        os.dup2(stream.fileno(), number)
        stream.close()
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = os.fdopen(number, "w" if number else "r", 1 if number == 2 else -1, "utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    sys.path[:0] = _added_paths(env)
    sys.argv = words[2:]
    if words[1] == "-m":
        runpy.run_module(words[2], run_name="__main__", alter_sys=True)
    else:
        exec(words[2], {"__name__": "__main__"})


class Forked:
    """Stands for a `psutil.Popen`. `streams` are open files, by the descriptor that each becomes."""

    def __init__(self, words, env, cwd, streams):
        streams = {number: Connection(os.dup(file.fileno())) for number, file in streams.items()}
        self._process = _FORKS.Process(target=_run, args=(words, env, cwd, streams), daemon=True)
        self._process.start()
        self.pid = self._process.pid
        for stream in streams.values():
            stream.close()

    @classmethod
    def piped(cls, words, env, cwd):
        """With `stdin` and `stdout`, which has its errors too."""
        (its_input, typed), (shown, its_output) = os.pipe(), os.pipe()
        with os.fdopen(its_input) as source, os.fdopen(its_output, "w") as sink:
            process = cls(words, env, cwd, {0: source, 1: sink, 2: sink})
        process.stdin = os.fdopen(typed, "w", encoding="utf-8")
        process.stdout = os.fdopen(shown, encoding="utf-8")
        return process

    def __getattr__(self, name):
        return getattr(psutil.Process(self.pid), name)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(str(self.pid), timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)
