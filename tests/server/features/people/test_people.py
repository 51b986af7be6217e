import msgspec
import pytest

from duelhall_client.plain.text import sections
from duelhall_shared.replies import View
from tests.support.people import is_listed, labels, person, play_a_challenge, rows
from tests.support.player import Player, duo
from tests.support.server import Server, one_line_failure
from tests.support.waiting import wait_for


def test_who_follows_coming_hiding_and_going_and_works_in_a_game(server):
    ada, bob = person(server, "Ada"), person(server, "Bob")
    assert is_listed(ada, bob)
    bob.line("/hide")
    bob = bob.again(server)
    assert not is_listed(ada, bob)
    bob.line("/unhide")
    ada.ask(type="new", bot="beginner")
    assert f"{bob.name} Here" in ada.page("/who")
    bob.socket.close()
    wait_for(lambda: bob.name not in ada.page("/who"))


def test_the_running_score_is_listed_and_one_step_challenges_again(server):
    ada, bob = person(server, "Ada"), person(server, "Bob")
    play_a_challenge(bob, ada)
    play_a_challenge(ada, bob)
    play_a_challenge(ada, bob, "gomoku 3+2 size=9")
    bob.socket.close()
    assert ada.line("/played")["choices"][0]["detail"].startswith("2 won, 0 drawn, 1 lost")
    ada.line("1c")
    assert "Gomoku, 3+2" in (told := bob.again(server).told[-1]) and "9" in told


def test_a_profile_gives_away_neither_a_private_table_nor_somebody_who_hides(server):
    ada, bob, cy = (person(server, name, features=["pages"]) for name in ("Ada", "Bob", "Cy"))
    code = play_a_challenge(ada, bob)
    assert code in str(rows(bob.line("/profile"), "Recent games"))
    page = cy.line(f"/profile {ada.name}")
    assert rows(page, "Recent games")[0]["buttons"][0]["label"] == f"Beat {bob.name}" and code not in str(
        page
    )
    assert page["subtitle"] == "At a table now."
    ada.line("/hide")
    page = cy.line(f"/profile {ada.name}")
    assert not rows(page, "Recent games") and not page.get("subtitle")


def test_home_follows_a_public_table_from_its_free_seat_to_its_end(server):
    ada, bob, cy = person(server, "Ada"), *(person(server, n, features=["pages"]) for n in ("Bob", "Cy"))
    code = ada.ask(type="new", options={"public": True})["code"]

    def shows(title, state):
        return lambda page: any(code in str(row) and row["state"] == state for row in rows(page, title))

    bob.wait(shows("Free seats", "waiting"))
    assert bob.choose(f"sit {code}")["phase"] == "playing"
    cy.wait(shows("Games to watch", "playing"))
    bob.line("/resign")
    cy.wait(shows("Games to watch", "over"))
    assert cy.choose(code)["code"] == code


def test_home_is_short_on_an_empty_server_and_fits_a_terminal_on_a_busy_one(own_server):
    ada = Player(own_server, "Ada")
    assert len(ada.view["choices"]) <= 15 and ada.view["choices"][0]["label"] == "Solo"
    crowd = [Player(own_server, f"{letter * 16}wide") for letter in "bcdfghjkmnpqrtuv"]
    for other in crowd[:5]:
        play_a_challenge(ada, other)
        ada.line("/home")
    for other in crowd[:6]:
        other.line("/challenge Ada tactics 15+10 rated")
        other.ask(type="new", game="tactics", options={"public": True})
    for _ in range(10):
        duo(own_server, "triad", names=("W" * 20, "M" * 20), public=True)
    ada.line("/games")  # which brings the node's list up to date
    assert {"All 5 tables", "All 6 challenges", "All 6 free seats"} <= set(labels(ada.line("/home")))
    keys = {choice["label"]: choice["key"] for choice in ada.view["choices"]}
    assert [keys[label] for label in ("Solo", "Duo", "Watch", "Progress", "History", "Quit")] == [*"12345q"]
    for command in (
        "/home",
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
    assert len(labels(ada.line("n"))) == 2 * 2 + 1 + 3  # the other seats, the last game, and three buttons


def printed(view):
    return [line for lines in sections(msgspec.convert(view, View)).values() for line in lines]


def test_the_host_sees_who_is_online_and_tells_everyone(server):
    ada, bob, gone = (person(server, name) for name in ("Ada", "Bob", "Cy"))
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
        Server(tmp_path / "one", *flags, db=postgres_url) as one,
        Server(tmp_path / "two", *flags, db=postgres_url) as two,
    ):
        ada, bob, cy = Player(one, "Ada L"), Player(two, "Bob"), Player(two, "Cy")
        assert is_listed(ada, bob) and is_listed(bob, ada)
        play_a_challenge(ada, bob, "gomoku 5+3 rated")
        assert "Beat Bob" in labels(cy.line("/profile Ada L"))
        assert ada.line("/played")["choices"][0]["detail"] == "1 won, 0 drawn, 0 lost. Here now"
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
    ada, bob = person(server, "Ada"), person(server, "Bob")
    play_a_challenge(ada, bob)
    bob.line("/menu")
    ada.line(f"/challenge {bob.name}")
    bob.hear("challenges you")
    assert server.admin("delete", ada.name).returncode == 0
    assert "Nobody has challenged you" in bob.line("/accept")["reason"]
    assert labels(bob.line("/played")) == ["Back"]
    assert "Nobody is called" in bob.line(f"/profile {ada.name}")["reason"]
