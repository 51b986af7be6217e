"""All the checks on one game, and the smallest game on which one fails."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from duelhall_server.kit.brain import Brain, Budget
from duelhall_server.kit.checks import fit, judgement, lessons, secrets, words
from duelhall_server.kit.checks.fault import BOTS, RECORDS, SECRETS, Fault, require
from duelhall_server.kit.checks.trial import Trial, as_fault
from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.generic_brain import GenericBrain
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.optional_modules import OPTIONAL_MODULES, import_optional_module
from duelhall_server.kit.options import Number, OneOf, Option, Options, SomeOf, parse_options
from duelhall_server.kit.parts import OpeningCeremony, read_cards
from duelhall_server.kit.record import TABLE_OPTION_KEYS
from duelhall_server.kit.rulings import spell
from duelhall_server.kit.sides import SIDES
from duelhall_shared.errors import Refusal

GAMES = 40
_MOST_SHOWN = 30  # moves of a failing game. A longer one is not worth shrinking either.


class CheckFailed(AssertionError):
    """Its text names the check, the cause and the smallest game that shows it."""


def check_game(game: Game[Any], games: int = GAMES, seed: int = 0) -> int:
    """Plays random games with random options, and gives the number of positions that passed."""
    __tracebackhide__ = True  # for pytest, which should show the cause alone
    trials: list[Trial] = []
    try:
        for name in OPTIONAL_MODULES:
            import_optional_module(game, name)
        taken = [option.key for option in game.options if option.key in TABLE_OPTION_KEYS]
        require(not taken, RECORDS, f"every table has an option named {' and '.join(taken)}: rename yours")
        words.check_sides(game)
        fit.check_texts(game)
        for number in range(seed, seed + games):
            trials.append(Trial(game, _setup(game, number, usual=number == seed), number).run())
            if trials[-1].fault:
                raise CheckFailed(_report(_smallest(trials[-1], games)))
        _check_whole(game, trials)
    except CheckFailed:
        raise
    except Exception as error:
        raise CheckFailed(_headline(game, as_fault(error))) from None
    return sum(len(trial.states) for trial in trials)


def _check_whole(game: Game[Any], trials: list[Trial]) -> None:
    secrets.check_deal(game, trials[0].setup)
    ended = [(trial.states, trial.record) for trial in trials if trial.record]
    words.check_formats(game, [record for _, record in ended])
    won = [(states, one.result.winner) for states, one in ended if one.result and one.result.winner]
    judgement.check_sign(game, won)
    lessons.check_lessons(game)
    if game.can_resample:
        states = (state for trial in trials for state in trial.states)
        hides = any(game.observe(state, side) != state for state in states for side in SIDES)
        require(hides, SECRETS, "it has a `resample`, and so secrets, but `observe` hides nothing")
    own: Brain[Any] | None = getattr(import_optional_module(game, "bots"), "BRAIN", None)
    can_search = own or game.can_resample or not game.has_secrets
    require(can_search, BOTS, "it has secrets and no `resample`, so its bots can only play at random")
    brain, random = own or GenericBrain(game), Random(0)
    brain.warm()
    for level in LEVELS:
        state = random.choice(random.choice(trials).states)
        side = random.choice(game.to_move(state))
        action = brain.choose(game.observe(state, side), side, level, random, Budget(0.02, by_nodes=True))
        require(action in game.legal(state, side), BOTS, f"{level} plays {action!r} for {side} in {state!r}")


def _setup(game: Game[Any], seed: int, usual: bool) -> Setup:
    options = parse_options(game.options, {}) if usual else random_options(game, Random(seed))
    return Setup(options, game.version, open_start=isinstance(game, OpeningCeremony), cards=read_cards(game))


def random_options(game: Game[Any], random: Random) -> Options:
    """Any that go together; the defaults, if none are found."""
    for _ in range(100):
        options = parse_options(game.options, {one.key: _random_value(one, random) for one in game.options})
        with suppress(Refusal):
            game.check_options(options)
            return options
    return parse_options(game.options, {})


def _random_value(option: Option, random: Random) -> object:
    if isinstance(option, SomeOf):
        return random.sample(list(option.choices), random.randint(0, min(3, len(option.choices))))
    if isinstance(option, OneOf):
        return random.choice(list(option.choices))
    if isinstance(option, Number):
        return random.choice([option.low, option.high, option.default, *option.presets])
    return random.choice(["on", "off"])


def _smallest(failed: Trial, games: int) -> Trial:
    """The shortest of more random games that fail alike, less any moves that it can do without."""
    game = failed.game

    def is_smaller(trial: Trial) -> bool:
        alike = trial.fault and failed.fault and trial.fault.check == failed.fault.check
        return bool(alike) and len(trial.moves) < len(failed.moves)

    for seed in range(failed.seed + 1, failed.seed + games):
        longest = min(len(failed.moves), _MOST_SHOWN)
        trial = Trial(game, _setup(game, seed, seed % 2 == 0), seed).run(longest=longest)
        failed = trial if is_smaller(trial) else failed
    while len(failed.moves) <= _MOST_SHOWN and (
        smaller := next(filter(is_smaller, _without_some(failed)), None)
    ):
        failed = smaller
    return failed


def _without_some(failed: Trial) -> Iterator[Trial]:
    """Two moves in a row can go without changing whose turn it is."""
    moves = failed.moves
    for count in (2, 1):
        for at in range(len(moves) - count + 1):
            yield Trial(failed.game, failed.setup, failed.seed).run(moves[:at] + moves[at + count :])


def _headline(game: Game[Any], fault: Fault) -> str:
    return f'{game.name} fails the check "{fault.check}": {fault.cause}.'


def _report(trial: Trial) -> str:
    assert trial.fault is not None
    moves = [f"{side} {spell(move)}" for side, move in trial.moves]
    if len(moves) > _MOST_SHOWN:
        moves[_MOST_SHOWN:] = [f"and {len(moves) - _MOST_SHOWN} more"]
    shown = "; ".join(moves) or "no move at all"
    options = "".join(f", {key}={value}" for key, value in trial.setup.options.items())
    lines = [
        _headline(trial.game, trial.fault),
        f"The smallest failing game found (seed {trial.seed}{options}): {shown}",
    ]
    return "\n".join([*lines, f"Its last state: {trial.states[-1]!r}"] if trial.states else lines)
