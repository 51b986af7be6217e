"""A player who has said that they are a program."""

from duelhall_server.features.ratings import ranks
from tests.support.people import in_store
from tests.support.player import play
from tests.support.visitor import Visitor, visitor


def test_the_mark_is_for_good_and_keeps_it_out_of_quick_matches(server):
    ada, robot = visitor(server, "Ada"), visitor(server, "Robo", program=True).again(server)
    assert robot.frames[0]["program"] and "program" not in ada.frames[0]
    assert ada.line(f"/profile {robot.name}")["title"] == f"{robot.name} (bot)"
    seek = ada.ask(type="seek", clock="7+7")["code"]
    for refused in (robot.ask(type="seek", clock="7+7"), robot.ask(type="join", code=seek)):
        assert "for people" in refused["reason"]
    ada.line("/menu")
    code = robot.ask(type="new")["code"]
    assert ada.ask(type="open", address=f"/t/{code}")["title"].startswith(f"{robot.name} (bot) invites")
    ada.ask(type="join", code=code)
    ada.hear(f"{robot.name} is a bot")


def test_only_the_program_is_rated_by_a_game_with_a_person_and_it_is_ranked_apart(local_server):
    ada, bob, robot = (
        Visitor(local_server),
        Visitor(local_server, "Bob"),
        Visitor(local_server, "Robo", program=True),
    )
    assert "Robo (bot)" in str(ada.line("/who"))
    for loser in (robot, bob):
        ada.line("/menu")
        ada.line(f"/challenge {loser.name} classic rated")
        ada.wait(code=loser.line("/accept")["code"], phase="playing")
        loser.wait(phase="playing")
        play(*((ada, loser) if ada.view["you"] == "X" else (loser, ada)), "1,1", "2,2")
        loser.line("/resign")
        shown = [seat["rating"] for seat in ada.wait(phase="over")["seats"]]
        assert shown == ["1000?" if loser is robot else "1105?", "895?"]
    in_store(local_server, "UPDATE ratings SET sigma = 1, opponents = 9")
    for player in (1, 2, 3):
        local_server.run(local_server.hall.database.run(ranks.relist, player))
    robot.open("/top?game=classic")
    people, programs = robot.parts("grid")
    assert [row[1] for row in people["rows"]] == ["Ada", "Bob"]
    assert programs["rows"] == [["1.", "Robo (bot)", "895", "1"]] and "number 1," in robot.text
