"""The analysis board: playing on it, keeping and sharing it, and its engine."""

import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.features.analysis import engine, store
from duelhall_server.features.analysis.guard import NO_HELP
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.games.tactics.state import Timer
from duelhall_server.kit.variations import ROOT, Tree
from tests.support.player import X_WINS, Player, play
from tests.support.visitor import Visitor, visiting_duo, visitor
from tests.support.waiting import PATIENCE, wait_for


def part(player, kind):
    return player.parts(kind)[0]


def rows(player):
    return part(player, "diagram")["board"]["rows"]


def listed(player):
    return ["(" * move.get("depth", 0) + move["text"] for move in part(player, "moves")["moves"]]


def lines(player):
    player.wait(lambda page: part(player, "lines")["lines"], 120)
    return part(player, "lines")["lines"]


def link_of(player, server):
    return part(player, "share")["text"].removeprefix(server.url)


def analysing(server, game="classic", *moves):
    ada = visitor(server, "Ada")
    ada.open(f"/analyse/{game}")
    for move in moves:
        assert ada.line(move)["type"] == "page", ada.frames[-1]
    return ada


def test_another_move_makes_a_variation_which_is_promoted_and_deleted(server):
    ada = analysing(server, "classic", "2,2", "1,1", "3,3", "p", "p")
    ada.choose("move", "1,2")
    assert listed(ada) == ["2,2", "1,1", "(1,2", "3,3"] and part(ada, "moves")["current"] == 3
    assert lines(ada)[0]["score"] == "wins in 3" and part(ada, "lines")["title"] == "X to move, exact"
    assert [arrow["label"] for arrow in part(ada, "diagram")["board"]["arrows"]] == ["1", "2", "3"]
    ada.press("Make main line")
    assert listed(ada) == ["2,2", "1,2", "(1,1", "(3,3"]
    ada.choose("moves", "3")
    assert rows(ada) == ["O..", ".X.", "..."]
    ada.press("Delete from here")
    assert listed(ada) == ["2,2", "1,2"] and rows(ada) == ["...", ".X.", "..."]
    ada.line("1,2"), ada.line("comment=Too passive [/b]")
    assert listed(ada) == ["2,2", "1,2*"] and "Too passive [/b]" in ada.text
    assert "taken" in ada.line("2,2")["reason"]


def test_a_link_shares_it_for_reading_and_a_change_makes_a_copy(server):
    ada = analysing(server, "classic", "2,2 1,1")
    link = link_of(ada, server)
    bob = visitor(server, "Bob", address=link)
    assert listed(bob) == ["2,2", "1,1"] and "Delete from here" not in bob.labels
    assert bob.line("f") and bob.line("2,2")["address"].startswith(link)
    bob.line("1,3")
    assert link_of(bob, server) != link and listed(bob) == ["2,2", "1,1", "(1,3"]
    assert ada.line("f") and listed(ada) == ["2,2", "1,1"]
    ada.line("/analyse")
    assert [row["buttons"][0]["detail"] for row in ada.rows()] == ["2 moves: 2,2 1,1"]
    ada.line("y1"), ada.line("discard")
    assert not ada.rows() and bob.open(link)["code"] == "UnknownCode"


def test_it_survives_a_restart(local_server):
    server = local_server
    ada = analysing(server, "tactics", "4,4", "end")
    before = part(ada, "diagram")["panels"]
    server.restart()
    ada = ada.again(server)
    assert listed(ada) == ["4,4", "end turn"]
    assert [[item["label"] for item in panel["items"]] for panel in part(ada, "diagram")["panels"]] == [
        [item["label"] for item in panel["items"]] for panel in before
    ]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_is_played_by_taps_on_both_sides_and_gets_lines(server, game):
    ada, random = analysing(server, game + "?set=event_rate%3D1" * (game == "party")), Random(3)
    assert 1 <= len(lines(ada)) <= 3
    ada.choose("move", lines(ada)[0]["action"])
    ada.press("Engine")
    for _ in range(25):
        diagram = part(ada, "diagram")
        if "id" not in diagram:
            break
        assert not part(ada, "lines")["lines"]
        holders = [*diagram.get("panels", ()), diagram.get("window", {})]
        items = [item["action"] for one in holders for item in one.get("items", ()) if "action" in item]
        tapped = [
            one for cells in diagram["taps"].values() for one in cells.values() if one not in diagram["taps"]
        ]
        assert ada.choose("move", random.choice(items + tapped))["type"] == "page"
    assert {move["side"] for move in part(ada, "moves")["moves"]} == {"X", "O"}


def test_a_variation_in_a_review_stays_on_its_page_and_leaves_the_game_alone(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/analyse")
    ada.wait(lambda page: "Would have held" in str(page), 120)
    address = ada.view["address"]
    ada.line("1")
    assert ada.ask(type="line", text="2,2", chat=True)["title"] == "Review: action 2, a variation"
    assert ada.view["address"].startswith(address) and listed(ada)[1:4] == ["2,1", "(2,2", "1,2"]
    assert ada.ask(type="line", text="good game", chat=True)["type"] == "chat"
    assert ada.line("l")["title"] == "Review: action 2 of 5" and "Delete from here" not in ada.labels
    assert bob.line("/review") and "(2,2" not in listed(bob)
    ada.press("More")
    shared = ada.parts("share")[1]["text"].removeprefix(server.url)
    cy = visitor(server, "Cy", address=shared)
    assert "(2,2" in listed(cy) and ada.name in cy.view["subtitle"]


def test_an_sgf_is_opened_and_saved_with_its_variations(server):
    ada = visitor(server, "Ada")
    ada.line("/analyse")
    assert "Move 2" in ada.upload(b"h8 h8")["reason"]
    assert ada.upload(b"x" * 600_000)["code"] == "TooLong"
    ada.upload(b"(;GM[4]SZ[15]PB[Eve]PW[Fay];B[hh](;W[ig]C[usual])(;W[hg]))", "game.sgf")
    assert (ada.view["title"], listed(ada)) == ("Eve v Fay", ["h8", "i9*", "(h9"]) and "usual" in ada.text
    text = ada.line("sgf")["notes"][-1]["file"]["text"]
    assert "".join(text.split()).endswith(";B[hh](;W[ig]C[usual])(;W[hg]))")
    assert json.loads(ada.line("s")["notes"][-1]["file"]["text"])["actions"] == ["8,8", "7,9"]


def test_a_position_is_set_up_and_played_from(server):
    ada = visitor(server, "Ada")
    ada.open("/play/classic"), ada.press("Analysis board"), ada.press("Set a position up")
    ada.line("1,1 1,2 1,3")
    assert "three in a row" in ada.press("Analyse")["reason"]
    (
        ada.choose("text", "1,3"),
        ada.press("Place O"),
        ada.line("2,2"),
        ada.press("X moves"),
        ada.press("Analyse"),
    )
    assert rows(ada) == ["XX.", ".O.", "..."] and lines(ada)[0]["score"] == "wins in 1"
    ada.press("Play from here")
    code = ada.press("Invite a friend")["code"]
    view = visitor(server, "Bob").ask(type="join", code=code)
    assert (view["you"], view["rows"]) == ("O", ["XX.", ".O.", "..."])


def test_a_set_up_keeps_walls_and_shields_until_they_are_removed(server):
    game = load_game("tactics")
    state, timers = (
        Tree.at_start(game, {}).state(ROOT),
        (Timer("wall", 0, "X", 2), Timer("shield", 1, "X", 2)),
    )
    state = replace(state, cells="#X" + state.cells[2:], timers=timers)
    ada = visitor(server, "Ada")
    ada.open("/analyse"), ada.upload(msgspec.json.encode(Tree.at_start(game, {}, state=state).record(ROOT)))
    ada.press("More"), ada.press("Set a position up"), ada.line("1,3"), ada.press("Analyse")
    assert rows(ada)[0].startswith("#XX") and len(part(ada, "diagram")["board"]["marks"]) == 2
    ada.press("More"), ada.press("Set a position up"), ada.line("1,1 1,2"), ada.press("Analyse")
    assert rows(ada)[0].startswith("..X") and not part(ada, "diagram")["board"].get("marks")


def test_any_game_of_a_file_with_several_is_opened(server):
    ada = visitor(server, "Ada")
    games = [f"(;GM[4]SZ[15]PB[B{n}]PW[W{n}];B[hh];W[a{at}])" for n, at in enumerate("abcdefghijkl", 1)]
    games[2] = "(;GM[4]SZ[15];B[hh];W[hh])"
    assert ada.open("/position/games")["address"] == "/analyse"
    ada.open("/analyse"), ada.upload("".join(games).encode(), "cup.sgf")
    assert "holds 12 games" in ada.text and "taken" in ada.line("3")["reason"]
    assert ada.press("game 2")["title"] == "B2 v W2" and listed(ada) == ["h8", "a14"]
    ada.press("Back")
    assert "last is 12" in ada.line("13")["reason"] and ada.line("12")["title"] == "B12 v W12"


@pytest.mark.parametrize(
    "stones", [";B[hh];W[aa];B[hg];W[ac];B[if];W[ae];B[jf];W[ag]", "AB[hh][hg][if][jf]AW[aa]PL[B]"]
)
def test_a_file_that_names_no_rule_is_renju_on_a_renju_board(server, stones):
    ada = visitor(server, "Ada")
    ada.open("/play/gomoku")
    assert ada.press("Renju")["title"] == "Renju"
    ada.press("Analysis board"), ada.press("Paste or open")
    assert ada.upload(f"(;GM[4]SZ[15]{stones})".encode())["title"] == "Analysis: Renju"
    assert "two threes" in ada.line("h10")["reason"]
    ada.open("/play/gomoku")
    assert ada.press("Gomoku")["title"] == "Gomoku"


@pytest.mark.parametrize("choice", ["", "take X", "add two"])
def test_a_line_may_leave_swap2s_choices_out(server, choice):
    ada = analysing(server, "gomoku?set=opening%3Dswap2", f"h8 a1 h9 {choice} a3 i10 a5")
    assert [row[0] for row in rows(ada)[10:]] == list("O.O.O")


def test_triad_is_set_up_in_the_advisor(server):
    assert analysing(server, "triad").press("Set a position up")["address"].startswith("/advisor")


def test_a_puzzles_solution_leads_to_the_board(server):
    ada = visitor(server, "Ada")
    ada.line("/puzzle classic"), ada.line("/solution")
    shown = rows(ada)
    ada.press("Analyse")
    assert rows(ada) == shown and listed(ada)
    assert ada.line("f") and lines(ada)[0]["score"].startswith("wins in")


def test_a_client_without_pages_is_shown_the_lines_at_once(server, monkeypatch):
    monkeypatch.setattr(engine, "_WAIT_SECONDS", PATIENCE)
    ada = Player(server)
    ada.line("/analyse classic 2,2 1,2 (1,1 3,3)")
    assert ada.view["lines"][0] == "X to move, exact." and "wins in 3" in ada.view["lines"][1]
    assert "1.2,2 >2.1,2 (2.1,1 3.3,3)" in ada.view["lines"]


def is_helped(player):
    note = part(player, "lines").get("note")
    assert note != NO_HELP or not (
        part(player, "lines")["lines"] or "arrows" in part(player, "diagram")["board"]
    )
    return note != NO_HELP


def test_no_engine_helps_with_ones_own_live_game(server):
    ada, bob = visiting_duo(server, "gomoku")
    play(ada, bob, "8,8", "7,9", "8,10", "6,8", "9,9")
    table = ada.view["address"]
    assert ada.line("/analyse")["code"] == "NotAllowed"
    cy = analysing(server, "gomoku", "8,8 7,9 8,10 6,8 9,9")
    assert is_helped(cy)
    assert ada.open(link_of(cy, server)) and not is_helped(ada)
    ada.press("Play from here")
    assert ada.press("Legend")["reason"] == NO_HELP
    for moves, helps in {
        "9,9 6,8 8,10 7,9 8,8": False,  # in another order
        "8,8 7,7 8,6 6,8 9,7": False,  # mirrored
        "8,8 9,9 10,8 8,10 9,7": False,  # turned
        "9,8 8,9 9,10 7,8 10,9": False,  # shifted
        "pass 8,8 7,9 8,10 6,8 9,9": False,  # with the sides exchanged
        "8,8 7,9 8,10 6,8": False,
        "8,8 7,9 8,10 6,8 9,9 1,1 2,2": False,
        "8,8 7,9": True,
        "8,8 7,9 8,11 5,8 9,9": True,
    }.items():
        ada.line(f"/analyse gomoku {moves}")
        assert is_helped(ada) == helps, moves
    ada.open("/analyse/gomoku"), ada.press("Set a position up")
    ada.line("h8 j8 i7"), ada.line("o"), ada.line("i9 h10"), ada.line("xm"), ada.line("")
    assert not is_helped(ada)
    address = ada.view["address"]
    ada.open(table), ada.line("/resign"), ada.open(address)
    assert is_helped(ada)


def test_a_live_game_on_a_bare_board_bars_no_opening(server):
    ada, _ = visiting_duo(server, "gomoku")
    assert ada.open("/analyse/gomoku") and not is_helped(ada)
    assert ada.line("h8") and is_helped(ada)


def test_a_live_hand_of_cards_does_not_stop_the_engine_for_another(server):
    ada, _ = visiting_duo(server, "triad")
    helped = [bool(ada.open(f"/analyse/triad?deal={deal}")) and is_helped(ada) for deal in range(4)]
    assert any(helped)


def test_the_search_deepens_and_stops_when_the_viewer_leaves(local_server, monkeypatch):
    monkeypatch.setattr(engine, "DEEPER_SECONDS", (0.01,) * 10_000)
    server = local_server
    ada = analysing(server, "party")
    watches = server.hall.service(engine.Engine).watches
    wait_for(lambda: watches and next(iter(watches.values())).thought.searches > 2)
    ada.open("/")
    wait_for(lambda: not watches)


def test_a_player_keeps_a_limited_number_and_is_erased_with_them(local_server, monkeypatch):
    monkeypatch.setattr(store, "MOST_KEPT", 1)
    server = local_server
    ada = analysing(server, "classic", "2,2")
    link = link_of(ada, server)
    assert "limit" in ada.line("/analyse classic 1,1")["reason"]
    server.admin("delete", ada.name)
    assert Visitor(server).open(link)["code"] == "UnknownCode"
