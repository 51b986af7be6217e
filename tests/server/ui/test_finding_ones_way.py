"""What pages and errors tell somebody who types."""

from datetime import UTC, date, datetime, timedelta

import pytest

from tests.server.ui.test_graphical_clients import rich_duo
from tests.server.ui.test_pages import reader
from tests.support.player import X_WINS, Player, play


@pytest.mark.parametrize(
    ("address", "title"),
    [
        ("/new/solo/classic/options/clock", "Clock: No clock"),
        ("/new-tournament/classic/no_show", "No-show time: 3 min"),
    ],
)
def test_an_options_page_is_headed_as_its_form_names_it(server, address, title):
    assert reader(server).ask(type="open", address=address)["title"] == title


def test_a_profile_leads_back_to_the_list_that_it_was_opened_from(server):
    ada, bob = rich_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/menu")
    played = ada.line("/played")["address"]
    assert ada.line("1")["title"].startswith("Bob")
    assert ada.line("c")["title"].startswith("Challenge") and ada.line("1")["title"] == "Game: TicTacToe 2.0"
    ada.line("/played")
    ada.line("1")
    assert ada.line("b")["address"] == played


@pytest.mark.parametrize("text", ["8", "3,3"])
def test_a_late_move_or_a_wrong_key_after_the_game_is_no_message(server, text):
    ada, bob = rich_duo(server)
    play(ada, bob, *X_WINS)
    assert "is not in this menu" in ada.ask(type="line", text=text, chat=True)["reason"]
    ada.ask(type="line", text="gg", chat=True)
    bob.look()
    assert bob.chat == [("Ada", "gg")]


def test_errors_are_short_and_name_the_limit_that_counts(server):
    ada = reader(server)
    assert ada.line("77")["reason"].endswith("Type the key before an entry, or /help.")
    assert ada.line("x" * 4000)["reason"] == "The limit for a message is 500 characters, and this has 4000."


def test_a_numbered_list_has_the_dates_of_the_readers_time_zone(server):
    ada, bob = rich_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/menu")
    ended = next(part for part in ada.line("/history")["parts"] if "rows" in part)["rows"][0]["when"]
    for hours in (-12, 14):  # 26 hours apart, so never the same day
        plain = Player(server, token=ada.token, utc_offset=hours * 3600)
        detail = plain.ask(type="open", address="/history")["choices"][0]["detail"]
        local = datetime.fromtimestamp(ended, UTC) + timedelta(hours=hours)
        assert date.fromisoformat(detail[-11:-1]) == local.date()
