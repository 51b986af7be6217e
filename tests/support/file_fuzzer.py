"""A seeded fuzzer of everything that reads a user's file."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import msgspec

from duelhall_server.games.gomoku.formats import FORMATS
from duelhall_server.games.record_file import read_record
from duelhall_server.games.registry import GAME_NAMES, find_game
from duelhall_server.games.triad.card_file import read_card_file
from duelhall_server.games.triad.cards import to_json
from duelhall_server.kit.file_formats import write_record
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import read_cards
from duelhall_server.kit.record import play_back
from duelhall_server.tools.arena.openings import read_openings
from duelhall_server.tools.gomocup.brain import serve
from duelhall_server.tools.selfplay import play_game, random_mover
from duelhall_server.tools.verify import verify
from duelhall_shared.errors import DuelError

CARDS = "name,stars,top,right,bottom,left,type\n" + "".join(f"Imp {n},{n},4,2,3,A,Tide\n" for n in "11223")
PIECES = [
    *(bytes([byte]) for byte in b",;|\"'\t\r\n \\()[]{}:#-0a\x00\x1b\xff"),
    *(text.encode() for text in ("\u0315", "\u0316", "\ufdfa", "★", "\ufeff", "\u2028", "٣", "²")),
    *(b"1,", b"1 ", b"h8", b"(;", b";B[aa]", b"AB[bb]", b"\\ud800", b"1e999", b"moves", b"pass", b"X:"),
]
VALUES = [None, True, -1, 0, 1.5, 10**30, "", "x", "\u0315" * 50, "X:hack", [], [[]], [1], {}, {"X": 1}]


def setup_of(name, **options):
    game = find_game(name)
    return game, Setup(parse_options(game.options, options), game.version, cards=read_cards(game))


def replay(data):
    record = read_record(data)[0]
    for _ in play_back(find_game(record.game), record):
        pass
    for extension in FORMATS:
        with suppress(DuelError):
            write_record(find_game(record.game), record, extension)
    with suppress(DuelError):
        verify(record)


def openings_of(name):
    return lambda data: read_openings(data, *setup_of(name), "file")


def engine(data):
    serve("beginner", data.decode(errors="replace").split("\n"), lambda answer: None)


def random_record(name, **options):
    game, setup = setup_of(name, **options)
    mover = random_mover(game, Random(1))
    return play_game(game, setup, (mover, mover), b"fuzz").record


@cache
def readers():
    """Each reader, with sound files to damage."""
    gomoku = random_record("gomoku", size=6, opening="swap2")
    cards = CARDS.replace("Imp 1,1,4", "Elf,1,5", 1).replace("Imp 2", "Orc", 1)
    openings = [b"8,8 h9 9;9\n", b"0,0, 1,-1\n", b"Title\nh8i9j7\n", b'n,moves\n1,"7,7 8,6"\n']
    commands = b"START 9\nINFO rule 1\nSWAP2BOARD\n1,1\n2,2\n3,1\nDONE\nBOARD\n1,1,2\nDONE\nTURN 8,8\n"
    records = [random_record(name) for name in GAME_NAMES if name != "gomoku"] + [gomoku]
    return {
        "cards": (read_card_file, [cards.encode(), cards.replace(",", ";").encode()]),
        "cards in JSON": (
            read_card_file,
            [json.dumps({"cards": to_json(read_card_file(cards.encode()).cards)}).encode()],
        ),
        "openings": (openings_of("gomoku"), openings),
        "openings of tactics": (openings_of("tactics"), [b"5,5 | end | 4,4\n"]),
        "record": (replay, [msgspec.json.encode(record) for record in records]),
        "sgf": (replay, [FORMATS["sgf"].write(gomoku).encode()]),
        "psq": (replay, [FORMATS["psq"].write(gomoku).encode()]),
        "engine": (engine, [commands]),
    }


def damaged(data, random, run):
    """`run` is the length in bytes of a stretch of repeats, which is what finds a quadratic reader."""
    if data.startswith(b"{") and random.random() < 0.5:
        return json.dumps(_with_odd_value(json.loads(data), random, run)).encode()
    for _ in range(random.randint(0, 2)):
        at = random.randrange(len(data) + 1)
        data = data[:at] + random.choice([b"", *PIECES]) + data[at + random.choice((0, 1, 1, 9)) :]
    at = random.choice([random.randrange(len(data) + 1), max(0, data.find(b"\n")), len(data)])
    pieces = random.choices([*PIECES, data[at : at + 9] or b" "], k=random.randint(1, 2))
    return data[:at] + b"".join(piece * (run // len(piece) // len(pieces)) for piece in pieces) + data[at:]


def _with_odd_value(value, random, run):
    if value and isinstance(value, list | dict) and random.random() < 0.9:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = _with_odd_value(value[key], random, run)
        return value
    marks = "a" + "\u0315" * (run // 12) + "\u0316" * (run // 12)
    return random.choice([*VALUES, marks, "a\n" * (run // 3), ["/inverser"] * (run // 12)])


def cases(name, seed, count, run):
    random = Random(f"{name}:{seed}")
    for _ in range(count):
        yield damaged(random.choice(readers()[name][1]), random, random.choice(run))


def refusal_of(name, data):
    """None where the file is read. Any other exception is a fault of the reader."""
    try:
        readers()[name][0](data)
    except DuelError as error:
        return str(error)
    return None
