"""A player of Pro's strength on the tour of `triad`, by nodes.

python -m benchmarks.triad_tour [--tours N] [--last-games N] [--cards FILE]

They play the automatic deck against the next opponent, and take the card that betters it most. After
three games there without a win, they play once against the latest opponent who has a card that betters their
deck. Exits with 1 unless the median tour has 40 to 150 games, and the starting deck wins under 2% against the
last opponent.
"""

from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

import typer

from duelhall_server.games.triad.card_list import cards_by_name
from duelhall_server.games.triad.decks import strength
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.tour import TOUR
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import TOSS_PERCENT
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.sparring import nearest_level
from duelhall_server.kit.tours import Opponent
from duelhall_server.tools.selfplay import bot_mover, mover_at, play_game
from duelhall_shared.text import fold

PATIENCE = 3
MOST_GAMES = 400
BUDGET = Budget(by_nodes=True)


def wins(cards: str, owned: set[str], opponent: Opponent, seed: str) -> bool:
    random = Random(seed)
    place = int(random.randrange(100) < TOSS_PERCENT[nearest_level(opponent.strength)])
    order = -1 if place else 1
    decks = (TOUR.own_deck(cards, owned, "", opponent), TOUR.deck_of(cards, opponent))[::order]
    x, o = (bot_mover(GAME, "pro", random, BUDGET), mover_at(GAME, opponent.strength, random, BUDGET))[
        ::order
    ]
    options = parse_options(GAME.options, opponent.options)
    setup = Setup(options, GAME.version, cards=cards, decks=BySide(*map(TOUR.deck_text, decks)))
    return play_game(GAME, setup, (x, o), seed.encode()).winner == place


def deck_strength(cards: str, owned: set[str], opponent: Opponent) -> int:
    deck, reverse = TOUR.own_deck(cards, owned, "", opponent), "reverse" in opponent.options["rules"]
    return sum(strength(cards_by_name(cards)[fold(name)], reverse) for name in deck)


def play_tour(cards: str, seed: str) -> Counter[str]:
    """The games played against each opponent."""
    owned, played = set(TOUR.starting_cards(cards)), Counter[str]()

    def prize(opponent: Opponent, goal: Opponent) -> tuple[int, str]:
        """How much the best of their cards adds to the deck against `goal`, and its name."""
        now = deck_strength(cards, owned, goal)
        gains = (
            (deck_strength(cards, owned | {name}, goal) - now, name) for name in TOUR.deck_of(cards, opponent)
        )
        return max(gains)

    def play(opponent: Opponent, goal: Opponent) -> bool:
        played[opponent.name] += 1
        if won := wins(cards, owned, opponent, f"{seed} {played.total()}"):
            owned.add(prize(opponent, goal)[1])
        return won

    for index, goal in enumerate(TOUR.opponents):
        for tries in count(1):
            if played.total() >= MOST_GAMES or play(goal, TOUR.opponents[-1]):
                break
            useful = (earlier for earlier in reversed(TOUR.opponents[:index]) if prize(earlier, goal)[0])
            if tries % PATIENCE == 0 and (earlier := next(useful, None)):
                play(earlier, goal)
    return played


def main(tours: int = 40, last_games: int = 300, cards: Path | None = None, seed: int = 1) -> None:
    listed = GAME.read_cards(cards.read_bytes() if cards else None)
    played = [play_tour(listed, f"{seed} {number}") for number in range(tours)]
    for opponent in TOUR.opponents:
        print(f"{opponent.name:16}{sum(tour[opponent.name] for tour in played) / tours:5.1f} games")
    lengths = sorted(tour.total() for tour in played)
    within = sum(40 <= length <= 150 for length in lengths)
    print(
        f"Median {median(lengths):g} games, {lengths[0]} to {lengths[-1]}; {within} of {tours} in 40 to 150"
    )
    starting, last = set(TOUR.starting_cards(listed)), TOUR.opponents[-1]
    won = sum(wins(listed, starting, last, f"{seed} last {number}") for number in range(last_games))
    print(f"The starting deck against {last.name}: {won} wins in {last_games} games")
    raise typer.Exit(not (40 <= median(lengths) <= 150 and won < 0.02 * last_games))


if __name__ == "__main__":
    typer.run(main)
