import json
from random import Random

import pytest

from tests.support.player import X_WINS, Player, duo, play, play_out


def walk(player, *lines):
    answers = [player.line(line) for line in lines]
    assert all(answer["type"] == "view" for answer in answers), answers
    return answers[-1]


def labels(view):
    return [choice["label"] for choice in view["choices"]]


def test_solo_from_the_menu(server):
    view = walk(Player(server), "1", "", "Legend")
    assert (view["game"], view["seats"][1]["bot"]) == ("classic", "legend")


def test_invite_and_join_from_the_menu(server):
    link = walk(Player(server), "duo", "3", "1")["invitation"]
    assert link.startswith(f"{server.url}/t/")
    bob = Player(server, "Bob")
    walk(bob, "2", "", "2")
    assert bob.line("WWWWWWWW")["code"] == "UnknownCode"
    assert walk(bob, f"come and play: {link}")["game"] == "gomoku"


def test_the_options_menu_sets_all_that_a_flag_can(server):
    ada = Player(server)
    walk(ada, "1", "triad", "o", "rules", "same", "order")
    assert ada.line("chaos")["code"] == "BadOption"
    view = walk(ada, "", "first", "me", "clock", "3+2", "public", "cheats=off")
    assert {"rules: order, same", "first: me", "clock: 3+2", "public: on", "cheats: off"} <= set(labels(view))
    view = walk(ada, "", "1")
    assert (view["you"], view["seats"][0]["clock"]) == ("X", 180) and "Same" in view["info"]


def test_the_place_in_the_menu_survives_a_reconnection(server):
    ada = Player(server)
    walk(ada, "1", "gomoku")
    back = ada.again(server)
    assert (back.view["title"], back.last_id) == (ada.view["title"], 2)
    back.send(type="line", text="gomoku", id=2)
    assert back.receive()["title"] == ada.view["title"]


def test_an_unfinished_game_is_offered_for_resuming_or_giving_up(server):
    ada, bob = duo(server)
    play(ada, bob, "1,1")
    assert walk(ada.again(server, start={}), "")["rows"][0] == "X.."
    view = walk(ada.again(server, start={"mode": "solo", "game": "classic", "bot": "pro"}), "2")
    assert view["seats"][1]["bot"] == "pro"
    assert bob.wait(phase="over")["result"] == {"winner": "O", "reason": "resignation"}


def test_no_game_is_given_up_for_a_seat_that_is_not_there(server):
    ada, bob = duo(server)
    free = Player(server, "Cy").ask(type="new")["code"]
    ada = ada.again(server, start={"mode": "join", "code": duo(server)[0].view["code"]})
    assert ada.frames[1]["code"] == "TableFull" and bob.look()["phase"] == "playing"
    ada = ada.again(server, start={"mode": "join", "code": free})
    Player(server, "Di").ask(type="join", code=free)
    assert walk(ada, "give it up")["home"] and "no free seat" in ada.told[-1]


def test_help_lists_what_is_usable_now(server):
    ada, bob = duo(server)
    assert "/resign" in ada.page("/help") and "/review" not in ada.page("/help")
    assert "in a row" in ada.page("/RULES")
    play(ada, bob, *X_WINS)
    assert "/resign" not in ada.page("/help") and "/review" in ada.page("/help")


def test_review_history_and_save(server):
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    view = walk(bob, "/review")
    assert view["title"] == "Review: action 2 of 5" and "Would have held: 2,2." in view["lines"][2]
    assert view["rows"] == ["X..", "O..", "..."] and walk(bob, "n")["rows"][0] == "XX."
    assert walk(bob, "b")["phase"] == "over"
    assert json.loads(walk(bob, "/save")["notes"][0]["file"]["text"]) == server.record(ada.view["code"])
    assert labels(walk(bob, "menu", "/history"))[0] == "Lost to Ada"
    assert walk(bob, "1")["title"] == "Review: action 2 of 5"


def test_a_review_by_the_engine_is_labelled_an_estimate(server):
    ada = Player(server)
    ada.ask(type="new", game="gomoku", bot="amateur")
    play_out(ada, Random(2))
    ada.line("/review")
    assert "estimate" in ada.line("l")["lines"][-2]


def test_stats_count_honest_games_and_name_the_next_rung(server):
    ada = Player(server)
    ada.ask(type="new", bot="beginner", options={"first": "me"})
    walk(ada, "49;3", "1", "replay", "/resign")
    assert ada.page("/stats").splitlines()[1].split()[2:] == ["0-0-1", "-", "-", "-", "-", "beginner"]
    while ada.view["result"]["winner"] != "X":
        walk(ada, "replay")
        play_out(ada, Random())
    assert ada.page("/stats").splitlines()[1].endswith("amateur")


def test_a_bot_accepts_a_draw_only_where_it_cannot_expect_to_win(server):
    ada = Player(server)
    ada.ask(type="new", bot="legend", options={"first": "me"})
    ada.line("/draw")
    assert ada.wait(phase="over")["result"]["reason"] == "agreement"
    walk(ada, "replay", "/pass")
    for turn in (3, 5):
        ada.wait(turn=turn)
        ada.line("/pass" if turn == 3 else "/draw")
    ada.hear("declines the draw")


def test_only_public_tables_are_listed(server):
    private, public = (duo(server, public=public)[0].view["code"] for public in (False, True))
    eve = Player(server, "Eve")
    listed = walk(eve, "/games")["choices"]
    assert not any(private in choice.get("detail", "") for choice in listed)
    view = walk(eve, next(choice["key"] for choice in listed if public in choice.get("detail", "")))
    assert (view["code"], view["you"]) == (public, None)
    assert eve.again(server).view["code"] == public


def test_an_identity_is_carried_by_its_key(server):
    ada = Player(server, "Zoé")
    assert ada.token in ada.page("/identity")
    assert Player(server, None, ada.token).frames[0]["name"] == "Zoé"


def test_a_deck_is_kept_for_next_time(server):
    ada = Player(server)
    walk(ada, "/deck", "1", "2", "3", "4", "5")
    built = {item["card"]["name"] for item in ada.view["panels"][0]["items"]}
    back = ada.again(server)
    view = back.ask(type="new", game="triad", bot="beginner", options={"first": "me"})
    assert len(built) == 5 and {item["card"]["name"] for item in view["panels"][0]["items"]} == built


@pytest.mark.parametrize("before", [(), ("99;99",), ("49;3",), ("/msg",), ("2",)])
def test_quit_works_at_every_prompt_and_resigns(server, before):
    ada, bob = duo(server)
    assert walk(ada, *before, "QUIT")["goodbye"]
    view = bob.wait(phase="over")
    assert (view["result"], view["legal"]) == ({"winner": "O", "reason": "resignation"}, ["menu", "quit"])
    assert "Ada has left the table." in bob.told


def test_a_wrong_column_starts_again_from_the_row(server):
    ada, bob = duo(server)
    play(ada, bob, "2,3")
    bob.line("2")
    assert "2,3 is taken by X" in bob.line("3")["reason"]
    assert walk(bob, "1", "1")["rows"] == ["O..", "..X", "..."]


def test_an_open_prompt_survives_a_reconnection_and_an_answered_one_does_not(server):
    ada, bob = duo(server)
    ada.line("/msg")
    ada = ada.again(server)
    assert ada.view["prompt"] == "Your message" and ada.line("2,2")["type"] == "chat"
    assert ada.again(server).line("2,2")["rows"][1] == ".X." and bob.look() and bob.chat == [("Ada", "2,2")]
