"""Rounds of self-play and fitting. A folder keeps each round's samples and weights, so a run can go on."""

from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer
from msgspec.structs import replace

from duelhall_server.games.gomoku.engine.driver import Searcher
from duelhall_server.games.gomoku.engine.layout import NETS, load_weights, shipped_weights
from duelhall_server.games.gomoku.training.fitting import fit
from duelhall_server.games.gomoku.training.games import EMPTY, play, shapes_of
from duelhall_server.games.gomoku.training.model import first_weights, renju_start


def train(
    folder: Path,
    rounds: int = 1,
    positions: Annotated[int, typer.Option(help="Played in each round.")] = 100_000,
    nodes: Annotated[int, typer.Option(help="Searched for each move.")] = 3000,
    window: Annotated[int, typer.Option(help="Fit to so many of the latest rounds.")] = 4,
    epochs: int = 20,
    renju: Annotated[bool, typer.Option(help="Adapt the shipped weights to each side of Renju.")] = False,
) -> None:
    """Copy the last round's weights to engine/, less their number, to play with them."""
    folder.mkdir(parents=True, exist_ok=True)
    usual = shipped_weights()[0] if renju else first_weights()
    starts, empty = [usual, renju_start(usual, 0), renju_start(usual, 1)], replace(EMPTY, renju=renju)
    for _ in range(rounds):
        number = len(list(folder.glob("samples-*.npy"))) + 1
        latest = (max(folder.glob(f"{name}-*.npz"), default=None) for name in NETS)
        nets = [load_weights(path) if path else start for path, start in zip(latest, starts, strict=True)]
        searcher, random, games, count = Searcher(nets), Random(number), [], 0
        while count < positions:
            games.append(play(searcher, empty, random, nodes))
            count += len(games[-1])
        np.save(folder / f"samples-{number:03}.npy", np.concatenate(games))
        typer.echo(f"round {number}: {len(games)} games, {count} positions")
        samples = np.concatenate([np.load(path) for path in sorted(folder.glob("samples-*.npy"))[-window:]])
        searcher.set_up(empty)
        for net in (1, 2) if renju else (0,):
            weights = fit(
                samples, shapes_of(searcher)[0], epochs, typer.echo, net, starts[net] if net else None
            )
            np.savez_compressed(folder / f"{NETS[net]}-{number:03}.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    typer.run(train)
