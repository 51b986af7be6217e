"""The match as it stands, with the advice, and entering a placement."""

import re

from msgspec.structs import replace

from duelhall_server.features.advisor import naming
from duelhall_server.features.advisor.advice import (
    Advice,
    Advisers,
    chances_in_words,
    move_in_words,
)
from duelhall_server.features.advisor.card_pages import TITLES, expected_of_them, group_screen, placing
from duelhall_server.features.advisor.match import ME, THEM, Match, Placement
from duelhall_server.features.advisor.visit import ADVISOR, GAME, Visit, changed, visit
from duelhall_server.features.analysis import NO_HELP, is_being_played
from duelhall_server.games.registry import load_game
from duelhall_server.games.triad.cards import FACE_DOWN, HAND
from duelhall_server.games.triad.options import RULES, rule_title
from duelhall_server.games.triad.scene import board_of, draw_card
from duelhall_server.games.triad.state import CELL_NAMES, EMPTY, Move, State, holder, slot_label, slots
from duelhall_server.kit.cells import CELL, parse_cell, why_taken
from duelhall_server.kit.options import SomeOf
from duelhall_server.kit.pointing import with_marks
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.option_form import add_folded_form
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import invalid_move
from duelhall_shared.pages import Button, Buttons, Diagram, Text
from duelhall_shared.part import Side
from duelhall_shared.scene import Item, Panel
from duelhall_shared.text import counted, fold, quoted

OTHERS_SHOWN = 2
_CHOSEN = {
    rule: meaning for rule, meaning in RULES.items() if rule != "roulette"
}  # one enters what it became
_RULES = SomeOf("rules", "Those of the real match.", [], _CHOSEN, presets={r: rule_title(r) for r in _CHOSEN})
_PLACEMENT = re.compile(rf"(?P<they>they |t(?=\d))?(?:(?P<card>.+?)(?: ?@ ?| at | ))??(?P<cell>{CELL})")


def _action(move: Move) -> str:
    return f"{'t' * (holder(move[0]) == THEM)}{slot_label(move[0])}@{CELL_NAMES[move[1]]}"


def _may_play(match: Match, state: State, side: Side) -> bool:
    """Whoever places the first card is the one who starts."""
    return not match.is_over and (side == state.mover or not match.placed)


def _place(at: Visit, text: str) -> Intent:
    """A card's number, name or sides, and a cell. A cell alone asks which card they played."""
    match, state, found = at.match, at.match.state(), _PLACEMENT.fullmatch(fold(text))
    if found is None or match.is_over:
        how = "The match is over" if found else "Type a card's number or name, and its cell, like 2 1,3"
        raise invalid_move(f"{quoted(text)} is no placement. {how}")
    name, named = parse_cell(found["cell"]), found["card"] or ""
    if why := why_taken(state.owners, 3, name):
        raise invalid_move(why)
    cell, side = CELL_NAMES.index(name), THEM if found["they"] or not (named or match.placed) else state.mover
    if not _may_play(match, state, side):
        raise invalid_move("It is your turn")
    if named.isdecimal() and len(named) == 1:
        if int(named) - 1 + slots(side)[0] not in state.hand(side) or not 1 <= int(named) <= HAND:
            raise invalid_move(f"There is no card {named} in {'your' if side == ME else 'their'} hand")
        card = state.cards[slots(side)[int(named) - 1]]
    elif named:
        held = tuple(state.cards[number] for number in state.hand(ME))
        card = naming.the_card(named, at.cards, held if side == ME else expected_of_them(match))
        side = side if card in held else THEM
        if not _may_play(match, state, side):
            raise invalid_move(f"It is your turn, and {card.name} is not in your hand")
    elif side == ME and len(state.playable()) > 1:
        raise invalid_move("Choose one of your cards first, and then its cell")
    else:
        card = state.cards[state.playable()[0]] if side == ME else FACE_DOWN
    if card == FACE_DOWN:
        return Go(f"{ADVISOR}/played/{cell}")
    if side == THEM:
        return changed(placing(match, card, cell))
    return changed(replace(match, placed=(*match.placed, Placement(ME, card, cell))))


def _hand(match: Match, state: State, side: Side, advised: int | None) -> Panel:
    why = "" if _may_play(match, state, side) else "It is not that side's turn"
    items = (
        Item(
            slot_label(number),
            prefix="" if why else _action((number, 0)).removesuffix(CELL_NAMES[0]),
            why=why,
            card=draw_card(state.cards[number], side, state.type_bonus(number)),
            hinted=number == advised,
        )
        for number in state.hand(side)
    )
    return Panel(TITLES["mine" if side == ME else "theirs"], side, items=tuple(items))


def _diagram(match: Match, state: State, advised: Move | None) -> Diagram:
    board = board_of(state)
    if advised:
        board = with_marks(board, (CELL_NAMES[advised[1]],), hinted=True)
    # Five backs would tell nothing, and push the buttons off a phone's screen.
    shown = (ME, THEM) if any(state.cards[number] != FACE_DOWN for number in state.hand(THEM)) else (ME,)
    hands = tuple(_hand(match, state, side, advised and advised[0]) for side in shown)
    free = [name for name, number in zip(CELL_NAMES, state.board, strict=True) if number == EMPTY]
    prefixes = ["", *(item.prefix for hand in hands for item in hand.items)]
    taps = {prefix: {cell: prefix + cell for cell in free} for prefix in prefixes}
    score = f"You {state.score(ME)}, they {state.score(THEM)}"
    return Diagram(board, score, panels=hands, id=TEXT_ID, taps=taps)


def _advice_lines(state: State, advice: Advice) -> tuple[list[str], list[str]]:
    """What must be in sight beside the board, and the rest."""
    _, plain, perfect = advice.moves[0]
    basis = "Exact" if state.nothing_unknown else f"In {counted(advice.deals, 'guessed deal')}"
    how = "Those chances are against an opponent who always takes the most cards."
    if "chaos" not in state.rules or state.mover == THEM:
        how += f" {basis}, if both play best: {chances_in_words(state, perfect)}."
    said = {
        move: f"{move_in_words(state, move)}: {chances_in_words(state, odds)}."
        for move, odds, _ in advice.moves
    }
    if state.mover == THEM:
        return ["Where did they play?"], [f"You {chances_in_words(state, plain)}.", how]
    if "chaos" in state.rules:  # each card's best cell
        by_card = {card: said[card, cell] for card, cell in reversed(said)}
        return [by_card[card] for card in sorted(by_card)], [how]
    best, *others = said.values()
    return [f"Play {best}"], [*(f"Or {other}" for other in others[:OTHERS_SHOWN]), how]


def _ending(match: Match, state: State, menu: Menu) -> tuple[list[str], list[Button]]:
    mine, theirs = state.score(ME), state.score(THEM)
    verdict = "You win" if mine > theirs else "You lose" if mine < theirs else "A draw"
    buttons = []
    if mine == theirs and "sudden_death" in match.rules:
        buttons.append(
            menu.add("sudden", "Sudden Death", changed(match.sudden_death()), key="s", role="primary")
        )
    buttons.append(menu.add("again", "Same opponent again", changed(match.again()), key="a"))
    return [f"{verdict}, {mine} to {theirs}."], buttons


def _with_rules(match: Match, _: str, value: str) -> Intent:
    rules = _RULES.parse(value)
    load_game(GAME).check_options({"rules": rules})
    return changed(replace(match, rules=tuple(rules)))


@page(ADVISOR)
async def advisor(session: Session) -> Screen:
    at, menu = await visit(session), Menu()
    if len(at.match.mine) < HAND:
        return group_screen(at, "mine")
    match, state, advised, buttons = at.match, at.match.state(), None, list[Button]()
    further: list[str] = []
    if match.is_over:
        lines, buttons = _ending(match, state, menu)
    elif await is_being_played(session.hall, session.player.person.id, load_game(GAME), state):
        lines = [NO_HELP]
    elif isinstance(advice := await session.hall.service(Advisers).advice(session, match, at.cards), str):
        lines = [advice]
    else:
        lines, further = _advice_lines(state, advice)
        if state.mover == ME and "chaos" not in match.rules:
            advised = advice.moves[0][0]
            taking = _place(at, _action(advised))
            buttons.append(
                menu.add(f"play {_action(advised)}", "I played that", taking, key="p", role="primary")
            )
    if match.placed:
        buttons.append(menu.add("undo", "Undo", changed(replace(match, placed=match.placed[:-1])), key="u"))
    else:
        lines.append("If they start, choose their cell.")
        if "swap" in match.rules and match.mine == match.deck:
            buttons.append(menu.add("swap", "Enter the swap", Go(f"{ADVISOR}/swap"), key="s"))
    rules = add_folded_form(
        menu, [_RULES], {"rules": list(match.rules)}, lambda *set: _with_rules(match, *set), "Rules", "r"
    )
    more = [
        menu.add(group, title, Go(f"{ADVISOR}/cards/{group}"), key=key)
        for (group, title), key in zip(TITLES.items(), "htm", strict=True)
    ]
    if match != match.against_another():
        question = "" if match.is_over else "Forget this match and this opponent's cards?"
        more.append(
            menu.add("new", "New opponent", changed(match.against_another()), key="n", confirm=question)
        )
    parts = (
        _diagram(match, state, advised),
        Text(tuple(lines)),
        Buttons(tuple(buttons)),
        rules,
        Text(tuple(further)),
        Buttons((*more, menu.back(Go(f"/play/{GAME}")))),
    )
    prompt = "A card's number or name, and its cell: 2 1,3"
    return Screen("Advisor", prompt, menu, parts, on_text=lambda text: _place(at, text), game=GAME, live=True)
