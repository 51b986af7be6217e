"""Every page and action of /admin is for hosts alone, and for no longer than they are one."""

import json

import pytest

from duelhall_server.features.admin import FEATURE
from duelhall_server.features.admin.ui.command import WORDS
from tests.support.accounts import PASSWORD, answer_to_login, member, new_host, signed_in
from tests.support.local_server import LocalServer
from tests.support.people import in_store
from tests.support.player import Player, duo
from tests.support.server import one_line_failure
from tests.support.visitor import Visitor

REFUSAL = "That is for this server's hosts."


@pytest.fixture
def busy(local_server):
    """With something on every page. Gives the words of every command, and every page's address."""
    server = local_server
    ada, _ = duo(server)
    ada.line("/report rude")
    event = Player(server, "Organiser").ask(type="tournament", system="swiss")["tournament"]["code"]
    Player(server, "Outlaw")
    server.admin("ban", "Outlaw"), server.admin("ban", "192.0.2.0/24")
    table = ada.view["code"]
    given = dict.fromkeys(("kick", "ban", "delete", "password", "dismiss", "grant", "revoke"), "#2")
    given |= dict.fromkeys(("chat", "cheats", "prank", "renaming"), "off")
    given |= {"announce": "Hi", "unban": "#4", "rename": "#2 Rob", "add": "Eve", "cards": "all"}
    given |= {"watch": table, "close": table, "take-over": event}
    asking = ("ban", "delete", "password", "cards", "close", "take-over", "grant")
    pages = [route.path.replace("{number}", "2") for route in FEATURE.pages if "confirm" not in route.path]
    pages += [f"/admin/confirm?do={word}&to={given[word].replace('#', '%23')}" for word in asking]
    return [f"/admin {word} {given.get(word, '')}" for word in ("", *WORDS)], pages


def stored(server):
    tables = ("host_log", "switches", "bans", "announcements", "accounts", "reports", "downloads", "pupils")
    names = in_store(server, "SELECT name, banned, epoch FROM players")
    return [names, *(in_store(server, f"SELECT * FROM {table}") for table in tables)]


def test_a_guest_a_member_and_a_host_just_revoked_are_refused_everything(local_server, busy):
    commands, pages = busy
    former = new_host(local_server)
    local_server.admin("revoke", former.name)
    others = (Visitor(local_server, "Guest"), member(local_server, "Member"), former)
    before = stored(local_server)
    for player in others:
        answers = [*map(player.line, commands), *map(player.open, pages)]
        assert {answer.get("reason") for answer in answers} == {REFUSAL}
        for address in ("/", "/me"):
            player.open(address)
            assert "Host" not in player.labels
    assert stored(local_server) == before


def test_nothing_works_from_a_page_that_was_drawn_before_the_revoking(local_server, busy):
    host, tried = new_host(local_server), set()
    host.line("/admin add Eve"), host.press("make")
    host.line("/admin add Another")
    host.open("/admin/backup"), host.line(host.password)
    local_server.admin("grant", "Colleague")
    hosts = in_store(local_server, "SELECT player FROM hosts")

    def choices():
        inputs = [part["id"] for part in host.parts("input")]
        return [(one["id"], None) for one in host.buttons if one["id"] != "back"] + [
            (id, "Bob") for id in inputs
        ]

    for address in busy[1]:
        assert host.open(address)["address"] == address
        page, before = host.view, stored(local_server)
        in_store(local_server, "DELETE FROM hosts")
        for choice, value in [*choices(), *[(None, None)] * bool(host.parts("filebox"))]:
            if any(
                one["id"] == choice and not one.get("address", "/admin").startswith("/admin")
                for one in host.buttons
            ):
                continue  # it leads to a page that is for everybody
            answer = host.upload(b"Eve") if choice is None else host.choose(choice, value)
            if host.view["title"] == "You are no longer a host":  # a page that follows the hall has noticed
                break
            assert answer.get("reason") == REFUSAL, (page["title"], choice)
            tried.add(choice)
        assert stored(local_server) == before
        for (number,) in hosts:
            in_store(local_server, "INSERT INTO hosts VALUES (?)", number)
    assert tried >= {None, "yes", "make", "save", "csv", "rename", "kick", "dismiss", "again", "text"}


def test_a_page_that_follows_the_hall_stops_and_links_die_with_the_revoking(local_server):
    host = new_host(local_server)
    host.open("/admin/backup"), host.line(host.password)
    link = host.parts("share")[0]["text"]
    host.open("/admin/here")
    local_server.admin("revoke", host.name)
    host.wait(title="You are no longer a host")
    assert local_server.get(link.removeprefix(local_server.url)).status_code == 404


def test_granting_goes_to_a_names_owner_and_never_to_a_guest_who_uses_it(local_server):
    guest, ada = Visitor(local_server, "Mr Turing"), member(local_server, "Ada")
    assert new_host(local_server, "Mr Turing").open("/admin")["title"] == "Host"
    assert guest.open("/admin")["reason"] == REFUSAL
    assert "looks like it" in one_line_failure(local_server.admin("grant", "A.d.a"))
    assert "password" not in local_server.admin("grant", "ada").stdout
    assert ada.open("/admin")["title"] == "Host"
    assert local_server.admin("hosts").stdout == "Ada#2\nMr Turing#3\n"
    local_server.admin("rename", "#1", "Alan")
    password = local_server.admin("grant", "#1").stdout.rpartition(": ")[2].strip()
    assert (
        guest.close_code() == 4004
        and signed_in(local_server, "Alan", password).open("/admin")["title"] == "Host"
    )


def test_a_page_left_open_is_no_way_into_a_hosts_account_and_locks_no_host_out(local_server):
    host, _ = new_host(local_server), member(local_server, "Colleague")
    member(local_server, "Pupil"), local_server.admin("grant", "Colleague")
    for word in ("password", "ban", "delete", "kick"):
        assert host.line(f"/admin {word} Ms Lovelace")["reason"] == "That is you."
        assert "is a host" in host.line(f"/admin {word} Colleague")["reason"]
    host.line("/admin ban 127.0.0.0/8")
    assert "keep you out" in host.press("yes")["reason"]
    host.line("/admin grant Pupil"), host.press("yes")
    assert "First show that it is you" in host.text and "Pupil" not in local_server.admin("hosts").stdout
    host.line(host.password), host.choose("text", "Pupil"), host.press("yes")
    assert "Pupil" in local_server.admin("hosts").stdout
    assert answer_to_login(local_server, "Colleague", PASSWORD)["type"] == "welcome"


def test_on_the_embedded_server_the_owner_is_the_host(tmp_path):
    with LocalServer(tmp_path, owner_key="key") as server:
        owner, (ada, _) = Visitor(server, "Owner", owner_key="key"), duo(server)
        assert "Host" not in owner.labels and ada.line("/admin chat off")["reason"] == REFUSAL
        owner.open("/me"), owner.press("Host"), owner.press("tables"), owner.press("Ada v Bob")
        ada.wait(host_watches=True)
        assert owner.line("/admin class") and "Open to my network" in owner.labels
        server.hall.reach.lan_url = "http://192.0.2.1:8000"
        assert owner.open("/") and "Host" in owner.labels


def test_a_banned_members_token_opens_no_record_on_a_server_for_members(tmp_path):
    with LocalServer(tmp_path, members_only=True) as server:
        (server.folder / "class.txt").write_text("Ada")
        ada = signed_in(server, **json.loads(server.admin("roster", "class.txt", "--json").stdout)[0])
        path = f"/api/tournaments/{ada.ask(type='tournament', system='swiss')['tournament']['code']}"
        assert server.get(path, headers={"Duel-Token": ada.token}).status_code == 200
        server.admin("ban", "Ada")
        assert server.get(path, headers={"Duel-Token": ada.token}).status_code == 403
