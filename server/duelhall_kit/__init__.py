"""All that a game needs from Duel, behind one import. docs/new-game.md leads to each name."""

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.actions import read_action
from duelhall_server.kit.brain import Analysis, Brain, Budget, Line
from duelhall_server.kit.cells import cell_name, read_cell
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.checks.run import check_game
from duelhall_server.kit.file_formats import FileFormat
from duelhall_server.kit.game import Game, Result, Scene, Setup, Step, Tell
from duelhall_server.kit.generic_brain import GenericBrain
from duelhall_server.kit.layouts import caption, hexagons, lattice, line, place_pieces, side_by_side, squares
from duelhall_server.kit.lessons import Lesson, Task, first_legal
from duelhall_server.kit.levels import LEVELS, Level
from duelhall_server.kit.options import Number, OneOf, Options, SomeOf, Switch
from duelhall_server.kit.parts import OpeningCeremony, TimedDecisions
from duelhall_server.kit.pieces import CARD_BACK, DICE, playing_card
from duelhall_server.kit.record import Record, play_actions
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.scoresheet import Scoresheet, record_of, scoresheet_of
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_server.kit.svg import svg
from duelhall_server.kit.text_files import decode_text
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.layouts import Layout, Piece, Place
from duelhall_shared.scene import Arrow, Board, Item, Mark, Meter, Panel, Passage, Preview, Side, Window

__all__ = [
    "CARD_BACK", "DICE", "LEVELS", "SIDES", "Analysis", "Arrow", "Board", "Brain", "Budget", "BySide",
    "Chance", "Code", "Ending", "FileFormat", "Game", "GenericBrain", "Item", "Layout", "Lesson", "Level",
    "Line", "Mark", "Meter", "Number", "OneOf", "OpeningCeremony", "Options", "Panel", "Passage", "Piece",
    "Place", "Preview", "Record", "Refusal", "Result", "Scene", "Scoresheet", "Setup", "Side", "SomeOf",
    "Step", "Struct", "Switch", "Task", "Tell", "TimedDecisions", "Window", "caption", "cell_name",
    "check_game", "decode_text", "first_legal", "hexagons", "lattice", "line", "other", "place_pieces",
    "play_actions", "playing_card", "read_action", "read_cell", "record_of", "replace", "scoresheet_of",
    "side_by_side", "squares", "svg",
]  # fmt: skip
