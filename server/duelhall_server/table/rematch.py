"""After a game: what each player asks for, and going on once they agree and both are there."""

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.levels import Persona
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import check_setup
from duelhall_server.kit.sparring import SPARRING, Pace
from duelhall_server.table import rounds
from duelhall_server.table.bot_seat import seat_bot
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.sealing import CHEATS_ARE_ON, cheats_allowed
from duelhall_server.table.spec import TableSpec, clock_days
from duelhall_server.table.state import PLAYERS, Previous, Rematch, Score, Table
from duelhall_shared.errors import Code, Refusal, invalid_move

KEPT_LAST_MOVES = 6


def can_go_on(table: Table) -> bool:
    first, second = table.seats
    return table.spec.allows("rematch") and not (
        first.left or second.left or first.blocking or second.blocking
    )


def describe(rematch: Rematch) -> str:
    """What follows "wants to"."""
    if rematch.game:
        game, chosen = load_game(rematch.game), rematch.options or {}
        changed = [o for o in game.options if chosen.get(o.key, o.default) != o.default]
        settings = "; ".join(f"{o.key.replace('_', ' ')} {o.show(chosen[o.key])}" for o in changed)
        return f"play {game.title}" + f" ({settings})" * bool(changed)
    return "replay and reset the score" if rematch.reset_score else "replay"


def ask(draft: Draft, seat: int, rematch: Rematch) -> None:
    table, current = draft.table, draft.round
    if table.stage != "over":
        raise invalid_move("The game is not over yet")
    if not can_go_on(table):
        raise invalid_move("There is no further game at this table")
    if rematch.bot and not table.bot:
        raise invalid_move("There is no bot at this table")
    if rematch != Rematch() and not table.spec.allows("change"):
        raise invalid_move("At this table the same can only be tried again")
    if rematch.options is not None and table.spec.rated:
        raise Refusal(Code.BAD_OPTION, "A rated table has fixed options.")
    _next_spec(draft, rematch)  # refuses options that do not go together
    if current.rematches[seat] == rematch:
        return
    current.rematches = put(current.rematches, seat, rematch) if table.is_duo else (rematch, rematch)
    if not begin_when_agreed(draft):
        draft.say(f"{draft.name(seat)} wants to {describe(rematch)}.", to=PLAYERS)


def begin_when_agreed(draft: Draft) -> bool:
    table, (agreed, theirs) = draft.table, draft.round.rematches
    waits = (table.seats[0].away or table.seats[1].away) and not clock_days(table.spec.clock)
    if agreed is None or agreed != theirs or waits:
        return False
    if table.stage != "over" or not can_go_on(table):
        return False
    spec = _next_spec(draft, agreed)
    if agreed.bot == SPARRING or (agreed.strength and not agreed.bot):
        seat_bot(draft, table.bot_seat, Persona(SPARRING, agreed.strength or Pace().strength))
    elif agreed.bot:
        seat_bot(draft, table.bot_seat, agreed.bot)
    if agreed.reset_score or agreed.bot:
        table.score = Score(last_loser=table.score.last_loser)
    if spec.game != table.spec.game:
        draft.game, table.score = load_game(spec.game), replace(table.score, last_loser=None)
    had_cheats, table.spec = cheats_allowed(table), spec
    if table.is_duo and cheats_allowed(table) and not had_cheats:
        draft.say(CHEATS_ARE_ON, to=PLAYERS)
    asked = replace(agreed, strength=None)
    rounds.open_round(draft, Previous(table.seq, asked, draft.round.moves[-KEPT_LAST_MOVES:]))
    return True


def _next_spec(draft: Draft, rematch: Rematch) -> TableSpec:
    spec = draft.table.spec
    is_same = rematch.game in (None, spec.game) and rematch.options is None
    if is_same and not (spec.start and rematch.bot):
        return spec
    game = load_game(rematch.game or spec.game)
    cards = spec.cards if game.name == spec.game and not spec.start else draft.world.cards_for(game.name)
    options = spec.options if is_same else parse_options(game.options, rematch.options or {})
    check_setup(game, options, cards)
    if spec.start:  # the position belongs to the old game and bot, and so does whatever set it up
        spec = replace(spec, start=None, kind="", ref="")
    return replace(spec, game=game.name, options=options, cards=cards)
