"""Hints and undo."""

from random import Random

import pytest
from msgspec.structs import replace

from duelhall_server.bots.jobs import Suggest
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.table.records import table_record, with_cards
from duelhall_server.tools.verify import verify
from tests.support.player import Player, duo
from tests.support.rig import ADA, BOB, Rig


def standing(rig):
    current = rig.table.round
    return current.position, current.chance, current.x_seat, [played.move for played in current.moves]


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_undo_goes_back_to_the_last_decision_and_the_record_verifies(game, seed):
    rig, random = Rig(game, bot="hacker", seed=seed, hack=seed % 2 == 0), Random(seed)
    decisions = {}
    while rig.table.stage == "playing":
        seq, moves = rig.table.seq, rig.table.round.moves
        if decisions and max(decisions) < seq and rig.table.round.undone < 6 and random.random() < 0.3:
            rig.type(0, "/undo")
            assert standing(rig) == decisions.pop(max(decisions))
            assert rig.rebuilt() == rig.table
            continue
        if not any(played.seq == seq for played in moves):
            opening = standing(rig)
        rig.move_at_random(random)
        if any(played.seat == 0 for played in rig.table.round.moves[len(moves) :]):
            decisions[seq] = opening
    record = with_cards(table_record(rig.table), rig.table.spec.cards)
    verify(record)
    assert record.assisted == bool(rig.table.round.undone)


@pytest.mark.parametrize("seed", range(6))
def test_undo_never_rerolls_chance(seed):
    rig = Rig("party", seed=seed, first="me", event_rate=1)
    rig.play("1,1")
    after = standing(rig)
    for _ in range(3):
        rig.type(0, "/undo"), rig.type(1, "yes")
        rig.play("1,1")
        assert standing(rig) == after


def test_between_people_undo_needs_consent_once_a_move():
    rig = Rig(first="me")
    assert "no move to take back" in rig.refusal(0, "/undo")
    rig.play("1,1")
    rig.type(0, "/undo")
    assert rig.view(1).prompt == "Ada asks to undo a move: yes or no?" and rig.view(0).rows[0] == "X.."
    rig.type(1, "no")
    assert "already asked" in rig.refusal(0, "/undo")
    rig.play("2,2")
    rig.type(0, "/undo"), rig.type(1, "yes")
    assert rig.view(0).rows == ("...",) * 3 and rig.view(0).to_move == ("X",)


def test_a_move_declines_a_request_and_a_rated_game_allows_none():
    rig = Rig(first="me")
    rig.play("1,1")
    rig.type(0, "/undo")
    rig.play("2,2")
    assert rig.view(1).choices == ()
    rated = Rig(quick=True)
    rated.play("1,1", "2,2")
    assert "rated game" in rated.refusal(0, "/undo")


def test_a_hint_is_on_the_board_for_its_player_and_the_game_clears_no_rung(server):
    ada = Player(server)
    code = ada.ask(type="new", bot="amateur", options={"first": "me"})["code"]
    view = ada.line("/hint")
    assert view["hint"] in view["legal"] and view["board"]["marks"] == [{"at": view["hint"], "hinted": True}]
    assert "hint" not in Player(server, "Cy").ask(type="watch", code=code)
    assert "hint" not in ada.act(view["hint"])
    assert "(assisted)" in ada.line("/resign")["status"] and server.record(code)["assisted"]
    assert "0-0-1" not in ada.page("/stats")


def test_a_hint_that_is_not_allowed_says_why(server):
    ada, _ = duo(server)
    assert ada.line("/hint")["reason"] == "Hints are for games against a bot."


def hint_at(rig, seat):
    game, side = load_game(rig.table.spec.game), rig.table.side_of(seat)
    return Suggest(game.name, game.observe(rig.table.round.position.state, side), side, 0.02).run(Budget())


@pytest.mark.parametrize("first", ["me", "opponent"])
def test_following_hints_never_loses_in_classic(first):
    def explore(actions):
        rig = Rig(first=first)
        rig.play(*actions)
        if rig.table.stage == "over":
            assert rig.table.score.wins[1] == 0, actions
            return
        for action in [hint_at(rig, 0)] if rig.mover() == 0 else rig.view(1).legal:
            explore([*actions, action])

    explore([])


@pytest.mark.parametrize("game", ["tactics", "triad"])
def test_a_hint_never_changes_with_cards_hidden_from_its_player(game):
    """Of many deals, some look the same to the first player and differ in what is hidden."""
    own = [item.card.name for panel in Rig("triad").view(0).panels for item in panel.items if item.card.name]
    ada, by_sight = replace(ADA, decks={"triad": "\n".join(own)}), {}
    for seed in range(30):
        rig = Rig(game, seed=seed, first="me", people=(ada, BOB))
        by_sight.setdefault((rig.view(0).legal, rig.view(0).panels), []).append(rig)
    alike = max(by_sight.values(), key=len)[:4]
    assert len({repr(rig.table.round.position.state) for rig in alike}) > 1
    assert len({hint_at(rig, 0) for rig in alike}) == 1
