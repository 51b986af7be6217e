"""Whether a position from a file is one that the rules and the engine can work with."""

from collections import Counter

from duelhall_server.games.tactics.grid import AREA, WALL, cells_of
from duelhall_server.games.tactics.numbers import CARDS, HAND_SIZE, LAST_TURN, VERSIONS, Numbers
from duelhall_server.games.tactics.state import Kit, State
from duelhall_server.kit.sides import SIDES


def is_sound(state: State) -> bool:
    numbers, cells = state.numbers, state.cells
    walls = sorted(timer.cell for timer in state.timers if timer.kind == "wall")
    shields = [timer for timer in state.timers if timer.kind == "shield"]
    return (
        any(numbers in version.values() for version in VERSIONS.values())
        and len(cells) == AREA
        and set(cells) <= set("XO.#")
        and walls == cells_of(cells, WALL)
        and all(0 <= cell < AREA for cell in (*state.last, *(timer.cell for timer in shields)))
        and all(0 < timer.left <= numbers.wall_turns for timer in state.timers)
        and all(cells[timer.cell] == timer.owner for timer in shields)
        and all(sum(timer.owner == side for timer in shields) <= 2 for side in SIDES)
        and all(_is_sound_kit(state.kits[side], numbers) for side in SIDES)
        and 1 <= state.turn <= LAST_TURN
        and 0 <= state.acted < numbers.actions
    )


def _is_sound_kit(kit: Kit, numbers: Numbers) -> bool:
    return (
        Counter(kit.deck + kit.hand + kit.played) == dict.fromkeys(CARDS, numbers.copies)
        and len(kit.hand) <= HAND_SIZE
        and 0 <= kit.energy <= numbers.most_energy
        and 0 <= kit.cooldown <= numbers.cooldown
        and not kit.face_down
    )
