"""Whatever is sent, wherever a player is, the answer is never a fault of the server."""

from tests.support.request_fuzzer import Fuzzer

MAIN_PAGES = {"/", "/lobby", "/agenda", "/tables", "/me", "/play/{game}", "/t/{code}", "/review/{link}"}


def test_no_request_gives_an_internal_error(local_server):  # which also checks its log
    fuzzer, wanted = Fuzzer(local_server, seed=1), {*MAIN_PAGES, "waiting", "playing", "over"}
    for count in range(20_000):
        sent, answer = fuzzer.step()
        assert answer.get("code") != "Internal", f"{sent!r:.600}"
        if count >= 1000 and wanted <= fuzzer.visited:
            break
    assert wanted <= fuzzer.visited
