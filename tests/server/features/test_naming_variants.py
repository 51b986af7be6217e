"""Every list that names a table's game names its variant."""

from tests.support.accounts import new_host
from tests.support.player import play
from tests.support.visitor import visiting_duo, visitor
from tests.support.waiting import wait_for


def says_renju(player, address):
    player.open(address)
    return "Renju" in player.text and "Gomoku" not in player.text


def test_a_game_of_renju_is_called_so_wherever_it_is_listed(local_server):
    host, cy = new_host(local_server), visitor(local_server, "Cy")
    ada, bob = visiting_duo(local_server, "gomoku", renju=True, public=True)
    code = ada.view["code"]
    play(ada, bob, "8,8")
    bob.line("/home")
    assert [(call["title"].partition(":")[0], call["game"]) for call in bob.calls] == [("Renju", "gomoku")]
    wait_for(lambda: says_renju(cy, "/watch") and says_renju(host, "/admin/tables"))
    assert cy.open(f"/t/{code}") and "Renju" in cy.text.splitlines()
    bob.line("/analyse gomoku h8")
    assert "stays out of your game" in bob.text
    bob.line(f"/join {code}"), bob.line("/resign"), ada.wait(phase="over")
    assert says_renju(ada, "/history")
    assert (
        ada.press("Profile") and ada.rows("Recent games")[0]["buttons"][0]["detail"] == "Renju: resignation"
    )


def test_so_is_a_tournament(local_server):
    ada = visitor(local_server, "Ada")
    page = ada.ask(type="tournament", game="gomoku", options={"renju": True})
    assert page["title"].endswith("Renju tournament") and says_renju(ada, "/tournaments")
