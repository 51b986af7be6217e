"""The image's health check. It asks /readyz of the server that the environment describes."""

import sys
from http.client import HTTPConnection

from duelhall_server.cli.platform import follow_platform
from duelhall_server.settings import read_settings

if __name__ == "__main__":
    settings = read_settings()
    follow_platform(settings)
    host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    server = HTTPConnection(host, settings.port, timeout=5)
    try:
        server.request("HEAD", "/readyz")
        sys.exit(server.getresponse().status != 200)
    except OSError as error:
        sys.exit(f"no answer on port {settings.port}: {error}")
