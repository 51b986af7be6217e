"""What must hold of any release's database on today's server."""

import json
import tempfile
from pathlib import Path

from typer.testing import CliRunner

from duelhall_server.cli.main import build_app
from tests.released.fixtures import table_facts
from tests.released.playing import lift_curtain, play_on
from tests.support.player import Player


def duel(*words):
    """What the command prints. It runs in this process: starting another costs more than any of these."""
    result = CliRunner().invoke(build_app(words[0]), list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def verify(record):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "record.json").write_text(json.dumps(record))
        assert record["proof"]["commitment"] in duel("verify", Path(folder, "record.json"))


def part_of(now, then):
    """Fields may have been added."""
    return {key: now.get(key) for key in then}


def text_of(frame):
    return json.dumps(frame, ensure_ascii=False)


def parts_of(frame):
    """Every object in it, at any depth."""
    if isinstance(frame, dict):
        yield frame
    if isinstance(frame, dict | list):
        for inner in frame.values() if isinstance(frame, dict) else frame:
            yield from parts_of(inner)


def come_back(server, seat):
    """The player, at the table where they were, which stands as it did."""
    player = Player(server, None, seat["token"], whole_chat=True)
    player.name = player.frames[0]["name"]
    if then := seat.get("view"):
        if player.view["code"] != then["code"]:
            answer = player.ask(type="join" if then["you"] else "watch", code=then["code"])
            assert answer["type"] == "view", answer
        if then.get("legal"):
            lift_curtain(player)
        assert part_of(table_facts(player.view), then) == then
    return player


def finish(server, *players):
    promised = players[0].look()["fairness"]["commitment"]
    view = play_on(*players)
    record = server.record(view["code"], view["round"])
    assert view["phase"] == "over" and record["result"] == view["result"]
    assert record["proof"]["commitment"] == promised
    verify(record)
    return record


def check_records(server, records):
    for place, then in records.items():
        now = server.get("/api/tables/{}/games/{}".format(*place.split("/"))).json()
        assert part_of(now, then) == then, place
        verify(now)
        if now != then:
            verify(then)


def check_tournaments(server, tournaments):
    """No result changes, and in a finished one no figure."""
    for code, then in tournaments.items():
        now = server.get(f"/api/tournaments/{code}").raise_for_status().json()
        assert (now["game"], now["system"]) == (then["game"], then["system"])
        for number, boards in enumerate(then["rounds"]):
            for board, later in zip(boards, now["rounds"][number], strict=True):
                decided = {key: value for key, value in board.items() if key != "result" or value}
                assert part_of(later, decided) == decided
        if then["stage"] == "over":
            rows = zip(now["standings"], then["standings"], strict=True)
            assert now["stage"] == "over" and [part_of(*pair) for pair in rows] == then["standings"]
