import pytest

from tests.support.local_server import LocalServer
from tests.support.people import in_store
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("ratings")) as running:
        yield running


def stats(player):
    return str(player.line("/stats"))


def start(first, second, **seek):
    """X first."""
    first.ask(type="seek", **seek)
    code = second.ask(type="seek", **seek)["code"]
    first.wait(phase="playing", code=code)
    return (first, second) if first.view["you"] == "X" else (second, first)


def win(winner, loser):
    play(*start(winner, loser, clock="3d"), "1,1", "2,2")
    loser.line("/resign")
    winner.wait(phase="over")
    return shown(winner)


def shown(player):
    seat = next(seat for seat in player.view["seats"] if seat["side"] == player.view["you"])
    return seat["rating"], seat.get("rating_change")


def test_the_rating_is_beside_the_name_and_its_change_comes_with_the_result(server):
    x, o = start(Visitor(server), Visitor(server, "Bob"))
    assert shown(x) == shown(o) == ("1000?", None)
    play(x, o, *X_WINS)
    assert (shown(x), shown(o)) == (("1105?", 105), ("895?", -105))
    assert f"{x.name} 1105? (+105)" in o.told[-1]
    x.line("replay")
    o.line("replay")
    assert (o.view["you"], shown(o)) == ("X", ("895?", None))
    assert "rated 895?, not listed yet" in stats(o)


@pytest.mark.parametrize(
    ("moves", "ending"),
    [((), "/draw"), (("1,1", "2,2"), "/draw"), ((), "/pass"), ((), "/resign"), (("1,1",), "/resign")],
)
def test_a_game_without_real_play_counts_for_nothing(server, moves, ending):
    x, o = start(Visitor(server), Visitor(server, "Bob"))
    play(x, o, *moves)
    if x.line(ending)["phase"] != "over":
        o.line(ending)
    x.hear("Not rated")
    assert shown(x) == ("1000?", None) and "rated 1" not in stats(x)


def test_two_players_cannot_farm_each_other_and_only_settled_ratings_are_listed(server):
    ada, bob = Visitor(server, "Farmer"), Visitor(server, "Bob")
    changes = [win(ada, bob)[1] for _ in range(5)]
    assert all(change > 0 for change in changes[:4]) and changes[4] is None
    assert "only 4 games a week" in ada.told[-1] and "after 4 games" in ada.page("/top classic")

    for _ in range(3):  # as if a week had passed, again and again
        in_store(server, "UPDATE rated_pairs SET since = since - 7 * 86400")
        assert all(win(*two)[1] for two in ((ada, bob), (bob, ada), (ada, bob), (bob, ada)))
    assert shown(ada)[0].endswith("?") and "Farmer" not in str(ada.line("/top classic")["notes"])

    assert win(ada, Visitor(server, "Cy"))[0].endswith("?")
    rating, _ = win(ada, Visitor(server, "Di"))
    assert f"TicTacToe 2.0 1. Farmer {rating} 18" in ada.page("/top classic")
    assert f"rated {rating}, number 1," in stats(ada)

    ada.line("/menu")
    ada.line("/top")
    (grid,) = ada.parts("grid")
    assert (grid["rows"], grid["own_row"]) == ([["1.", "Farmer", rating, "18"]], 0)


def test_a_variant_is_sought_and_rated_apart(server):
    ada, bob, cy = Visitor(server), Visitor(server, "Bob"), Visitor(server, "Cy")
    cy.ask(type="seek", game="gomoku")
    assert "for Renju" in ada.line("/seek Renju")["status"]
    bob.open("/seeks")
    bob.wait(lambda page: "Renju, 5+3" in str(page) and "Gomoku, 5+3" in str(page))
    bob.ask(type="seek", game="renju")
    assert ada.wait(phase="playing")["title"] == "Renju"
    x, o = (ada, bob) if ada.view["you"] == "X" else (bob, ada)
    play(x, o, "1,1", "2,2")
    o.line("/resign")
    x.wait(phase="over")
    assert "Renju: rated 1105?" in stats(x) and "Gomoku: rated" not in stats(x)
    x.line("/menu")
    assert "Renju: rated 1105?" in str(x.line("/top renju"))
    x.line("/seek gomoku")
    assert x.wait(phase="playing")["code"] == cy.view["code"]
    assert shown(x) == ("1000?", None)
