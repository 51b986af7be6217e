"""The host's pages on a phone, and the sheet of cards on paper."""

import re

import pytest
from playwright.sync_api import expect

from duelhall_server.features.admin import FEATURE
from duelhall_server.features.admin.cards import Card, sign_in_link
from tests.support.people import in_store
from tests.support.player import duo

CLASS = (
    "Nom;Prénom\nO'Neil & <b>Co</b>;Zoé+\n" + "Wolfeschlegelsteinhausen de la Montagne;Maximilienne\n" * 10
)


@pytest.fixture
def host(visit, local_server):
    host = visit(local_server.url)
    in_store(local_server, "UPDATE players SET owns_name = true")
    in_store(local_server, "INSERT INTO hosts VALUES (1)")
    host.page.reload()
    host.settle().tap("Host", "Add a class")
    file = {"name": "6a.csv", "mimeType": "text/csv", "buffer": CLASS.encode()}
    host.page.set_input_files("input[type=file]", file)
    expect(host("h1")).to_have_text("11 newcomers")
    return host


def test_a_list_becomes_cards_that_fit_the_paper_and_sign_in(host, visit, local_server):
    host.tap("Make 11 accounts").control("Open").tap()
    expect(host("article")).to_have_count(11)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", host.page.pdf(format=paper))) == 2
    name, password = (host(f"article {part}").first.text_content() for part in ("bdi", "code"))
    pupil = visit(sign_in_link(local_server.url, Card(name, password, name)))
    expect(pupil(".me bdi")).to_have_text("Zoé+ O'Neil & <b>Co</b>")


@pytest.mark.slow
def test_axe_finds_nothing_on_any_page(host, local_server):
    ada, _ = duo(local_server)
    ada.line("/report rude")
    faults = host.faults()
    host.tap("Make 11 accounts")
    for path in (route.path.replace("{number}", "3") for route in FEATURE.pages):
        host.page.goto(local_server.url + path + "?do=delete&to=Bob" * path.endswith("confirm"))
        faults += host.settle().faults()
    assert faults == []
