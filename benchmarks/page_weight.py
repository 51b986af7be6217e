"""The bytes of a first visit to the front page, as Chromium counts them: python -m benchmarks.page_weight"""

import sys
import tempfile
from collections import Counter
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from tests.client.web.browsing import chromium
from tests.support.server import Server

LIMIT = 150_000


def first_load(url):
    """The bytes on the wire by kind of file, and the number of requests. Frames are counted uncompressed."""
    sizes, requests = Counter(), []
    with chromium() as browser:
        page = browser.new_page()
        page.on("requestfinished", lambda request: requests.append(request))
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: sizes.update(frames=len(frame.encode()))),
        )
        page.goto(url)
        page.locator(".tile").first.wait_for()
        page.wait_for_load_state("networkidle")
        for request in requests:
            measured = request.sizes()
            sizes[PurePosixPath(urlsplit(request.url).path).suffix or ".html"] += measured["responseBodySize"]
            sizes["headers"] += measured["responseHeadersSize"]
    return sizes, len(requests)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder, limits=True) as server:
        sizes, requests = first_load(server.url)
    for kind, size in sizes.most_common():
        print(f"{kind:8} {size / 1000:6.1f} KB")
    print(
        f"{'in all':8} {sizes.total() / 1000:6.1f} KB in {requests} requests; the limit is {LIMIT // 1000} KB"
    )
    return sizes.total() >= LIMIT


if __name__ == "__main__":
    sys.exit(main())
