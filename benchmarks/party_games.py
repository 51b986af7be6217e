"""Plays 10,000 seeded random games of party and replays their records, then times the bots' thinking."""

from collections import Counter
from random import Random
from statistics import median
from time import process_time

import msgspec

from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.state import State
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import LEVELS, Level
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.record import Record, play_back
from duelhall_server.tools.selfplay import bot_mover, play_game, random_mover
from duelhall_shared.part import Side

RANDOM_GAMES, TIMED_GAMES = 10_000, 10
SETUP = Setup(parse_options(GAME.options, {}), GAME.version, open_start=True)


def replay_random_games() -> None:
    turns, winners = [], Counter()
    for seed in range(RANDOM_GAMES):
        mover = random_mover(GAME, Random(seed))
        played = play_game(GAME, SETUP, (mover, mover), str(seed).encode())
        *_, end = play_back(GAME, msgspec.json.decode(msgspec.json.encode(played.record), type=Record))
        if end.position != played.position:
            raise SystemExit(f"Game {seed} replays to another position.")
        turns.append(GAME.turn(end.position.state))
        winners[end.position.result.winner or "draw"] += 1
    print(f"{RANDOM_GAMES} random games ended and replayed: {dict(winners)}")
    print(f"turns: median {median(turns):g}, longest {max(turns)}")


def time_thinking(level: Level) -> None:
    seconds, bot = [], bot_mover(GAME, level, Random(0), Budget())

    def timed(seen: State, side: Side) -> str:
        start = process_time()
        action = bot(seen, side)
        if not seen.hands and not seen.straws:
            seconds.append(process_time() - start)
        return action

    for seed in range(TIMED_GAMES):
        play_game(GAME, SETUP, (timed, timed), bytes([seed]))
    usual, most = median(seconds) * 1e3, max(seconds) * 1e3
    print(f"{level}: median {usual:.2f} ms, most {most:.1f} ms, over {len(seconds)} turns")


if __name__ == "__main__":
    replay_random_games()
    for level in LEVELS:
        time_thinking(level)
