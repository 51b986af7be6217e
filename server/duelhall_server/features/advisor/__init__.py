"""The advisor: help with a match of Triple Triad that is being played elsewhere."""

from duelhall_server.features.advisor import board_page, card_pages, store
from duelhall_server.features.advisor.advice import Advisers
from duelhall_server.features.advisor.visit import ADVISOR, GAME
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.commands import Command
from duelhall_server.ui.feature import Feature, GameChoice, GameSection
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Action
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.session import Session

_DOOR = Action("advisor", "v", "Advisor", Go(ADVISOR), "The best move in a match that you play elsewhere.")


async def _game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    return [("practice", _DOOR)] if choice.game.name == GAME else []


FEATURE = Feature(
    pages=(
        board_page.advisor,
        card_pages.group_of_cards,
        card_pages.name_the_card,
        card_pages.swap,
        card_pages.card_list,
    ),
    commands=(
        Command("advisor", "help in real Triple Triad", "learning", Go(ADVISOR), NOT_PLAYING, ("adviser",)),
    ),
    game_entries=(_game_entries,),
    set_ups=((GAME, Go(ADVISOR)),),
    services=(Advisers,),
    erased=(rows_of(store.advised.c.player),),
)
