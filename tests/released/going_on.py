"""How each scene goes on, where there is more to check than that its game can be played to the end.

Each function is given the server, the scene's players, and its other facts.
"""

import re
import sqlite3
from contextlib import closing

from tests.released.checks import duel, finish, parts_of, text_of, verify
from tests.released.fixtures import cards_in
from tests.released.playing import typing
from tests.support.player import Player
from tests.support.waiting import wait_for

SCENES = {}


def scene(function):
    SCENES[function.__name__] = function
    return function


def second_round(server, player, actions):
    record = server.record(player.view["code"])
    assert record["actions"] == actions
    verify(record)
    assert player.line("/resign")["phase"] == "over"


SCENES |= {f"{game}_second_round": second_round for game in ("party", "gomoku", "tactics", "triad")}


@scene
def a_player_to_delete(server, opponent, actions):
    """She is gone from the rows that the release wrote, too."""
    second_round(server, opponent, actions)
    code = opponent.view["code"]
    before = server.record(code)
    seat = next(player["seat"] for player in before["players"].values() if player["name"] == "Zoé")
    with closing(sqlite3.connect(server.db)) as db:
        (number,) = db.execute(
            "SELECT player FROM seats WHERE code = ? AND seat = ?", [code, seat]
        ).fetchone()
        duel("admin", "delete", f"#{number}", "--db", server.db)
        assert not [row for row in db.iterdump() if code in row and ("Zoé" in row or "à toi" in row)]
    assert server.record(code) | {"players": None} == before | {"players": None}


@scene
def an_invitation(server, host):
    guest = Player(server, "Guest")
    assert guest.ask(type="join", code=host.view["code"])["phase"] == "playing"
    finish(server, host, guest)


SCENES |= {"the_documentary": an_invitation, "sleep": an_invitation}


@scene
def a_bot_to_move(server, ada, before):
    view = ada.wait(to_move=["X"])
    assert (view["code"], view["seq"]) == (before["code"], before["seq"] + 1)
    assert [row.replace("O", ".") for row in view["rows"]] == before["rows"] != view["rows"]
    assert finish(server, ada)["actions"][0] == "2,2"


@scene
def a_hint_and_an_undo(server, ada):
    assert finish(server, ada)["assisted"]


@scene
def a_given_position(server, ada):
    assert finish(server, ada)["start"]


@scene
def a_table_with_cheats(server, ada, bob):
    """Nobody had asked for them, so outside `classic` they are off now."""
    assert ada.line("49;3")["reason"] == "Cheats are off at this table."
    finish(server, ada, bob)


@scene
def the_power_dialog(server, ada, bob):
    assert ada.line("/jegagnesijeveux")["result"]["winner"] == "X"


@scene
def the_message_dialog(server, ada, bob):
    ada.line("2,2")
    assert bob.look()["rows"][1][1] == "." and bob.chat[-1][1] == "2,2"
    finish(server, ada, bob)


@scene
def the_column_dialog(server, ada, bob):
    assert ada.line("3")["rows"][1][2] == "X"
    finish(server, ada, bob)


@scene
def a_muted_opponent_and_a_spent_power(server, ada, bob):
    typing(bob, "/msg unheard").act("2,2")
    ada.look()
    assert ada.chat == [] and ada.line("49;3")["type"] == "error"
    finish(server, ada, bob)


@scene
def a_draw_offer(server, ada, bob):
    view = bob.line("yes")
    assert view["phase"] == "over" and server.record(view["code"])["actions"][-1].endswith("draw")


@scene
def an_undo_offer(server, ada, bob):
    assert bob.line("yes")["rows"] == ["O..", ".X.", "..."]
    assert finish(server, ada, bob)["assisted"]


@scene
def a_win_to_claim(server, ada):
    assert ada.line("/claim")["result"]["winner"] == "X"


@scene
def a_standing_wish(server, ada, bob):
    view = bob.act("replay")
    assert (view["phase"], view["round"], [seat["wins"] for seat in view["seats"]]) == ("playing", 2, [1, 0])


@scene
def an_adjourned_rated_game(server, x, o):
    finish(server, x, o)
    assert sorted(seat["rating"] for seat in x.view["seats"]) == ["1105?", "895?"]


@scene
def a_quick_match(server, ada, bob, spectator, _, seeker):
    finish(server, ada, bob)
    assert spectator.look()["result"] == ada.view["result"]
    Player(server, "Kim").ask(type="seek", game="triad")
    assert "Kim" in text_of(seeker.wait(phase="playing")["seats"])


@scene
def a_standing_seek(server, sam):
    sam.socket.close()
    kim = Player(server, "Kim")
    kim.ask(type="seek", game="gomoku", clock="3d")
    assert "Sam" in text_of(kim.wait(phase="playing")["seats"])


@scene
def a_challenge(server, ivy, jon):
    view = typing(jon, "/accept").wait(phase="playing")
    assert (view["game"], len(view["rows"])) == ("gomoku", 9) and view["seats"][0]["rating"]
    ivy.wait(code=view["code"])


@scene
def ratings(server, winner, loser):
    assert "1105?" in text_of(winner.line("/stats")) and "895?" in text_of(loser.line("/stats"))
    assert loser.name in text_of(winner.line("/played"))


@scene
def a_rival(server, winner):
    assert "1105?" in text_of(winner.line("/stats"))
    for line in ("/played", "/history", "/challenges"):
        assert "Rated Ada" in text_of(winner.line(line))
    assert winner.line("/accept")["game"] == "gomoku"


@scene
def a_history(server, ada):
    """Her games are at closed tables."""
    ada = ada.again(server, features=["pages"])
    game = next(part for part in parts_of(ada.line("/history")) if "Bob" in part.get("label", ""))
    review = ada.choose(game["id"])
    assert review["type"] == "page" and any("board" in part for part in parts_of(review)), review


@scene
def a_block_and_a_report(server, ada, bob):
    code = bob.view["code"]
    assert ada.ask(type="join", code=code)["type"] == "error"
    assert typing(ada, "/unblock").ask(type="join", code=code)["phase"] == "playing"
    reports = duel("admin", "reports", "--db", server.db)
    assert "called me a turnip" in reports and "you play like a turnip" in reports


@scene
def a_ban(server, token):
    troll = Player(server, greet=False)
    troll.send(type="hello", protocol=1, name="Troll", token=token)
    assert troll.receive()["code"] == "Banned"
    assert "203.0.113.0/24" in duel("admin", "bans", "--db", server.db)


@scene
def a_hidden_player(server, hermit):
    Player(server, "Seen")
    kim = Player(server, "Kim")
    here = wait_for(lambda: "Seen" in (text := text_of(kim.line("/who"))) and text)
    assert hermit.name not in here and kim.line(f"/challenge {hermit.name}")["code"] == "NotAllowed"


@scene
def a_renamed_player(server, renamed, opponent):
    assert renamed.name == "Marilyn" and "Marilyn" in text_of(opponent.line("/played"))


@scene
def a_program(server, robo):
    assert robo.frames[0]["program"]


@scene
def an_ssh_key(server, token):
    assert Player(server, None, token).frames[0]["name"] == "Shelly"


@scene
def a_preference(server, cy):
    page = cy.again(server, features=["pages"], address="/play/gomoku").view
    assert [part["value"] for part in parts_of(page) if part.get("id") == "size"] == ["13"]


@scene
def tallies_against_bots(server, ada):
    assert re.search(r"\b1-\d+-\d+\b", text_of(ada.line("/stats")))


@scene
def the_sparring_partner(server, ada):
    strengths = [player.get("strength") for player in finish(server, ada)["players"].values()]
    assert set(strengths) - {None, 2}  # where it starts


@scene
def a_lesson(server, ada):
    second = ada.view["rows"]
    assert typing(ada, "/resign", "/menu", "/learn classic").view["rows"] == second


@scene
def a_saved_deck(server, ada, deck):
    code = ada.ask(type="new", game="triad")["code"]
    Player(server, "Guest").ask(type="join", code=code)
    assert cards_in(ada.wait(phase="playing")) == deck and len(deck) == 5


@scene
def the_tour(server, ada):
    finish(server, ada)
    assert re.search(r"\b6 of \d+", text_of(ada.line("/album")))


def _finish_a_board(server, x, o):
    code, table = x.view["tournament"]["code"], x.view["code"]
    winner = finish(server, x, o)["result"]["winner"]

    def result():
        rounds = server.get(f"/api/tournaments/{code}").json()["rounds"]
        return next(board["result"] for boards in rounds for board in boards if board["table"] == table)

    assert wait_for(result) == (winner or "draw").lower()


SCENES |= {"a_swiss_in_mid_round": _finish_a_board, "a_round_robin": _finish_a_board}


@scene
def a_first_round(server, x, o, code):
    for player in (x, o):
        player.wait(code=code, phase="playing")
    finish(server, x, o)


@scene
def a_tournament_before_its_start(server, organiser, entrant, removed, code):
    assert "Lunch is at one" in text_of(entrant.ask(type="watch", code=code))
    assert removed.ask(type="join", code=code)["type"] == "error"
    typing(organiser, "/start")
    assert organiser.wait(phase="playing")["code"] == entrant.wait(phase="playing")["code"]
