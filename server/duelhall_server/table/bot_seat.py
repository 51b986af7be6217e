"""Who a table's bot is: a rung's character, the sparring partner, or an opponent of a tour."""

from duelhall_server.games.registry import load_game
from duelhall_server.kit.levels import LEVELS, Character, Level, Persona
from duelhall_server.kit.sparring import SPARRING, nearest_level
from duelhall_server.kit.tours import tour_of
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.sealing import cheats_allowed
from duelhall_server.table.state import Seat, Table


def seat_bot(draft: Draft, seat: int, bot: Level | Persona) -> None:
    table = draft.table
    persona = bot if isinstance(bot, Persona) else None
    level = nearest_level(bot.strength) if isinstance(bot, Persona) else bot
    table.seats = put(table.seats, seat, Seat(bot=level, persona=persona))
    draft.change_seat(
        seat, name="Coach" if table.spec.exercise else draft.dice.choice(character(draft, seat).names)
    )
    if table.spec.cheats and not cheats_allowed(table) and "cheats" not in table.switches.off:
        draft.say(f"{draft.name(seat)} does not play with cheats, so they are off.")


def character(draft: Draft, seat: int) -> Character:
    level, persona = draft.table.seats[seat].bot, draft.table.seats[seat].persona
    assert level is not None
    if persona is None:
        return draft.world.characters[level]
    tour = None if persona.id == SPARRING else tour_of(draft.game)
    opponent = tour and tour.opponent(persona.id)
    return opponent.character if opponent else draft.world.characters[SPARRING]


def cleared_rung(table: Table) -> Level | None:
    """The rung that the game just finished has cleared, be it for the first time or not."""
    result, level = table.round.result, table.rung
    if result is None or level is None or table.spec.start or not table.round.is_honest:
        return None
    won = result.winner == table.side_of(1 - table.bot_seat)
    drawn = result.winner is None and table.round.was_contested
    return level if load_game(table.spec.game).clears_rung(level, won, drawn) else None


def rung_in_words(level: Level) -> str:
    return f"{level.capitalize()}, rung {LEVELS.index(level) + 1} of {len(LEVELS)}"
