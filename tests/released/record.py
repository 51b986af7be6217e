"""Records the fixtures from the released server: `python -m tests.released.record`, in a clone.

It unpacks the release from git history, runs it on this interpreter, and writes those that are missing of:

- `wire-1.json.gz`: a transcript of each script in `scripts.py`.
- `house-0001.sql`: the database of a server that was killed amid the scenes of `scenes.py`, with
  `house-0001.json`: every finished record, and a transcript of each scene's players coming back.

It overwrites nothing: a fixture that fails shows a fault of today's server. The tokens belong to no other
server than these.
"""

import gzip
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from tests.released import release
from tests.released.meaning import differences
from tests.released.scenes import SCENES, solo
from tests.released.scripts import SCRIPTS
from tests.released.transcript import Recording, as_text
from tests.support.player import OPEN
from tests.support.server import Server


def hang_up():
    while OPEN:
        OPEN.pop().close()


def record_wire(folder, duel):
    transcripts = {}
    with Server(folder / "wire", *release.FLAGS, command=duel) as server:
        for script in SCRIPTS:
            script(wire := Recording(server))
            transcripts[script.__name__] = {"steps": wire.steps}
            hang_up()
    release.WIRE.write_bytes(gzip.compress(as_text(transcripts).encode(), mtime=0))


def record_house(folder, duel):
    hasty = ("--claim-seconds", 0.1, "--bot-offer-seconds", 0.1)
    with Server(folder / "before", *release.FLAGS, *hasty, command=duel) as server:
        scenes = {name: scene(server) for name, scene in SCENES.items()}
        casts = {name: next(scene) for name, scene in scenes.items()}
        for player in (player for cast in casts.values() for player in cast):
            player.look()
        waiting = kill_on_the_turn_of_a_bot(server)
    hang_up()
    with closing(sqlite3.connect(server.db)) as db:
        dump = "\n".join(db.iterdump()) + "\n"
        codes = [code for (code,) in db.execute("SELECT code FROM tables")]
        finished = db.execute("SELECT code, number FROM games ORDER BY ended_at").fetchall()

    db = release.restore(dump, folder / "after.db")
    with Server(folder / "after", *release.FLAGS, db=str(db), command=duel) as server:
        records = {f"{code}/{number}": server.record(code, number) for code, number in finished}
        house = {"codes": codes, "records": records, "scenes": {}}
        house["waiting_for_a_bot"] = {"token": waiting.token, "view": waiting.view}
        for name, scene in scenes.items():
            house["scenes"][name] = come_back(server, scene, casts[name], codes)
            hang_up()
    release.DUMP.write_text(dump, "utf-8")
    release.HOUSE.write_text(as_text(house), "utf-8")


def kill_on_the_turn_of_a_bot(server):
    ada = solo(server, "party", "beginner", event_rate=0)
    workers = server.process.children()
    for worker in workers:
        worker.suspend()
    assert ada.act("2,2")["to_move"] == ["O"]
    server.kill()
    for worker in workers:
        worker.kill()
    return ada


def come_back(server, scene, cast, codes):
    tokens = [player.token for player in cast]
    wire = Recording(server, known=codes + tokens)
    wire.chance = ("away",)  # whether those who are not back yet have been missed
    for player in cast:
        view = wire.hello(player.name, player.token, answer_only=True, whole_chat=True)
        before = {key: value for key, value in player.view.items() if key not in ("id", "notes")}
        if before["phase"] == "menu" and view["phase"] == "over":
            wire.steps[-1]["or"] = before
        else:
            assert not (lost := differences(before, view, ("clock_ends", "invitation"))), lost
    wire.chance = ()
    with suppress(StopIteration):
        scene.send(wire)
    return {"steps": wire.steps, "tokens": tokens}


def main():
    recorders = {record_wire: [release.WIRE], record_house: [release.DUMP, release.HOUSE]}
    missing = [record for record, files in recorders.items() if not any(file.exists() for file in files)]
    if not missing:
        sys.exit("The fixtures exist, and are never overwritten.")
    with tempfile.TemporaryDirectory() as folder:
        duel = release.unpack(Path(folder)) or sys.exit(f"Commit {release.COMMIT} is not in this clone.")
        try:
            for record in missing:
                record(Path(folder), duel)
        finally:
            hang_up()


if __name__ == "__main__":
    main()
