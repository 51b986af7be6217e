"""The ladder as a place, and the sparring partner."""

import json
from collections import Counter
from random import Random

import msgspec
import pytest

from duelhall_server.games.classic.bots import legend_cells
from duelhall_server.games.classic.rules import NAMES, State
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.ladder import styles_of
from duelhall_server.kit.record import Record
from duelhall_server.kit.sparring import Pace, level_for_move
from duelhall_server.tools.verify import verify
from tests.support.player import Player
from tests.support.server import one_line_failure, run_duel


def play_perfectly(player):
    while (view := player.wait(lambda view: view["awaiting"]))["phase"] != "over":
        cells = "".join("".join(row) for row in view["rows"])
        player.act(NAMES[legend_cells(State(cells, view["you"]))[0]])
    return view


def beat(player, bot="beginner"):
    view = player.ask(type="new", game="classic", bot=bot, options={"first": "me"})
    while (view := play_perfectly(player))["result"].get("winner") != "X":
        player.act("replay")
    return view


def rungs(player, game="classic"):
    page = player.ask(type="open", address=f"/play/{game}")
    ladder = next(part for part in page["parts"] if part["kind"] == "ladder")
    return {rung["button"]["id"]: rung for rung in ladder["rungs"]}


def strengths(player):
    return [float(told.split("strength ")[1].split()[0]) for told in player.told if "at strength" in told]


def test_a_win_clears_the_rung_and_offers_the_next_first(server):
    ada = Player(server, features=["pages"])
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
    ada = Player(server, features=["pages"])
    ada.ask(type="new", game="classic", bot="beginner", options={"first": "me"})
    ada.line("49;3")
    view = ada.line("/jegagnesijeveux")
    assert view["result"]["winner"] == "X" and view["choices"][0]["label"] == "Replay"
    assert not rungs(ada)["beginner"].get("cleared")


def test_a_draw_that_is_played_out_clears_only_a_level_that_cannot_be_beaten(server):
    ada = Player(server, features=["pages"])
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
    view = Player(server).ask(type="open", address=f"/new/solo/{game}")
    assert set(styles_of(load_game(game)).values()) <= {choice.get("detail") for choice in view["choices"]}
    assert max(len(c["label"] + c.get("detail", "")) for c in view["choices"]) <= 70


def test_the_partner_follows_each_game_at_one_table_and_in_each_game_apart(server):
    ada = Player(server)
    view = ada.ask(type="new", game="classic", bot="Sparring", options={"first": "me"})
    assert (view["seats"][1]["name"], view["seats"][1]["bot"]) == ("Sparky", "sparring")
    ada.line("/resign")
    ada.act("replay")
    ada.line("49;3")
    ada.line("/jegagnesijeveux")
    ada.act("game party")
    ada.line("/resign")
    ada.act("difficulty pro")
    ada.line("/resign")
    ada.act("game classic")
    ada.line("/resign")
    ada.line("difficulty")
    ada.line("sparring")
    assert strengths(ada) == [2, 1.4, 2, 1.4]
    record = server.record(view["code"], 2)
    assert record["players"]["O"]["strength"] == 1.4


def test_a_sparring_game_verifies_and_clears_no_rung(server):
    ada = Player(server, features=["pages"])
    code = ada.ask(type="new", game="classic", bot="sparring")["code"]
    play_perfectly(ada)
    verify(msgspec.convert(server.record(code), Record))
    after = rungs(ada)
    assert [bot for bot, rung in after.items() if rung.get("record")] == ["sparring"]
    assert not any(rung.get("cleared") for rung in after.values())


def test_a_strength_mixes_the_two_rungs_around_it():
    def mix(strength):
        random = Random(1)
        return Counter(level_for_move(strength, random) for _ in range(500))

    assert [list(mix(strength)) for strength in (1, 3, 5)] == [["beginner"], ["pro"], ["legend"]]
    assert set(mix(2.5)) == {"amateur", "pro"}
    assert mix(2.2)["pro"] < mix(2.5)["pro"] < mix(2.8)["pro"]


@pytest.mark.parametrize(("score", "end"), [(0, 1), (0.5, 2), (1, 5)])
def test_ten_games_cross_the_range_and_never_leave_it(score, end):
    pace = Pace()
    for _ in range(10):
        pace = pace.after(score)
    assert pace == Pace(end, 10)


def test_the_arena_takes_a_strength(tmp_path):
    played = run_duel(tmp_path, "arena", "classic", "sparring:5", "sparring", "--games", "6", "--json")
    assert json.loads(played.stdout)["b_wins"] == 0
    assert "from 1 (beginner) to 5" in one_line_failure(
        run_duel(tmp_path, "arena", "classic", "sparring:nan", "pro")
    )
