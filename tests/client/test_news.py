"""Where each terminal client shows a note or a message, and where it must not."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from duelhall_client.attention import alert_for
from duelhall_client.conversation import Conversation
from duelhall_client.frontend import Launch
from duelhall_client.plain.client import PlainClient
from duelhall_client.servers import RemoteServer
from duelhall_client.storage import Storage
from duelhall_client.tui.director import Director
from duelhall_client.tui.display import Display
from duelhall_shared.pages import Page
from duelhall_shared.replies import Chat, Note
from tests.client.calls import NOW, ROUND
from tests.support.rig import Rig

VIEW = replace(Rig(first="me").view(0), fairness=None)
CALLED = Note(text="Round 2 has begun.", call=True, controls=ROUND.controls)


def full_screen():
    """Gives a function that takes replies, and gives the log."""
    conversation, display = Conversation(), Display()
    director = Director(display, play_sound=lambda tones: None)

    def receive(*replies):
        for reply in replies:
            if update := conversation.received(reply):
                director.add(update)
        assert display.notice is None
        return "\n".join(entry.text for entry in display.log)

    return receive


def plain():
    """The same, giving what has been printed since the screen was cleared."""
    written, launch = [], Launch(RemoteServer("http://127.0.0.1"), RemoteServer, {}, "Ada")
    launch.storage = Storage()
    console = SimpleNamespace(scripted=False, as_ascii=False, bell=True, speaker=False, write=written.append)
    console.mark_pastes = lambda on: None
    client = PlainClient(launch, console)

    def receive(*replies):
        for reply in replies:
            client.show(client.session.conversation.received(reply))
        return "".join(written).rpartition("\x1b[2J")[2]

    return receive


@pytest.mark.parametrize("client", [full_screen, plain])
def test_the_curtain_hides_the_last_players_notes_but_not_those_that_come_with_it(client):
    receive = client()
    assert "You draw Push." in receive(replace(VIEW, notes=(Note(1, "You draw Push."),)))
    shown = receive(replace(VIEW, curtain=True, notes=(Note(2, "Ada ends her turn."),)))
    assert "Ada ends her turn." in shown and "You draw" not in shown


def test_a_calls_note_only_rings_where_there_is_a_banner():
    called = replace(VIEW, notes=(CALLED,))
    assert alert_for(Conversation().received(called), VIEW) == (CALLED.text, True)
    assert full_screen()(called) == "" and "Round 2 has begun.\nGo: /next ROUNDTWO" in plain()(called)


def test_chat_waits_at_its_table_while_another_page_is_open():
    receive = full_screen()
    assert receive(VIEW, Chat("Bob", "one", 1), Page("/wall", 0, "Round 2", ()), Chat("Bob", "two", 2)) == ""
    assert receive(Page("/review", 0, "Review", (), table=VIEW.code)) == "one\ntwo"


def test_chat_that_is_sent_again_on_returning_to_its_table_is_shown_once():
    hello, home = Chat("Bob", "hello", 1), Page("/", 0, "Home", ())
    again = (replace(hello, more=True), Chat("Bob", "hello", 2, more=True), VIEW)
    assert full_screen()(VIEW, hello, home, *again) == "hello\nhello"


@pytest.mark.parametrize("elsewhere", [Page("/", 0, "Home", ()), replace(VIEW, phase="over")])
def test_a_notice_ends_with_its_page_or_game(elsewhere):
    conversation, display = Conversation(), Display()
    director, asking = Director(display, lambda tones: None), replace(CALLED, call=False)
    director.add(conversation.received(replace(VIEW, notes=(asking,))))
    assert display.notice == asking
    director.add(conversation.received(elsewhere))
    assert display.notice is None


def test_plain_tells_of_spectators_and_of_a_deadline_that_is_somebody_elses():
    due = {"deadline": NOW + 30, "deadline_for": "Bob's first move", "now": NOW}
    assert "Bob's first move: 30 s left.\n2 watching." in plain()(
        replace(VIEW, awaiting=False, spectators=2, **due)
    )
