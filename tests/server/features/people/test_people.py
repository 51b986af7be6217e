import msgspec
import pytest

from duelhall_client.plain.text import sections
from duelhall_shared.replies import View
from tests.support.local_server import LocalServer
from tests.support.people import is_listed, play_a_challenge
from tests.support.player import Player, duo
from tests.support.server import Server, one_line_failure
from tests.support.visitor import Visitor, visiting_duo, visitor
from tests.support.waiting import wait_for


def test_who_follows_coming_hiding_and_going_and_works_in_a_game(local_server):
    ada, bob = Visitor(local_server, "Ada"), Visitor(local_server, "Bob")
    ada.line("/who")
    assert "Bob" in ada.labels
    bob.line("/hide")
    bob = bob.again(local_server)
    ada.line("/who")
    assert "Bob" not in ada.labels and not is_listed(ada, bob)
    bob.line("/unhide")
    ada.ask(type="new", bot="beginner")
    assert "Bob" in ada.page("/who")
    bob.socket.close()
    wait_for(lambda: "Bob" not in ada.page("/who"))


def test_the_running_score_is_listed_and_one_step_challenges_again(server):
    ada, bob = visitor(server, "Ada"), visitor(server, "Bob")
    play_a_challenge(bob, ada)
    play_a_challenge(ada, bob)
    play_a_challenge(ada, bob, "gomoku 3+2 size=9")
    bob.socket.close()
    ada.line("/played")
    assert "2 won, 0 drawn, 1 lost" in ada.text
    ada.press("Challenge again")
    assert "Gomoku, 3+2" in (told := bob.again(server).told[-1]) and "9" in told


def games_listed(viewer, player):
    viewer.line(f"/profile {player.name}")
    return [row["buttons"][0]["label"] for row in viewer.rows("Recent games")]


def test_a_private_game_is_listed_only_to_its_two_players(server):
    ada, bob, cy = (visitor(server, name) for name in ("Ada", "Bob", "Cy"))
    code = play_a_challenge(ada, bob)
    assert games_listed(cy, ada) == games_listed(cy, bob) == []
    assert cy.view["subtitle"] == "At a table now."
    assert code not in str([cy.view, cy.open("/watch"), cy.open("/lobby")])
    assert games_listed(bob, ada) == games_listed(ada, ada) == [f"Beat {bob.name}"]


def test_a_finished_public_game_is_listed_to_others_until_either_player_hides(local_server):
    ada, bob, cy = (Visitor(local_server, name) for name in ("Ada", "Bob", "Cy"))
    code = play_a_challenge(ada, bob, "public=on")
    assert games_listed(cy, ada) == ["Beat Bob"] and code in str(cy.open("/watch"))
    ada.line("/hide")
    assert games_listed(cy, bob) == games_listed(cy, ada) == [] and not cy.view.get("subtitle")
    assert code not in str([cy.open("/watch"), cy.open("/lobby")])
    assert games_listed(bob, ada) == ["Beat Bob"]


def test_settings_and_blocks_are_changed_on_ones_own_page(server):
    ada, bob = visitor(server, "Ada"), visitor(server, "Bob")
    ada.line(f"/profile {bob.name}")
    ada.press("Block")
    assert "Challenge" not in ada.labels
    ada.line("/me")
    ada.press(f"Unblock {bob.name}")
    assert not ada.rows("Blocked") and is_listed(bob, ada)
    ada.press("hidden")
    ada.press("challenges", "nobody")
    assert not is_listed(bob, ada)
    assert "not taking challenges" in bob.line(f"/challenge {ada.name}")["reason"]


def test_the_lobby_follows_a_public_table_from_its_free_seat_to_its_end(local_server):
    ada, bob = Visitor(local_server, "Ada"), Visitor(local_server, "Bob")
    code = ada.ask(type="new", options={"public": True})["code"]
    assert "1 free seat" in str(bob.open("/lobby") and bob.open("/"))
    bob.press("Lobby")
    assert bob.press("Take the seat")["phase"] == "playing"
    cy = Visitor(local_server, "Cy", address="/lobby")
    assert [row["state"] for row in cy.rows("Public tables")] == ["playing"]
    bob.line("/resign")
    cy.wait(lambda _: [row["state"] for row in cy.rows("Public tables")] == ["over"])
    assert cy.press(code)["code"] == code


def test_every_list_of_people_fits_a_terminal_on_a_busy_server(local_server):
    ada = Player(local_server, "Ada")
    crowd = [Player(local_server, f"{letter * 16}wide") for letter in "bcdfghjkmnpqrtuv"]
    for other in crowd[:5]:
        play_a_challenge(ada, other)
        ada.line("/home")
    for other in crowd[:6]:
        other.line("/challenge Ada tactics 15+10 rated")
        other.ask(type="new", game="tactics", options={"public": True})
    for other in crowd[6:11]:
        other.line(f"/seek any {crowd.index(other)}+1")
    for _ in range(10):
        duo(local_server, "classic", names=("W" * 20, "M" * 20), public=True)
    for command in (
        "/lobby",
        "/who",
        "/played",
        "/games",
        "/challenges",
        "/profile",
        "/me",
        "/profile #2",
        "c",
    ):
        lines = printed(ada.line(command))
        assert len(lines) < 24 and max(map(len, lines)) <= 80, "\n".join(lines)
    ada.line("/games")
    assert len(ada.line("n")["choices"]) == 2 * 2 + 1 + 3  # the other seats, the last game, and three buttons


def printed(view):
    return [line for lines in sections(msgspec.convert(view, View)).values() for line in lines]


def test_the_host_sees_who_is_online_and_tells_everyone(server):
    ada, bob, gone = (visitor(server, name) for name in ("Ada", "Bob", "Cy"))
    ada.line("/hide")
    bob.ask(type="new", bot="beginner")
    gone.socket.close()
    wait_for(lambda: not is_listed(ada, gone))
    listed = server.admin("players", "--most", 10_000).stdout
    assert f"online  {ada.name}" in listed and f"-       {gone.name}" in listed
    assert "Announced to" in server.admin("announce", "Closing", "at [b]ten").stdout
    for player in (ada, bob):
        player.hear("From the host: Closing at [b]ten")
    assert "control character" in one_line_failure(server.admin("announce", "a\x1b[2J"))


@pytest.mark.parametrize("with_bus", [True, False])
def test_on_two_nodes(tmp_path, postgres_url, bus_url, with_bus):
    flags = ("--bus", bus_url) * with_bus
    with (
        LocalServer(tmp_path / "one", db=postgres_url, bus=bus_url * with_bus) as one,
        Server(tmp_path / "two", *flags, db=postgres_url) as two,
    ):
        ada, bob, cy = Visitor(one, "Ada L"), Visitor(two, "Bob"), Visitor(two, "Cy")
        assert is_listed(ada, bob) and is_listed(bob, ada)
        play_a_challenge(ada, bob, "gomoku 5+3 rated")
        assert games_listed(bob, ada) == ["Beat Bob"]
        assert "1 won, 0 drawn, 0 lost. Here now" in str(ada.line("/played"))
        ada.line("/challenge Cy")
        cy.hear("Ada L challenges you")
        cy.send(type="line", text="/accept", id=100)
        withdrawn = ada.line("/unchallenge")["type"] != "error"
        assert withdrawn == (cy.until(lambda frame: frame.get("id") == 100)["type"] == "error")
        if not with_bus:  # which the rest does not use
            assert "3 players" in one.admin("announce", "Hello").stdout
            bob.hear("From the host: Hello")
            two.kill()
            wait_for(lambda: "Bob" not in str(ada.line("/who")))
            assert one.admin("players", "--online").stdout.count("online") == 1


def test_a_deleted_player_leaves_no_challenge_score_or_name(server):
    ada, bob = visitor(server, "Ada"), visitor(server, "Bob")
    play_a_challenge(ada, bob)
    bob.line("/menu")
    ada.line(f"/challenge {bob.name}")
    bob.hear("challenges you")
    assert server.admin("delete", ada.name).returncode == 0
    assert "Nobody has challenged you" in bob.line("/accept")["reason"]
    bob.line("/played")
    assert bob.labels == ["Back"]
    assert "Nobody is called" in bob.line(f"/profile {ada.name}")["reason"]


def test_a_full_table_says_how_to_watch_it(server):
    (ada, _), cy = visiting_duo(server), visitor(server, "Cy")
    code = ada.view["code"]
    advice = cy.line(f"/join {code}")["reason"].partition("type ")[2].rstrip(".")
    view = cy.line(advice)
    assert (view["code"], view["phase"], view["you"]) == (code, "playing", None)
