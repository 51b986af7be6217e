"""Registering, signing in, names, and passwords."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.accounts import PASSWORD, answer_to_hello, answer_to_login, member, signed_in
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, Player, play
from tests.support.visitor import Visitor, visiting_duo, visitor


def rows(server, query):
    with closing(sqlite3.connect(server.db)) as database:
        return database.execute(query).fetchall()


def test_a_guest_keeps_their_game_and_their_key_by_registering(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, "2,2")
    assert ada.ask(type="register", password=PASSWORD)["notes"][-1]["account"]
    elsewhere = signed_in(server, f"  {ada.name.upper()} ")
    assert elsewhere.token != ada.token and elsewhere.frames[0]["account"]
    assert elsewhere.view["rows"] == ada.view["rows"] and elsewhere.view["you"] == "X"
    assert ada.again(server).view["code"] == bob.view["code"]


@pytest.mark.parametrize("spelt", ["Olivia Ko", "olivia  ko", "OliviaKo", "0livia Ko", "\u041elivia K\u00f3"])
def test_a_name_has_one_owner_however_it_is_spelt(local_server, spelt):
    member(local_server, "Olivia Ko")
    guest = Visitor(local_server, spelt)
    assert guest.view["title"].endswith("#2.")
    assert guest.ask(type="register", password=PASSWORD)["code"] == "BadName"
    other = member(local_server, "Pat")
    assert other.line(f"/nick {spelt}")["code"] == "BadName"
    assert other.line("/nick PAT")["type"] == "page" and signed_in(local_server, "pat")


def test_a_namesake_at_the_table_gains_their_number_and_the_owner_has_none(local_server):
    guest, watcher = Visitor(local_server, "Ada"), Visitor(local_server, "Kim")
    guest.ask(type="new", bot="legend", options={"first": "me"})
    owner = member(local_server, "Ada")
    guest.wait(lambda view: view["seats"][0]["name"] == "Ada#1")
    watcher.line("/who")
    assert {"Ada", "Ada#1"} <= set(watcher.labels)
    assert watcher.line("/challenge ada")["type"] != "error"
    owner.hear("Kim challenges you")
    owner.line("/nick Eve")
    guest.wait(lambda view: view["seats"][0]["name"] == "Ada")


def test_of_many_who_want_a_name_at_once_one_gets_it(local_server):
    guests = [Player(local_server, "Ada") for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda guest: guest.ask(type="register", password=PASSWORD), guests))
    assert sorted(answer.get("code") or "" for answer in answers) == ["", *["BadName"] * 3]


def test_a_wrong_name_and_a_wrong_password_get_one_answer_and_make_no_player(local_server):
    member(local_server, "Ada")
    wrong = answer_to_login(local_server, "Ada", "not it at all")
    assert wrong["code"] == "BadLogin" and wrong == answer_to_login(local_server, "Nobody", PASSWORD)
    assert wrong == answer_to_hello(local_server, name="Ada", login={"name": "Ada", "password": ""})
    assert rows(local_server, "SELECT count(*) FROM players") == [(1,)]


def test_nothing_in_the_database_signs_anybody_in(local_server):
    ada = member(local_server, "Ada")
    stored = [
        str(value)
        for table in ("accounts", "devices")
        for value in rows(local_server, f"SELECT * FROM {table}")[0]
    ]
    assert stored[1].startswith("$argon2id$")
    files = b"".join(path.read_bytes() for path in local_server.folder.iterdir())
    assert not any(secret.encode() in files for secret in (PASSWORD, ada.token, ada.recovery_code))
    for value in (value for value in stored if len(value) > 30):
        assert answer_to_hello(local_server, token=value)["type"] == "error"
        assert answer_to_login(local_server, "Ada", value)["type"] == "error"


def test_one_who_mistypes_locks_out_nobody_else(tmp_path):
    school, home = {"X-Forwarded-For": "198.51.100.1"}, {"X-Forwarded-For": "198.51.100.2"}
    with LocalServer(tmp_path, no_rate_limits=False, trusted_proxies="127.0.0.1") as server:
        member(server, "Ada"), member(server, "Bob")
        with ThreadPoolExecutor(12) as pool:
            answers = list(
                pool.map(lambda n: answer_to_login(server, " ADA", f"guess {n}", school), range(12))
            )
        assert sorted(answer["code"] for answer in answers) == ["BadLogin"] * 8 + ["RateLimited"] * 4
        refused = answer_to_login(server, "Ada", PASSWORD, school)
        assert refused["code"] == "RateLimited" and 0 < refused["retry_after"] <= 31
        assert answer_to_login(server, "Ada", PASSWORD, home)["type"] == "welcome"
        for _ in range(9):  # right ones count for nothing
            assert answer_to_login(server, "Bob", PASSWORD, school)["type"] == "welcome"


@pytest.mark.parametrize("password", ["short", "x" * 201, "bell\x07 and all"])
def test_a_bad_password_is_refused_without_being_repeated(server, password):
    ada = visitor(server, "Ada")
    refusal = ada.ask(type="register", password=password)
    assert refusal["code"] == "BadOption" and password not in refusal["reason"]
    assert ada.ask(type="register", password=ada.name.lower())["code"] == "BadOption"


@pytest.mark.parametrize(
    "password", ["/not a command", "size=nineteen", "caf\u00e9 \u4e2d\u6587 \U0001f40e horse"]
)
def test_a_typed_password_is_asked_for_in_secret_and_never_comes_back(server, password):
    ada = Player(server, visitor(server, "Ada").name + "z")
    assert ada.line("/register")["secret"] and not ada.line(password).get("secret")
    assert json.dumps(password)[1:-1] not in json.dumps(ada.frames)
    assert signed_in(server, ada.name, password.replace("\u00e9", "e\u0301"))


def test_a_new_password_needs_the_old_one_and_signs_the_other_devices_out(server):
    first = member(server)
    ada = signed_in(server, first.name)
    ada.line("/password")
    assert ada.parts("input")[0]["password"] == "current"
    assert ada.choose("text", "not it at all")["code"] == "BadLogin"
    ada.choose("text", PASSWORD)
    assert ada.parts("input")[0]["password"] == "new"
    ada.choose("text", "battery staple")
    assert ada.line("/password")["parts"][1]["password"] == "current"
    assert answer_to_hello(server, token=first.token)["type"] == "error"
    for old in (PASSWORD, first.recovery_code):
        assert answer_to_login(server, first.name, old)["code"] == "BadLogin"
    assert ada.again(server) and signed_in(server, first.name, "battery staple")


def test_the_recovery_code_works_once_and_leads_to_a_new_password(server):
    lost = member(server)
    ada = signed_in(server, lost.name, lost.recovery_code.lower().replace("-", " "))
    assert ada.parts("input")[0]["password"] == "new"
    assert answer_to_hello(server, token=lost.token)["type"] == "error"
    for spent in (lost.recovery_code, PASSWORD):
        assert answer_to_login(server, lost.name, spent)["code"] == "BadLogin"
    assert ada.choose("text", "battery staple")["notes"][-1]["page"]["copy"] != lost.recovery_code
    assert signed_in(server, lost.name, "battery staple")


def test_whoever_leaves_that_page_is_told_that_nothing_would_sign_them_in(server):
    lost = member(server)
    ada = signed_in(server, lost.name, lost.recovery_code)
    assert "used up" in ada.text
    assert "no password" in ada.line("/home")["notes"][-1]["text"]
    assert ada.open("/me") and "Choose a password" in ada.labels
    assert ada.line("/logout")["title"] == "Sign out?" and "Only the host" in ada.text
    ada.press("Choose a password"), ada.choose("text", "battery staple")
    assert "Change your password" in ada.labels and "no password" not in str(ada.line("/home"))


def test_a_name_is_typed_on_a_keyboard_without_its_letters(local_server):
    for name, typed in (("Łukasz Sørensen", "lukasz sorensen"), ("Işıl Đặng Kjær", "Isil Dang Kjaer")):
        member(local_server, name)
        assert answer_to_login(local_server, typed, PASSWORD)["name"] == name


def test_where_it_can_be_overheard_only_a_generated_password_is_offered(server):
    ada = visitor(server, "Ada", base="http://192.168.1.20:8000")
    assert "not encrypted" in ada.ask(type="register", password=PASSWORD)["reason"]
    ada.line("/password")
    made = ada.parts("text")[-1]["lines"][-1]
    assert not ada.parts("input") and ada.choose("text", PASSWORD)["code"] == "NotAllowed"
    ada.press("Use these words")
    assert signed_in(server, ada.name, made.title().replace(" ", "-"))
    assert member(server, base="https://duel.example.org")


def test_an_account_is_offered_once_when_there_is_something_to_lose(server):
    ada, bob = visiting_duo(server)

    def offers():
        code = ada.view["code"]
        ada.line("/home")
        ada.line(f"/join {code}")
        return sum("Keep your games" in text for text in ada.told)

    for expected in (0, 0, 1, 1):
        play(ada, bob, *X_WINS)
        assert offers() == expected
        ada.act("replay")
        bob.wait(lambda view: view.get("rematch"))
        bob.act("replay")
        ada.wait(phase="playing")


def test_a_server_for_members_keeps_strangers_out_of_pages_and_records(tmp_path):
    with LocalServer(tmp_path) as server:
        ada, guest = visiting_duo(server)
        play(ada, guest, *X_WINS)
        ada.ask(type="register", password=PASSWORD)
        event = ada.ask(type="tournament", system="round_robin")["tournament"]["code"]
    with LocalServer(tmp_path, members_only=True) as server:
        for hello in ({"name": "New"}, {"name": guest.name, "token": guest.token}, {"name": ada.name}):
            assert answer_to_hello(server, **hello)["code"] == "MembersOnly"
        assert rows(server, "SELECT count(*) FROM players") == [(2,)]
        assert ada.again(server) and signed_in(server, ada.name)
        paths = (
            f"tables/{guest.view['code']}/games/1",
            f"tournaments/{event}",
            f"tournaments/{event}/standings.csv",
        )
        for path in paths:
            statuses = [
                server.get(f"/api/{path}", headers={"Duel-Token": token}).status_code
                for token in ("", guest.token, ada.token)
            ]
            assert statuses == [403, 403, 200]


def test_erasing_a_player_erases_their_account_and_devices_and_frees_their_name(local_server):
    member(local_server, "Ada")
    signed_in(local_server, "Ada")
    local_server.admin("delete", "Ada")
    assert rows(local_server, "SELECT player FROM devices UNION SELECT player FROM accounts") == []
    assert answer_to_login(local_server, "Ada", PASSWORD)["code"] == "BadLogin"
    assert member(local_server, "Ada")
