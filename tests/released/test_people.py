"""A released store's players can be found and have their scores, and a stored challenge stays readable."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.player import Player
from tests.support.server import Server

CHALLENGE_1 = (
    '{"game":"gomoku","options":{"size":9,"k":5,"exact":false,"opening":"free"},'
    '"first":"alternate","clock":"3d","rated":true}'
)


def test_scores_names_and_a_stored_challenge(tmp_path):
    with closing(sqlite3.connect(tmp_path / "duel.db", timeout=20)) as db:
        db.executescript(Path(__file__).with_name("schema-0001.sql").read_text("utf-8"))
        duos = "SELECT player0, player1, winner FROM games JOIN tables USING (code) WHERE player1 IS NOT NULL"
        expected = Counter()
        for *seated, winner in db.execute(duos).fetchall():
            for seat in (0, 1):
                outcome = "draws" if winner is None else "wins" if winner == seat else "losses"
                expected[seated[seat], seated[1 - seat], outcome] += 1
        with Server(tmp_path) as server:
            stored = Counter()
            for outcome in ("wins", "draws", "losses"):
                for player, other, count in db.execute(f"SELECT player, opponent, {outcome} FROM opponents"):
                    stored[player, other, outcome] = count
            assert expected and stored == expected

            newcomer = Player(server, "Newcomer")
            assert newcomer.line("/who zoe")["choices"][0]["label"].startswith("Zoé")
            with db:
                db.execute(
                    "INSERT INTO challenges SELECT min(id), max(id), 'CCCCCCCC', ?, 'open', 0, 0, 1e12"
                    " FROM players",
                    [CHALLENGE_1],
                )
            view = newcomer.line("/accept")
            assert (view["code"], view["game"]) == ("CCCCCCCC", "gomoku")
            assert len(newcomer.wait(phase="playing")["rows"]) == 9
