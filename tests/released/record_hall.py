"""Records what today's server stores in its hall: `python -m tests.released.record_hall`.

It writes `hall-REVISION.sql` and `.json` for the newest schema, unless they are there.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.store.schema import REVISIONS
from tests.released.playing import play_on
from tests.support.player import X_WINS, Player, duo, play, play_out
from tests.support.server import Server
from tests.support.waiting import wait_for

DUMP = Path(__file__).with_name(f"hall-{REVISIONS[-1]}.sql")
FLAGS = ("--cards", Path(__file__).with_name("cards.csv"), "--bot-seconds", 0.02)
KEPT = ("code", "game", "phase", "seq", "you", "rows", "legal", "hint", "tournament")


def tables(server):
    """The players of each table that is left in mid-play."""
    for game in GAME_NAMES:
        options = {"gomoku": {"size": 7}, "tactics": {"actions_per_turn": 3}}.get(game, {})
        players = duo(server, game, clock="3d", **options)
        play_on(*players, until=lambda view: view["seq"] > 3)
        players[0].line("/msg à toi")
        yield players
    ada = Player(server)
    ada.ask(type="new", bot="amateur", options={"first": "me"})
    ada.act("2,2"), ada.wait(awaiting=True), ada.line("/undo"), ada.line("/hint")
    yield (ada,)
    ada = Player(server, address="/together/classic")
    ada.line("Bob"), ada.act("2,2")
    yield (ada,)
    for line in ("/puzzle classic", "/learn classic"):
        ada = Player(server)
        ada.line(line)
        yield (ada,)


def answers(server):
    """Players, each with lines and a text that the answer to each must hold."""
    ada, bob = Player(server, "Rated Ada"), Player(server, "Rated Bob")
    ada.line("/challenge Rated Bob classic rated"), bob.line("/accept")
    x, o = sorted((ada, bob), key=lambda player: player.wait(phase="playing")["you"], reverse=True)
    play(x, o, *X_WINS)
    x.line("/menu"), o.line("/menu"), o.line("/hide"), o.line(f"/challenge {x.name} gomoku 3d")
    yield x, {"/stats": "1105?", "/played": o.name, "/history": f"Beat {o.name}", "/challenges": "Gomoku"}
    cy = Player(server, "Cy", features=["pages"], address="/play/gomoku")
    cy.choose("size", "13")
    cy.ask(type="new", bot="beginner"), play_out(cy, Random(1)), cy.line("/menu")
    cy.ask(type="new", bot="sparring"), play_out(cy, Random(1)), cy.line("/menu")
    yield cy, {"g3": "13×13", "/history": "Clément"}


def tournament(server):
    entrants = [Player(server, name) for name in ("Di", "Ed", "Flo")]
    code = entrants[0].ask(type="tournament", game="classic", system="swiss", rounds=2)["tournament"]["code"]
    for player in entrants:
        player.ask(type="join", code=code)
    entrants[0].line("/start")
    return code, [player.token for player in entrants]


def record(server):
    hall = {"tables": [], "answers": [[player.token, said] for player, said in answers(server)]}
    for players in tables(server):
        views = [{key: player.look().get(key) for key in KEPT} for player in players]
        hall["tables"].append([[player.token, view] for player, view in zip(players, views, strict=True)])
    code, tokens = tournament(server)
    wait_for(lambda: server.get(f"/api/tournaments/{code}").json()["rounds"])
    standings = server.get(f"/api/tournaments/{code}").json()
    hall["tournament"] = {"code": code, "tokens": tokens, "answer": standings}
    with closing(sqlite3.connect(server.db)) as db:
        finished = db.execute("SELECT code, number FROM games").fetchall()
        hall["records"] = {f"{code}/games/{number}": server.record(code, number) for code, number in finished}
        server.kill()
        DUMP.write_text("\n".join(db.iterdump()) + "\n", "utf-8")
    DUMP.with_suffix(".json").write_text(json.dumps(hall, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__" and not DUMP.exists():
    with tempfile.TemporaryDirectory() as folder, Server(folder, *FLAGS) as running:
        record(running)
