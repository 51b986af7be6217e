import pytest

from duelhall_server.kit.game import Result
from duelhall_server.kit.rulings import Ending
from duelhall_server.table.commands import Arrive, Depart
from duelhall_server.table.state import Person
from duelhall_shared.errors import Refusal
from tests.support.rig import BOB, Rig


@pytest.fixture
def rig():
    return Rig(first="me")


def result(rig):
    return rig.table.round.position.result


def test_row_and_column_on_two_lines(rig):
    rig.type(0, "2", "3")
    assert rig.view(0).rows == ("...", "..X", "...")
    rows = len(rig.writes)
    rig.type(1, "2")
    assert "2,3 is taken by X" in rig.refusal(1, "3") and len(rig.writes) == rows


def test_a_bare_cell_plays_the_only_card_that_can_go_there():
    assert "card" in Rig("triad", first="me").refusal(0, "2,2")
    rig = Rig("triad", first="me", rules="order")
    rig.type(0, "2,2")
    assert rig.table.round.moves[-1].action == "1@2,2"


def test_out_of_turn(rig):
    assert rig.refusal(1, "1,1") == "InvalidMove: It is not your turn: Ada is to move"


@pytest.mark.parametrize(("offer", "answer"), [("/matchnul", "oui"), ("/DRAW", "Yes"), ("/draw", "/draw")])
def test_an_accepted_draw(rig, offer, answer):
    seq = rig.table.seq
    rig.type(0, offer)
    assert rig.view(1).awaiting and rig.table.seq == seq
    rig.type(1, answer)
    assert result(rig) == Result(None, "agreement", Ending.AGREEMENT)


def test_a_refusal_or_a_move_ends_an_offer_and_there_is_one_a_turn(rig):
    rig.type(0, "/draw")
    rig.type(1, "non")
    assert "already offered" in rig.refusal(0, "/draw")
    rig.type(0, "1,1", "/draw")
    rig.type(1, "2,2")
    assert rig.view(1).choices == () and result(rig) is None


def test_nobody_accepts_their_own_offer(rig):
    rig.type(0, "/draw")
    assert "InvalidMove" in rig.refusal(0, "yes")


def test_two_passes_in_a_row_draw(rig):
    for seat, line in ((0, "/Passé"), (1, "1,1"), (0, "/pass")):
        rig.type(seat, line)
    assert result(rig) is None
    rig.type(1, "/passe")
    assert result(rig) == Result(None, "two passes in a row", Ending.PASSES)


def test_the_weak_menu_and_a_message_on_its_own_line(rig):
    rig.type(1, "99;99")
    assert [choice.label for choice in rig.view(1).choices][:4] == [
        "/matchnul",
        "/passe",
        "/msg",
        "/maisquefaitclement",
    ]
    rig.type(1, "3", "2,2")
    assert rig.chat(0) == [("Bob", "2,2")] and rig.chat(None) == []
    assert rig.type(1, "99", "99", "4").work.__name__ == "ask_after_clement"


@pytest.mark.parametrize(("power", "winner"), [("/JeGagneSiJeVeux", "X"), ("/matchnul", None)])
def test_powerful_results_say_so_and_count_in_the_score(rig, power, winner):
    rig.type(0, "49;3", power)
    assert result(rig) == Result(winner, "a powerful command", Ending.POWER)
    assert (rig.table.score.wins, rig.table.score.draws) == (((1, 0), 0) if winner else ((0, 0), 1))


def test_exchanging_sides_costs_the_turn_and_the_games_one_power(rig):
    rig.play("1,1", "2,2")
    rig.type(0, "49;3", "b", "49;3", "/inverser")
    assert (rig.view(0).you, rig.view(1).you, rig.view(1).to_move) == ("O", "X", ("X",))
    rig.type(1, "1,2")
    assert "used your one" in rig.refusal(0, "49;3")


def test_powers_need_the_menu_the_turn_and_cheats(rig):
    assert "49;3" in rig.refusal(0, "/jegagnesijeveux")
    assert "own turn" in rig.refusal(1, "49;3")
    assert all("Cheats are on" in " ".join(rig.told(seat)) for seat in (0, 1))
    rig.type(0, "49;3")
    rig.type(1, "/fairplay")
    assert "off" in rig.refusal(0, "1")
    rig.type(0, "/resign", "replay")
    rig.type(1, "replay")
    assert "off" in rig.refusal(0, "49;3")


@pytest.mark.parametrize("table", [{"quick": True}, {"public": True}, {"cheats": False}])
def test_where_cheats_are_off(table):
    rig = Rig(**table)
    assert "Cheats are off" in rig.refusal(rig.mover(), "49;3")


def test_the_rickroll_is_not_delivered_and_comes_once_a_game(rig):
    rig.type(0, "/msg RickRollHim")
    assert rig.chat(1) == [] and rig.table.talk.notes[-1].cue.stage and rig.table.talk.notes[-1].to == 0b10
    assert "One rickroll" in rig.refusal(0, "rickrollhim")


def test_mute_hides_messages_and_pranks(rig):
    rig.type(1, "/mute")
    rig.type(0, "/msg hello", "/msg rickrollhim")
    rig.type(1, "/mute")
    rig.type(0, "/msg again")
    assert rig.chat(1) == [("Ada", "again")] and len(rig.chat(0)) == 2
    assert not any("rickrolled" in text for text in rig.told(1))


def test_the_win_can_be_claimed_after_two_minutes_away(rig):
    rig.feed(Depart(2, 0))
    assert "Bob is away. Their seat is kept." in rig.told(0)
    rig.wait(119)
    rig.feed(Arrive(BOB))
    rig.feed(Depart(2, 0))
    rig.wait(119)
    assert "NotAllowed" in rig.refusal(0, "/claim")
    rig.wait(1)
    rig.type(0, "claim")
    assert result(rig) == Result("X", "abandonment", Ending.ABANDONMENT)


def test_an_older_connection_is_shut_out(rig):
    rig.feed(Arrive(Person(1, "Ada", node="here", epoch=2)))
    rig.feed(Depart(1, 1))
    assert not rig.table.seats[0].away
    with pytest.raises(Refusal, match="newer connection"):
        rig.act(0, "1,1")


def test_the_waiting_room_is_cut_short():
    from duelhall_server.table.commands import Sit

    rig = Rig(people=(Person(1, "Ada", node="here"),))
    rig.type(0, "sleep")
    assert rig.view(0).window.title == "Sleeping"
    rig.type(0, "1")
    assert 50_000 < rig.view(0).window.stage.captions[-1][0] < 70_000
    rig.feed(Sit(BOB))
    assert (rig.view(0).window, rig.view(0).phase) == (None, "playing")


@pytest.mark.parametrize("words", ["hello", "resign", "good game 2", "pass", "Oui oui"])
def test_where_words_are_chat_they_are_sent_as_a_message(rig, words):
    rig.type(0, words, chat=True)
    assert rig.chat(1) == [("Ada", words)] and rig.table.round.moves == ()


@pytest.mark.parametrize("opening", ["free", "swap2"])
def test_a_number_in_words_is_chat_in_gomoku(opening):
    rig = Rig("gomoku", first="me", opening=opening)
    rig.type(0, "two", chat=True)
    assert rig.chat(1) == [("Ada", "two")]


@pytest.mark.parametrize(
    ("game", "words"), [("gomoku", ["add", "x", "O"]), ("party", ["dark", "Light", "pale"])]
)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_word_for_a_choice_is_chat_while_that_is_not_open(game, words, seat):
    rig = Rig(game, first="me")
    rig.type(seat, *words, chat=True)
    assert [text for _, text in rig.chat(1 - seat)] == words and rig.table.round.moves == ()


def test_the_word_for_a_choice_makes_it_while_it_is_open():
    gomoku, party = Rig("gomoku", first="me", opening="swap2"), Rig("party")
    gomoku.type(0, "8,8", "8,9", "9,9", chat=True)
    gomoku.type(1, "add", chat=True)
    assert gomoku.table.round.moves[-1].action == "add two" and gomoku.chat(0) == []
    party.type(0 if party.view(0).legal else 1, "dark", chat=True)
    assert len(party.table.round.moves) == 1 and party.chat(0) == []


def test_where_words_are_chat_moves_commands_and_near_misses_are_not(rig):
    with pytest.raises(Refusal, match="off the board"):
        rig.type(0, "4,4", chat=True)
    rig.type(0, "b2", "/draw", chat=True)
    rig.type(1, "yes", chat=True)
    assert rig.chat(1) == [] and (rig.view(0).rows[1], result(rig).ending) == (".X.", Ending.AGREEMENT)


@pytest.mark.parametrize("line", ["end", "remove 5,5"])
def test_an_action_that_is_not_legal_now_gets_its_error_and_is_no_chat(line):
    rig = Rig("tactics", first="me")
    with pytest.raises(Refusal):
        rig.type(0, line, chat=True)
    rig.type(0, "the end is near", chat=True)
    assert rig.chat(1) == [("Ada", "the end is near")]
