"""Rounds of self-play and fitting. A folder keeps each round's samples and weights, so a run can go on."""

from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from duelhall_server.games.gomoku.engine.driver import Searcher
from duelhall_server.games.gomoku.engine.layout import load_weights
from duelhall_server.games.gomoku.training.fitting import fit
from duelhall_server.games.gomoku.training.games import EMPTY, play, shapes_of
from duelhall_server.games.gomoku.training.model import first_weights


def train(
    folder: Path,
    rounds: int = 1,
    positions: Annotated[int, typer.Option(help="Played in each round.")] = 100_000,
    nodes: Annotated[int, typer.Option(help="Searched for each move.")] = 3000,
    window: Annotated[int, typer.Option(help="Fit to so many of the latest rounds.")] = 4,
    epochs: int = 20,
) -> None:
    """Copy the last round's weights to engine/weights.npz to play with them."""
    folder.mkdir(parents=True, exist_ok=True)
    for _ in range(rounds):
        earlier = sorted(folder.glob("weights-*.npz"))
        searcher = Searcher(load_weights(earlier[-1]) if earlier else first_weights())
        number, games, count = len(earlier) + 1, [], 0
        random = Random(number)
        while count < positions:
            games.append(play(searcher, random, nodes))
            count += len(games[-1])
        np.save(folder / f"samples-{number:03}.npy", np.concatenate(games))
        typer.echo(f"round {number}: {len(games)} games, {count} positions")
        samples = np.concatenate([np.load(path) for path in sorted(folder.glob("samples-*.npy"))[-window:]])
        searcher.set_up(EMPTY)
        weights = fit(samples, shapes_of(searcher)[0], epochs, typer.echo)
        np.savez_compressed(folder / f"weights-{number:03}.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    typer.run(train)
