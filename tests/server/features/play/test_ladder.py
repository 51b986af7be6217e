"""The ladder, and the games that do not count on it."""

import msgspec
import pytest

from duelhall_server.games.classic.bots import legend_cells
from duelhall_server.games.classic.game import NAMES, State
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.record import Record
from duelhall_server.tools.verify import verify
from tests.support.player import X_WINS, play
from tests.support.visitor import visiting_duo, visitor


def play_perfectly(player):
    while (view := player.wait(lambda view: view["awaiting"]))["phase"] != "over":
        cells = "".join("".join(row) for row in view["rows"])
        player.act(NAMES[legend_cells(State(cells, view["you"]))[0]])
    return view


def beat(player, before=lambda: None):
    player.ask(type="new", game="classic", bot="beginner", options={"first": "me"})
    while True:
        before()
        if (view := play_perfectly(player))["result"].get("winner") == "X":
            return view
        player.act("replay")


def rungs(player, game="classic"):
    player.open(f"/play/{game}")
    return {rung["button"]["id"]: rung for rung in player.parts("ladder")[0]["rungs"]}


def check_marked(player, mark, game="classic"):
    """Of a win that has just ended."""
    assert player.view["status"].endswith(f"({mark}).") and player.labels[0] == "Replay"
    assert not any(rung.get("cleared") or rung.get("record") for rung in rungs(player, game).values())
    player.open("/history")
    assert player.buttons[0]["detail"].endswith(f"({mark})")
    assert player.press("Beat")["subtitle"].endswith(f"({mark}).")


def test_a_win_clears_the_rung_and_offers_the_next_first(server):
    ada = visitor(server, "Ada")
    assert rungs(ada)["beginner"]["button"]["role"] == "primary"
    view = beat(ada)
    assert [(c["key"], c["label"]) for c in view["choices"][:2]] == [("n", "Next: Yacine"), ("1", "Replay")]
    assert [c["key"] for c in view["choices"] if c.get("role") == "primary"] == ["n"]
    assert view["legal"] == ["replay", "reset", "quit", "difficulty", "game", "menu"]
    assert "Cleared: Beginner, rung 1 of 5." in ada.told
    assert ada.line("n")["seats"][1]["name"] == "Yacine"
    after = rungs(ada)
    assert after["beginner"]["cleared"] and after["beginner"]["record"].startswith("1 won")
    assert [bot for bot, rung in after.items() if rung["button"].get("role") == "primary"] == ["amateur"]
    assert all(rung["portrait"] for rung in after.values())


def test_a_cheated_win_offers_no_next_rung(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", game="classic", bot="beginner", options={"first": "me"})
    ada.line("49;3")
    view = ada.line("/jegagnesijeveux")
    assert view["result"]["winner"] == "X" and view["choices"][0]["label"] == "Replay"
    assert not rungs(ada)["beginner"].get("cleared")


def test_a_draw_that_is_played_out_clears_only_a_level_that_cannot_be_beaten(server):
    ada = visitor(server, "Ada")
    for bot in ("hacker", "legend"):
        ada.ask(type="new", game="classic", bot=bot, options={"hack": False, "first": "me"})
        assert ada.line("/draw") and ada.wait(phase="over")["result"].get("winner") is None
    assert not any(rung.get("cleared") for rung in rungs(ada).values())
    ada.ask(type="new", game="classic", bot="legend")
    assert play_perfectly(ada)["choices"][0]["label"] == "Replay"
    assert "Cleared: the top of the ladder!" in ada.told
    assert [bot for bot, rung in rungs(ada).items() if rung.get("cleared")] == ["legend"]
    assert "0-1-0 summit" in ada.page("/stats")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_ladder_fits_a_plain_terminal(server, game):
    buttons = [rung["button"] for rung in rungs(visitor(server, "Ada"), game).values()]
    assert set(load_game(game).ladder_styles) <= {button["detail"] for button in buttons}
    assert max(len(button["label"] + button["detail"]) for button in buttons) <= 70


def test_progress_counts_honest_games_and_names_the_next_rung(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", bot="beginner", options={"first": "me"})
    for line in ("49;3", "1", "replay", "/resign"):
        ada.line(line)
    assert ada.page("/stats").splitlines()[1].split()[2:] == ["0-0-1", "-", "-", "-", "-", "beginner"]
    beat(ada)
    assert ada.page("/stats").splitlines()[1].endswith("amateur")


def test_a_win_with_a_hint_is_marked(server):
    ada = visitor(server, "Ada")
    beat(ada, lambda: ada.line("/hint"))
    check_marked(ada, "assisted")


def from_a_given_position(server):
    """One move from a win against Pro."""
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/review"), ada.line("4"), ada.press("Play on from here")
    assert ada.act(X_WINS[4])["result"]["winner"] == "X"
    return ada


def test_a_win_from_a_given_position_is_marked(server):
    check_marked(from_a_given_position(server), "from a given position")


def test_another_difficulty_after_a_given_position_starts_from_the_opening(server):
    ada = from_a_given_position(server)
    assert ada.press("Replay")["rows"] == ["XX.", "OO.", "..."]
    ada.line("/resign"), ada.press("Change difficulty")
    view = ada.press("Beginner")
    assert view["turn"] <= 2 and view["seats"][1]["bot"] == "beginner"
    assert "given position" not in ada.line("/resign")["status"]


def test_a_win_over_a_weakened_bot_is_marked(server, monkeypatch):
    async def has_engine(game):
        return False

    monkeypatch.setattr(server.hall.pool, "has_engine", has_engine)
    ada = visitor(server, "Ada")
    ada.ask(type="new", game="gomoku", bot="legend", options={"first": "me", "size": 9, "k": 3})
    ada.act("5,5")
    free = set(ada.wait(turn=3)["legal"])
    left, second, right = next(
        one for one in (("5,4", "5,6", "5,7"), ("4,5", "6,5", "7,5")) if set(one) <= free
    )
    ada.act(second)
    ada.act(left if left in ada.wait(turn=5)["legal"] else right)
    assert ada.view["result"]["winner"] == "X" and not any("Cleared" in text for text in ada.told)
    check_marked(ada, "against a weakened bot", "gomoku")


def test_a_sparring_game_verifies_and_clears_no_rung(server):
    ada = visitor(server, "Ada")
    code = ada.ask(type="new", game="classic", bot="sparring")["code"]
    play_perfectly(ada)
    verify(msgspec.convert(server.record(code), Record))
    after = rungs(ada)
    assert [bot for bot, rung in after.items() if rung.get("record")] == ["sparring"]
    assert not any(rung.get("cleared") for rung in after.values())
