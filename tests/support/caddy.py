"""Caddy as a real process, with TLS from its own local authority, on loopback."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.waiting import wait_for

LOCAL_ONLY = "auto_https disable_redirects\nskip_install_trust\ndefault_bind 127.0.0.1"


@contextmanager
def caddy(folder, caddyfile, ready_url, **variables):
    program = shutil.which("caddy") or pytest.skip("needs caddy")
    places = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    env = os.environ | places | {"CADDY_OPTIONS": LOCAL_ONLY} | variables
    log = folder / "caddy.log"

    def answers():
        try:
            return httpx.get(ready_url, verify=False, trust_env=False).is_success
        except httpx.TransportError:
            return False

    words = [program, "run", "--adapter", "caddyfile", "--config", caddyfile]
    with log.open("wb") as output, subprocess.Popen(words, env=env, stderr=output) as process:
        try:
            wait_for(answers, log.read_text)
            yield folder / "caddy/pki/authorities/local/root.crt"
        finally:
            process.kill()
