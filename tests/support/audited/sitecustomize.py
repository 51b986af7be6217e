"""On PYTHONPATH, this has the ssh process log each file that it touches, but for code, and each program."""

import json
import os
import sys

CODE = (sys.prefix, sys.base_prefix, *filter(None, os.environ["PYTHONPATH"].split(os.pathsep)))
PACKAGES = ("duelhall_client", "duelhall_shared")
READING = ("open", "os.listdir", "os.scandir")
CHANGING = ("os.mkdir", "os.remove", "os.rename", "os.system", "os.exec", "os.fork", "subprocess.Popen")


def is_code(path):
    return path in sys.path or path.startswith(CODE) or any(f"/{name}" in path for name in PACKAGES)


def audit(event, details):
    if event in READING or event in CHANGING:
        path = str(details[0]) if details else ""
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in CHANGING or not is_code(path):
            os.write(2, json.dumps({"event": "touched", "how": event, "what": path}).encode() + b"\n")


if "duelhall_client.ssh" in sys.orig_argv:
    sys.dont_write_bytecode = True
    sys.addaudithook(audit)
    os.write(2, b'{"event": "audited"}\n')
