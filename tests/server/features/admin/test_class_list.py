"""Class lists as schools export them, and the accounts that they come to."""

import json

import pytest

from duelhall_server.features.admin.class_list import read_class_list
from duelhall_shared.errors import Refusal
from tests.support.accounts import answer_to_login, member, new_host
from tests.support.player import Player
from tests.support.server import one_line_failure

TWO = ["Zoé Martin", "Ada King"]
LISTS = [
    "Zoé Martin\nAda King",
    "Zoe\u0301  Martin \r\n\r\nAda\u00a0King\r\n",
    "Class 7b\n\n1. Zoé Martin\n2) Ada King\n\nTotal: 2",
    "Martin, Zoé\nKing, Ada",
    '"Martin, Zoé"\n"King, Ada"',
    "Name\nMartin, Zoé\nKing, Ada",
    "Zoé\tMartin\t7b\tzoe@school.example\nAda\tKing\t7b\tada@school.example",
    "1;Zoé Martin;Blue\n2;Ada King;Red",
    "Zoé Martin, year 7\nAda King, year 7",
    'Pupils\nStudent ID,Student Name,Parent name\n1,"Martin, Zoé",Eve\n2,"King, Ada",Bob',
    "\ufeffÉcole Ferry;;\n;;\nNom;Prénom;Né(e) le\nMartin;Zoé;01/02/2015\nKing;Ada;03/04/2015\nTotal;2;",
    "Nom de l'élève;Classe\nZoé Martin;6A\nAda King;6A",
    "Klasse;Name;Vorname\n7b;Martin;Zoé\nKlasse;Name;Vorname\n7b;King;Ada",
    "St Mary's\nClass 7b\nZoé Martin;01/02/2015\nAda King;03/04/2015",
    "Schüler/in\nZoé Martin\nAda King",
    "Alumno/a;Curso\nMartin, Zoé;1A\nKing, Ada;1A",
    "Apellidos,Nombre\nMartin,Zoé\nKing,Ada",
    "Name,Surname\nZoé,Martin\nAda,King",
    "Name,First name\nZoé Martin,Zoé\nAda King,Ada",
    "sep=;\nusername;firstName;last_name\nzm;Zoé;Martin\nak;Ada;King",
]


@pytest.mark.parametrize("text", LISTS)
def test_the_same_names_however_they_are_listed(text):
    assert read_class_list(text.encode()).names == TWO


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_in_any_encoding_that_a_spreadsheet_saves(encoding):
    assert read_class_list("Prénom;Nom\r\nZoé;Martin\r\nAda;King\r\n".encode(encoding)).names == TWO


def test_a_last_name_is_no_title_or_footer():
    assert read_class_list(b"Last;First;Form\nPage;Ada;7b\nKing;Bo;#N/A\nPage 1 of 1").names == [
        "Ada Page",
        "Bo King",
    ]
    assert read_class_list(b"Anna List\nBo King").names == ["Anna List", "Bo King"]


def test_two_surnames_and_what_is_left_out():
    listed = read_class_list(
        "Lista 1A\nPrimer apellido;Segundo apellido;Nombre\nGarcía;López;Inés\n;;;x".encode()
    )
    assert (listed.names, listed.left_out) == (["Inés García López"], ['line 1: "Lista 1A"', 'line 4: "x"'])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"First name;Last name\n", "no name"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (b"Ada, Bob, Cleo", "line 1: it is unclear"),
        (b"Nr;Klasse\n1;7b", "line 1: no column is headed"),
        (b'Ada\n"Bob\nCy', "line 2: a quote"),
        (b"Ada\nBob\x1b[2J", "line 2"),
        (b"Ada\n" * 1001, "1,000 names"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_class_list(data)


def roster(server, text, *flags):
    (server.folder / "class.csv").write_text(text)
    return server.admin("roster", "class.csv", *flags)


def names(server, *lines):
    return [card["name"] for card in json.loads(roster(server, "\n".join(lines), "--json").stdout)]


def test_a_second_run_adds_only_the_newcomers(local_server):
    member(local_server, "Bob Ross"), Player(local_server, "Cleo Lane")
    long = "María Fernanda García López"
    assert names(
        local_server, "Emma Smith", "Bob Ross", "Emma Smith", "Emma Smith 2", "Cleo Lane", long, long
    ) == [
        *("Emma Smith", "Bob Ross 2", "Emma Smith 3", "Emma Smith 2", "Cleo Lane"),
        *("María Fernanda García L.", "María Fernanda García 2"),
    ]
    local_server.admin("rename", "Cleo Lane", "Queen")
    again = [long, "LANE Cléo", "Emma Smith 2", "Emma Smith", long, "Bob Ross", "Emma Smith"]
    assert names(local_server, *again) == []
    assert names(local_server, "Emma Smith", *again, "Dan") == ["Emma Smith 4", "Dan"]


def test_the_command_saves_cards_that_sign_in_and_stores_only_names(local_server):
    text = "Name;E-mail;Born\n<b>Zoé</b> & Co;zoe@school.example;2015-02-01\n"
    assert "500,000 bytes" in one_line_failure(roster(local_server, "a" * 500_001))
    assert roster(local_server, text, "--dry-run").stdout == "<b>Zoé</b> & Co\n"
    name, password = roster(local_server, text).stdout.strip().split("  ")
    sheet = (local_server.folder / "cards.html").read_text()
    assert "&lt;b&gt;Zoé&lt;/b&gt; &amp; Co" in sheet and password in sheet and local_server.url in sheet
    stored = b"".join(file.read_bytes() for file in local_server.folder.glob("duel.db*"))
    assert not any(secret.encode() in stored for secret in (password, "school.example", "2015-02-01"))
    (new,) = json.loads(local_server.admin("cards", "--json").stdout)
    assert answer_to_login(local_server, name, password)["code"] == "BadLogin"
    assert answer_to_login(local_server, name, new["password"])["type"] == "welcome"
    assert "has signed in" in one_line_failure(local_server.admin("cards"))
    assert "cards-2.html" in local_server.admin("cards", "--all").stderr


CLASS_A, CLASS_B = ["Emma Smith", "Ada King", "Tom Lee"], ["SMITH Emma", "Bob Ross", "Cy Young"]


def test_a_namesake_in_another_class_is_another_pupil(local_server):
    names(local_server, *CLASS_A)
    assert names(local_server, "Dan Brown") == ["Dan Brown"]
    assert names(local_server, *CLASS_B, "Dan Brown") == [*CLASS_B, "Dan Brown 2"]
    assert names(local_server, *CLASS_B, "Tom Lee") == ["Tom Lee 2"]
    assert names(local_server, *CLASS_A) == names(local_server, *CLASS_A, *CLASS_B, "Tom Lee") == []
    for word in ("password", "delete"):
        refusal = one_line_failure(local_server.admin(word, "Emma Smith"))
        assert "Emma Smith#1 (an account), SMITH Emma#5 (an account)" in refusal


def test_the_host_may_say_who_namesakes_are(local_server):
    names(local_server, *CLASS_A)
    club = roster(local_server, "Ada King\nEve Hart\nFay Moss", "--dry-run", "--namesakes", "same")
    assert club.stdout == "Eve Hart\nFay Moss\n"
    host = new_host(local_server)
    host.line("/admin class"), host.upload("\n".join(CLASS_B).encode())
    assert "somebody else: SMITH Emma." in host.text and "Make 3 accounts" in host.labels
    assert host.press("same") and "Make 2 accounts" in host.labels
    assert host.line("/admin add Ada King")["title"] == "Nobody in the list is new"
    host.press("others"), host.press("Make 1 account")
    assert host.view["title"] == "A card for Ada King 2"


def test_a_sheet_overwrites_no_file(local_server):
    assert "exists" in one_line_failure(roster(local_server, "Ada King", "--sheet", "class.csv"))
    assert (local_server.folder / "class.csv").read_text() == "Ada King"
    assert names(local_server, "Ada King") == ["Ada King"]
