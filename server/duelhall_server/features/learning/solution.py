"""The solution of the puzzle or lesson at which a player sits, a turn at a time."""

import msgspec

from duelhall_server.games.registry import load_game
from duelhall_server.kit.labels import name_move
from duelhall_server.kit.puzzles import play_turn
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import other
from duelhall_server.table.commands import Resign
from duelhall_server.ui.commands import TableControl, command
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import PLAYING, seated
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.table_menus import end_menu
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Diagram, Text
from duelhall_shared.scene import Control

AT_EXERCISE = seated(lambda table, seat: table.spec.exercise is not None, "is for puzzles and lessons")


@command("solution", "give up, and see the solution", "learning", AT_EXERCISE)
async def show_solution(session: Session, _: str) -> Intent:
    table = session.player.table
    if table is not None and table.stage == "playing":
        await session.player.ask(Resign())
    return Go("/solution")


CONTROL = TableControl(
    Control("/solution", "Show the solution", main=True, confirm="Give up, and see it?"), PLAYING
)


@page("/solution")
async def solution_page(session: Session, turn: Count = 1) -> Screen:
    table, seat = session.player.table, session.player.seat
    if not (
        table and seat is not None and table.stage == "over" and table.spec.exercise and table.spec.start
    ):
        raise Refusal(Code.NOT_ALLOWED, "A solution is shown at the end of a puzzle or a lesson.")
    game, line, side = load_game(table.spec.game), table.spec.exercise.line, table.spec.start.side
    state, turn = msgspec.convert(table.spec.start.state, game.state_type), min(turn, len(line))
    told = []
    for number, actions in enumerate(line[:turn]):
        words, mover = [], other(side) if number % 2 else side
        for action in actions:
            words.append(name_move(game, state, mover, action))
            state = play_turn(game, state, (action,))
        told.append(f"{game.sides[mover]}: {', then '.join(words)}.")
    menu, after = Menu(), end_menu(session.features, table, seat)[0].entries

    def to(turn: int) -> Go:
        return Go(address("/solution", turn=str(turn % (len(line) + 1))))

    at_end = turn == len(line)
    buttons = (
        menu.add(
            "onward", "From the start" if at_end else "Next turn", to(turn + 1), key="n", shortcut="right"
        ),
        menu.add("previous", "Previous turn", to(turn - 1), key="p", shortcut="left"),
        menu.add("retry", "Retry", after["retry"].intent, key="r"),
        menu.add("next", after["next"].button.label, after["next"].intent, key="x"),
        menu.add("analyse", "Analyse", Go(address("/solution/board", step=turn)), key="a"),
        menu.back(Go()),
    )
    scene = draw_scene(game, state, side, table.names(), True)
    return Screen(
        title=f"Solution: turn {turn} of {len(line)}",
        prompt="Enter steps on",
        menu=menu,
        parts=(
            Diagram(scene.board, panels=scene.panels),
            Text((" ".join(told) or "The start.",)),
            Buttons(buttons),
        ),
        default="onward",
        game=game.name,
        over_table=table.code,
    )
