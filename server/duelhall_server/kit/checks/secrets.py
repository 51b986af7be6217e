"""Checks that nobody learns more than `Game.observe` gives them.

They compare twins: two whole states that a viewer cannot tell apart. Whatever reaches that viewer must be
the same in both. Twins come from `Game.resample`, from other dice, and from other actions.
"""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Any

from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.checks.fault import NAMES, SECRETS, VIEWERS, Fault, require, who
from duelhall_server.kit.checks.rules import unchanging
from duelhall_server.kit.game import Game, Setup, Step
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import SIDES
from duelhall_shared.scene import Side

_MOST_NUDGED = 60


class _Nudged(KeyedChance):
    """The same draws as ever, but for one."""

    def __init__(self, nudged: int) -> None:
        super().__init__(b"")
        self._nudged = nudged

    def _outcome(self, label: str, outcomes: int) -> int:
        outcome = super()._outcome(label, outcomes)
        return (outcome + outcomes // 2) % outcomes if len(self.drawn) == self._nudged else outcome


def check_deal(game: Game[Any], setup: Setup) -> None:
    chance = KeyedChance(b"")
    dealt = game.start(setup, chance)
    for draw in range(len(chance.drawn))[-_MOST_NUDGED:]:
        twin = game.start(setup, _Nudged(draw))
        _compare(game, [(dealt, ""), (twin, "")])
        for side in () if game.has_secrets or twin.state == dealt.state else SIDES:
            require(
                draw_scene(game, dealt.state, side, NAMES, False)
                != draw_scene(game, twin.state, side, NAMES, False),
                SECRETS,
                f"chance deals what {side} is not shown, and with no `observe` bots see it: "
                f"{_difference(dealt.state, twin.state)}",
            )


def check_observations(game: Game[Any], state: Any, legal: dict[Side, tuple[str, ...]], dice: Random) -> None:
    for side in SIDES:
        seen = unchanging(game, state, "observe", lambda: game.observe(state, side))  # noqa: B023
        if game.to_move(seen) != game.to_move(state):
            raise Fault(SECRETS, f"observe changes who is to move for {side}")
        if side in legal and game.legal(seen, side) != legal[side]:
            raise Fault(SECRETS, f"the legal actions of {side} depend on what it cannot observe")
        if game.can_resample:
            _check_twin(game, state, side, seen, legal, dice)
    for side, actions in legal.items():
        some = dice.sample(actions, min(3, len(actions)))
        tries = [(action, b"") for action in some] + [(some[0], bytes([key])) for key in range(2)]
        _compare(game, [_try(game, state, side, action, key) for action, key in tries])


def _check_twin(
    game: Game[Any], state: Any, side: Side, seen: Any, legal: dict[Side, tuple[str, ...]], dice: Random
) -> None:
    twin = unchanging(game, seen, "resample", lambda: game.resample(seen, side, dice))
    for viewer in (side, None):
        was, now = game.observe(state, viewer), game.observe(twin, viewer)
        cause = f"observe shows {who(viewer)} what resample hides from {side}: {_difference(was, now)}"
        require(was == now, SECRETS, cause)
    for mover, actions in legal.items():
        if shared := [action for action in game.legal(twin, mover) if action in actions]:
            action = dice.choice(shared)
            _compare(game, [_try(game, one, mover, action, b"") for one in (state, twin)], (side,))


def _try(game: Game[Any], state: Any, side: Side, action: str, key: bytes) -> tuple[Step[Any], str]:
    """With the notation that everybody then sees. That of a simultaneous choice waits for the other's."""
    step = game.apply(state, side, action, KeyedChance(key))
    return step, game.notate(state, action) if len(game.to_move(state)) == 1 else ""


def _compare(
    game: Game[Any], outcomes: Sequence[tuple[Step[Any], str]], viewers: Sequence[Side | None] = VIEWERS
) -> None:
    for (one, one_notation), (two, two_notation) in combinations(outcomes, 2):
        if not game.has_secrets or one.state == two.state or game.result(one.state) or game.result(two.state):
            continue
        for viewer in viewers:
            if game.observe(one.state, viewer) != game.observe(two.state, viewer):
                continue
            heard = [[tell for tell in step.tells if tell.only in (None, viewer)] for step in (one, two)]
            if heard[0] != heard[1]:
                first, second = (" ".join(tell.text for tell in tells) for tells in heard)
                raise Fault(
                    SECRETS,
                    f"a Tell gives {who(viewer)} what observe hides: {first!r} or {second!r}. "
                    "Give it `only`, or let observe show it",
                )
            require(
                one_notation == two_notation,
                SECRETS,
                f"the list of moves gives {who(viewer)} what observe hides: {one_notation!r} or "
                f"{two_notation!r}. Let notate leave it out",
            )


def _difference(one: Any, two: Any) -> str:
    fields = getattr(one, "__struct_fields__", None) or getattr(one, "__dataclass_fields__", ())
    changed = [name for name in fields if getattr(one, name) != getattr(two, name)]
    return ", ".join(f"{name}={getattr(one, name)!r}" for name in changed) or repr(one)
