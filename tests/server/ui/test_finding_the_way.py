"""What Home lists, where Back leads, and pages that stay."""

from tests.support.club import Club
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor, visiting_duo, visitor


def test_home_lists_people_and_seeks_before_bots_and_no_puzzle_that_was_only_opened(server):
    ada = visitor(server, "Ada")
    ada.line("/puzzle classic")
    ada.line("/home")
    assert not ada.rows("Your tables")
    for _ in range(3):
        ada.ask(type="new", bot="beginner", options={"first": "me"})
        ada.line("/home")
    ada.line("/seek classic 13d")
    ada.line("/home")
    assert ada.rows("Your tables")[0]["buttons"][0]["label"] == "TicTacToe 2.0: Seek, 13 days a move"
    ada.press("All your tables")
    assert ada.labels[0] == "TicTacToe 2.0: Puzzle"
    ada.press("TicTacToe 2.0: Seek")
    ada.line("/menu")


def test_back_retraces_the_way(server):
    ada = visitor(server, "Ada")
    for way in (("/lobby", "/who", "/played"), ("/lobby", "/seeks", "/watch", "/top"), ("/me", "/history")):
        for address in (*way, "/tables", "/tables?skip=9"):
            ada.open(address)
        assert [ada.press("back")["address"] for _ in range(len(way) + 1)] == [*way[::-1], "/"]
    ada.open("/me?back=/learn")
    ada.press("Your profile")
    assert [ada.press("back")["address"] for _ in range(3)] == ["/me?back=/learn", "/learn", "/"]


def test_a_challenge_is_noted_without_a_control_and_the_lobby_counts_people(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/menu")
    (note,) = ada.line(f"/challenge {bob.name}")["notes"]
    assert note["text"].startswith("You have challenged") and not note.get("controls")
    ada.open("/lobby")
    assert any(part.get("title", "").endswith(" here") for part in ada.parts("rows"))
    assert "Here" not in ada.text.splitlines()


def test_the_history_names_the_winner_at_one_screen(server):
    ada = Visitor(server, address="/play/classic")
    ada.line("first=opponent")
    ada.press("Two at one screen")
    ada.choose("text", "Bob")
    for cell in X_WINS:
        ada.act(cell)
    ada.open("/history")
    assert ada.labels[0] == "Bob beat Ada"


def test_an_entrant_may_read_a_page_and_is_told_of_the_end(server):
    club = Club(server, "Ada", "Bob", kind=Visitor, rounds=1).start()
    (board,) = club.boards(1)
    x, o = club.seated(board)
    assert any(one["command"] == "/withdraw" and one["confirm"] for one in x.view["controls"])
    for address in (f"/t/{club.code}", "/me"):
        x.open(address)
        x.wait(lambda page: [call["id"] for call in page.get("calls", ())] == [board["table"]])
        x = Visitor(server, x.name, x.token, address=address, whole_chat=True)
        assert x.look()["address"] == address and x.calls
        x.line("/next")
    play(x, o, *X_WINS)
    assert "next round" not in x.view["status"] and "Withdraw" not in x.labels
    o.hear(f"The tournament is over. {x.name} wins.")


def test_a_called_table_waits_behind_a_page_until_home(server):
    club = Club(server, "Ada", "Bob", kind=Visitor, rounds=1)
    club.players[1].socket.close()
    club.start()
    (board,), ada = club.boards(1), club.organiser
    ada.wait(code=board["table"])
    ada.open("/me")
    assert ada.look()["address"] == "/me"
    bob = Visitor(server, "Bob", club.players[1].token, address=f"/t/{club.code}", whole_chat=True)
    assert bob.look()["address"] == f"/t/{club.code}" and bob.calls[0]["kind"] == "round"
    bob.open("/")
    for player in (bob, ada):  # his coming is a new summons for her
        player.wait(code=board["table"])


def test_a_chosen_card_keeps_its_number_which_takes_it_out(server):
    ada = visitor(server, "Ada")
    ada.open("/deck/triad")
    ada.line("3")
    deck, offers = ada.parts("cards")
    assert len(deck["cards"]) == 1
    assert [card["button"]["key"] for card in offers["cards"] if card["button"].get("chosen")] == ["3"]
    ada.line("3")
    assert not ada.parts("cards")[0]["cards"]
