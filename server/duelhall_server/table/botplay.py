"""A bot's answers as they come back to the table. Its actions pass the same checks as anyone's."""

from duelhall_server.kit.rulings import Ruling
from duelhall_server.shows import hack
from duelhall_server.table import banter, rounds
from duelhall_server.table.draft import Draft
from duelhall_server.table.inputs import BotMove, BotVerdict
from duelhall_server.table.sealing import hack_succeeds


def take_move(draft: Draft, move: BotMove) -> None:
    table = draft.table
    if table.stage != "playing" or (move.seq, move.moves) != (table.seq, len(table.moves)):
        return
    state = draft.position.state
    alone = len(draft.game.to_move(state)) == 1
    if table.terms["hack"] and alone and table.hacked_turn != draft.game.turn(state):
        table.hacked_turn = draft.game.turn(state)
        chance = draft.chance()
        succeeded = hack_succeeds(chance)
        table.chance += tuple(chance.drawn)
        if succeeded:
            draft.say(f"{draft.name(1)} breaks into the server and rewrites the result.", hack.BREAK_IN)
            rounds.advance(draft, 1, Ruling.HACK)
            return
    rounds.advance(draft, 1, move.action)
    if alone:
        banter.react_to_own_move(draft)


def take_verdict(draft: Draft, verdict: BotVerdict) -> None:
    table = draft.table
    if table.stage != "playing" or table.offer != 0 or verdict.seq != table.seq:
        return
    if verdict.accepts_draw:
        rounds.advance(draft, 1, Ruling.AGREE_DRAW)
        return
    table.offer = None
    draft.say(f"{draft.name(1)} declines the draw.")
    banter.speak(draft, "no_draw")
    rounds.schedule_bot(draft)
