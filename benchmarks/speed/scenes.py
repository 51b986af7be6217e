"""For every typed command in the server's own list: where it is used, and with what argument.

A new one is typed on Home by the veteran, with no argument. If that is refused, it needs a line here.
"""

from benchmarks.speed.aged import VETERAN, token_of
from duelhall_server.app import FEATURES
from tests.support.accounts import member
from tests.support.club import Club
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor, visiting_duo, visitor

LEFT_OUT = {
    **dict.fromkeys(("share", "network", "far", "bringback"), "for the owner of an embedded server"),
    "maisquefaitclement": "plays on the server's own console",
    **dict.fromkeys(("sound", "motion"), "the client's own"),
    "claim": "waits for an opponent to have been away",
}
NAMES = [command.name for command in FEATURES.all.commands if command.name not in LEFT_OUT]


# Each scene gives the player who types, and what the argument may name.
def at_home(server):
    player = Visitor(server, None, token_of(VETERAN))
    player.line("/menu" if player.view.get("code") else "/home")
    return player, {}


def guest(server):
    return visitor(server, "Ada"), {}


def with_an_account(server):
    return member(server), {}


def playing(server, moves=("1,1", "2,2"), **options):
    ada, bob = visiting_duo(server, **options)
    play(ada, bob, *moves)
    return ada, {"other": bob.name, "code": ada.view["code"], "opponent": bob}


def before_a_move(server):
    return playing(server, ())


def with_cheats(server):
    return playing(server, cheats=True)


def after_a_game(server):
    return playing(server, X_WINS)


def asked_for_another_game(server):
    ada, named = after_a_game(server)
    named["opponent"].open("/change/gomoku"), named["opponent"].line("")
    return ada, named


def away_from_a_game(server):
    ada, named = playing(server)
    ada.line("/home")
    return ada, named


def against_a_bot(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", game="classic", bot="beginner", options={"first": "me"})
    ada.act("2,2"), ada.wait(awaiting=True)
    return ada, {}


def away_from_a_bot(server):
    ada, _ = against_a_bot(server)
    ada.line("/home")
    return ada, {}


def at_a_puzzle(server):
    ada = visitor(server, "Ada")
    ada.line("/puzzle classic")
    return ada, {}


def seeking(server):
    ada = visitor(server, "Ada")
    ada.line("/seek party 7+7")
    return ada, {}


def challenged(server):
    ada, bob = visitor(server, "Ada"), visitor(server, "Bob")
    bob.line(f"/challenge {ada.name}")
    return ada, {"opponent": bob}


def challenging(server):
    ada, named = challenged(server)
    return named["opponent"], {"other": ada.name}


def organising(server):
    club = Club(server, "Ada", "Bob", "Cy", "Di", kind=Visitor, pause=600)
    return club.organiser, {"club": club}


def after_a_removal(server):
    ada, named = organising(server)
    ada.line("/remove Bob")
    return ada, named


def after_a_round(server):
    ada, named = organising(server)
    named["club"].start().play_round(1)
    ada.line("/standings")
    return ada, named


SCENES = {
    guest: (
        "learn classic",
        "puzzle classic",
        "seek tactics 9+9",
        "nick Zoe",
        "hide",
        "unhide",
        "identity",
        "challenge Regular",
    ),
    with_an_account: ("logout others",),
    playing: (
        "draw",
        "pass",
        "resign",
        "msg Good luck",
        "mute",
        "unmute",
        "quit",
        "home",
        "block",
        "report Rude",
    ),
    before_a_move: ("abort",),
    with_cheats: ("fairplay",),
    after_a_game: ("review", "save", "menu"),
    asked_for_another_game: ("agree",),
    away_from_a_game: ("next", "join {code}"),
    against_a_bot: ("hint", "undo"),
    away_from_a_bot: ("close all",),
    at_a_puzzle: ("solution",),
    seeking: ("bot",),
    challenged: ("accept", "decline"),
    challenging: ("unchallenge {other}",),
    organising: (
        "standings",
        "start",
        "withdraw",
        "end",
        "rounds 2",
        "sparebot pro",
        "announce Welcome",
        "remove Bob",
    ),
    after_a_removal: ("readmit Bob",),
    after_a_round: ("correct 1 1 draw",),
    at_home: ("profile Regular",),
}
_BY_NAME = {line.split()[0]: (scene, f"/{line}") for scene, lines in SCENES.items() for line in lines}


def scene_and_line(name):
    return _BY_NAME.get(name, (at_home, f"/{name}"))
