"""Whatever is sent, wherever a player is, the answer is never a fault of the server."""

from tests.support.request_fuzzer import Fuzzer
from tests.support.server import Server


def test_no_request_gives_an_internal_error(tmp_path):
    with Server(tmp_path, "--bot-seconds", 0.01, "--workers", 1) as server:  # which also checks its log
        fuzzer = Fuzzer(server, seed=1)
        for _ in range(1000):
            sent, answer = fuzzer.step()
            assert answer.get("code") != "Internal", f"{sent!r:.600}\n{server.log()[-3000:]}"
        assert {"/", "waiting", "playing", "over"} < fuzzer.visited
