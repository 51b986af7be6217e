"""All that a game needs from Duel, behind one import. docs/new-game.md describes each name."""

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
    "LEVELS", "SIDES", "Analysis", "Board", "Brain", "Budget", "BySide", "Chance", "Code", "Ending",
    "FileFormat", "Game", "GenericBrain", "Item", "Level", "Line", "Mark", "Meter", "Number", "OneOf",
    "OpeningCeremony", "Options", "Panel", "Passage", "Preview", "Record", "Refusal", "Result", "Scene",
    "Scoresheet", "Setup", "Side", "SomeOf", "Step", "Struct", "Switch", "Tell", "TimedDecisions", "Window",
    "cell_name", "check_game", "decode_text", "other", "play_actions", "read_action", "read_cell",
    "record_of", "replace", "scoresheet_of",
]  # fmt: skip
__all__ += [  # docs/drawing.md
    "CARD_BACK", "DICE", "Arrow", "Layout", "Piece", "Place", "caption", "hexagons", "lattice", "line",
    "place_pieces", "playing_card", "side_by_side", "squares", "svg",
]  # fmt: skip
