"""From Home to a table, with its options; resuming; and changing the game."""

import pytest

from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.kit.levels import LEVELS
from tests.support.player import X_WINS, play
from tests.support.visitor import visiting_duo, visitor


def walk(player, *lines):
    answers = [player.line(line) for line in lines]
    assert all(answer["type"] != "error" for answer in answers), answers
    return answers[-1]


def fields(player):
    return {field["id"]: field["value"] for field in player.parts("form")[0]["fields"]}


def can_cheat(player):
    player.wait(lambda view: view["phase"] == "playing" and view["legal"])
    answer = player.line("49;3")
    assert answer["type"] == "view" or answer["reason"] == "Cheats are off at this table."
    return answer["type"] == "view"


def test_a_game_starts_in_two_choices_from_home(server):
    ada = visitor(server, "Ada")
    assert ada.press("gomoku")["address"] == "/play/gomoku"
    view = ada.press("beginner")
    assert (view["game"], view["address"]) == ("gomoku", f"/t/{view['code']}")


@pytest.mark.parametrize("number", range(1, 6))
def test_solo_each_game_and_each_level_keep_their_numbers(server, number):
    game = ("classic", "party", "gomoku", "tactics", "triad")[number - 1]
    assert walk(visitor(server, "Ada"), "1", str(number), "1")["game"] == game
    view = walk(visitor(server, "Ada"), "1", "", str(number))
    assert (view["game"], view["seats"][1]["bot"]) == ("classic", LEVELS[number - 1])


def test_duo_invites_and_joins(server):
    link = walk(visitor(server, "Ada"), "2", "3", "1")["invitation"]
    assert link.startswith(f"{server.url}/t/")
    bob = visitor(server, "Bob")
    walk(bob, "duo", "", "2")
    assert bob.line("WWWWWWWW")["code"] == "UnknownCode"
    assert walk(bob, f"come and play: {link}")["game"] == "gomoku"


def test_the_ways_to_play_a_person_are_numbered_without_a_gap(server):
    ada = visitor(server, "Ada", address="/play/classic?duo=1")
    numbered = [button for button in ada.buttons if button["key"].isdigit() and not button.get("minor")]
    assert [button["key"] for button in numbered] == list("1234")
    assert numbered[-1]["label"] == "Two at one screen"


def test_typed_options_set_all_that_a_flag_can(server):
    ada = visitor(server, "Ada")
    walk(ada, "1", "triad", "o", "rules", "same", "order")
    assert ada.line("chaos")["code"] == "BadOption"
    walk(ada, "", "first", "me")
    assert walk(ada, "clock")["title"] == "Clock: No clock"
    walk(ada, "3+2", "public", "cheats=on")
    wanted = {"rules": "order, same", "first": "me", "clock": "3+2", "public": "on", "cheats": "on"}
    assert wanted.items() <= fields(ada).items()
    view = walk(ada, "", "1")
    assert (view["you"], view["seats"][0]["clock"]) == ("X", 180) and "Same" in view["info"]


def test_options_are_remembered_for_each_game_but_a_flag_starts_from_the_defaults(server):
    ada = visitor(server, "Ada", address="/play/gomoku")
    assert ada.choose("size", "99")["code"] == "BadOption"
    ada.choose("size", " 9 ")
    ada.choose("public", "on")
    ada = ada.again(server, address="/play/gomoku?duo=1")
    assert (fields(ada)["size"], fields(ada)["public"]) == ("9", "on") and "hack" not in fields(ada)
    assert ada.open("/play/party") and fields(ada)["public"] == "off"
    assert len(ada.again(server, start={"mode": "solo", "game": "gomoku", "bot": "pro"}).view["rows"]) == 15


def test_an_option_may_have_the_name_of_a_button(server):
    ada = visitor(server, "Ada", address="/play/triad")
    ada.choose("rules", "same,plus")
    assert fields(ada)["rules"] == "same, plus"
    assert ada.press("Rules")["title"] == "Triple Triad: the rules" and "Plus" in ada.text


@pytest.mark.parametrize("page", ["Rules", "Two at one screen", "Build a deck"])
def test_a_look_at_another_page_of_the_game_loses_no_answer(server, page):
    asked = "/play/triad?duo=1&set=rules%3Dplus"
    ada = visitor(server, "Ada", address=asked)
    ada.press(page)
    assert ada.line("b")["address"] == asked


def test_the_rules_are_those_of_the_chosen_options(server):
    ada = visitor(server, "Ada", address="/play/gomoku")
    assert "13" not in ada.page("/rules")
    ada.line("size=13")
    assert "13" in ada.page("/rules")


def test_the_place_survives_a_reconnection(server):
    ada = visitor(server, "Ada")
    walk(ada, "1", "gomoku")
    back = ada.again(server)
    assert (back.view["title"], back.last_id) == (ada.view["title"], 2)
    back.send(type="line", text="gomoku", id=2)
    assert back.receive()["title"] == ada.view["title"]


def test_an_unfinished_game_is_offered_for_resuming_keeping_or_giving_up(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, "1,1")
    solo = {"mode": "solo", "game": "classic", "bot": "pro"}
    assert walk(ada.again(server, start={}), "")["rows"][0] == "X.."
    ada = ada.again(server, start=solo)
    assert ada.press("Keep it")["seats"][1]["bot"] == "pro"
    assert ada.open(f"/t/{bob.view['code']}")["phase"] == "playing"
    assert walk(ada.again(server, start=solo), "2")["seats"][1]["bot"] == "pro"
    assert bob.wait(phase="over")["result"] == {"winner": "O", "reason": "resignation"}


def test_no_game_is_given_up_for_a_seat_that_is_not_there(server):
    ada, bob = visiting_duo(server)
    free = visitor(server, "Cy").ask(type="new")["code"]
    ada = ada.again(server, start={"mode": "join", "code": visiting_duo(server)[0].view["code"]})
    assert ada.frames[1]["code"] == "TableFull" and bob.look()["phase"] == "playing"
    ada = ada.again(server, start={"mode": "join", "code": free})
    visitor(server, "Di").ask(type="join", code=free)
    assert walk(ada, "give it up")["home"] and "no free seat" in ada.told[-1]


def test_change_game_offers_options_and_the_opponent_is_told_them(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    ada.press("game")
    assert ada.press("options")["table"] == bob.view["code"]
    ada.press("gomoku"), ada.choose("size", "7")
    assert ada.press("play")["phase"] == "over" and "Replay" in ada.labels
    assert "(size 7)" in bob.look()["status"]
    assert len(bob.press("game gomoku")["rows"]) == 7


@pytest.mark.parametrize("game", GAME_NAMES)
def test_cheats_are_on_by_default_in_classic_alone(server, game):
    ada = visitor(server, "Ada", address=f"/play/{game}")
    assert fields(ada)["cheats"] == ("on" if game == "classic" else "off")
    assert can_cheat(visiting_duo(server, game)[0]) == (game == "classic")


@pytest.mark.parametrize(("before", "after"), [("classic", "gomoku"), ("gomoku", "classic")])
def test_cheats_follow_a_change_of_game(server, before, after):
    ada, bob = visiting_duo(server, before)
    for player in (ada, bob):
        walk(player, *["/resign"] * (player is ada), "game", after)
    ada.wait(game=after)
    assert can_cheat(ada) == (after == "classic")


def test_a_public_duo_has_no_cheats_and_its_form_says_so(server):
    ada = visitor(server, "Ada", address="/play/classic?duo=1")
    ada.choose("public", "on")
    assert fields(ada)["cheats"] == "off"
    assert not can_cheat(visiting_duo(server, public=True)[0])
