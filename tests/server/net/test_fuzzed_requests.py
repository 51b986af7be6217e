"""Whatever is sent, wherever a player is, the answer is never a fault of the server."""

from duelhall_server.features.analysis import engine
from tests.support.player import X_WINS, play
from tests.support.request_fuzzer import Fuzzer

MAIN_PAGES = {"/", "/lobby", "/agenda", "/tables", "/me", "/play/{game}", "/t/{code}", "/review/{link}"}


def open_a_review(ada, bob):
    """Chance alone may need thousands of requests to find one."""
    bob.ask(type="join", code=ada.ask(type="new", game="classic", options={"first": "me"})["code"])
    ada.wait(phase="playing")
    play(ada, bob, *X_WINS)
    ada.line("/review")


def test_no_request_gives_an_internal_error(local_server, monkeypatch):  # the server also checks its log
    monkeypatch.setattr(engine, "_WAIT_SECONDS", 0)
    fuzzer, wanted = Fuzzer(local_server, seed=1), {*MAIN_PAGES, "waiting", "playing", "over"}
    open_a_review(*fuzzer.players[:2])
    for count in range(20_000):
        sent, answer = fuzzer.step()
        assert answer.get("code") != "Internal", f"{sent!r:.600}"
        if count >= 1000 and wanted <= fuzzer.visited:
            break
    assert wanted <= fuzzer.visited
