"""What takes more than a page: signing in, push, hints, reviews, analysis and advice.

CPU is the server's with its workers'. Each case sets its scene, and gives the step that is timed.
"""

import time
from collections import defaultdict
from functools import partial
from random import Random

from benchmarks.speed.aged import VETERAN, token_of
from benchmarks.speed.bench import hang_up
from benchmarks.speed.figures import Figure, family, print_figures
from benchmarks.speed.tour import answered
from duelhall_server.games.registry import GAME_NAMES
from tests.support.accounts import PASSWORD, member, signed_in
from tests.support.push_service import PushService
from tests.support.visitor import Visitor, visiting_duo, visitor

GLANCE_SECONDS = 0.5  # for which a person looks at a board first


def _first_hello(server, random):
    return partial(Visitor, server, "Alex")


def _veterans_hello(server, random):
    return partial(Visitor, server, None, token_of(VETERAN))


def _register(server, random):
    ada = visitor(server, "Ada")
    return lambda: answered(ada.ask(type="register", password=PASSWORD), "register")


def _sign_in(server, random):
    return partial(signed_in, server, member(server).name)


def _quick_match(server, random):
    ada, bob = Visitor(server), Visitor(server, "Bob")
    ada.ask(type="seek")
    return lambda: (bob.ask(type="seek"), ada.wait(phase="playing"))


def _push(service, server, random):
    (ada, bob), phone = visiting_duo(server, clock="3d"), service.phone()
    answered(bob.ask(type="subscribe", subscription=phone.subscription), "subscribe")
    bob.ask(type="visibility", hidden=True, seq=bob.view["seq"], call_count=0)
    return lambda: (ada.act("1,1"), phone.next())


def _against_a_bot(server, game, random, moves):
    ada = visitor(server, "Ada")
    ada.ask(type="new", game=game, bot="beginner", options={"pick_seconds": 0} if game == "party" else {})
    while ada.wait(awaiting=True)["phase"] == "playing" and (moves := moves - 1) >= 0:
        ada.act(random.choice(ada.view["legal"]))
    return ada


def _hint(game, server, random):
    ada = _against_a_bot(server, game, random, moves=1)
    time.sleep(GLANCE_SECONDS)
    return lambda: answered(ada.line("/hint"), "/hint")


def _review(game, server, random):
    ada = _against_a_bot(server, game, random, moves=40)
    ada.line("/resign")
    return lambda: answered(ada.line("/review"), "/review")


def _until_lines(ada, ask):
    answered(ask(), "a position")
    ada.wait(lambda page: "Thinking" not in ada.text)


def _analysis(game, server, random):
    """One move from a new position, which is seldom one that has been searched."""
    ada = visitor(server, "Ada")
    _until_lines(ada, partial(ada.open, f"/analyse/{game}?deal={random.random()}"))
    move = random.choice(ada.parts("lines")[0]["lines"])["action"]
    return partial(_until_lines, ada, partial(ada.choose, "move", move))


def _pasted(moves, server, random):
    ada = visitor(server, "Ada")
    cells = [f"{row},{column}" for row in range(1, 16) for column in range(1, 16) if (row + 2 * column) % 5]
    ada.open("/analyse")  # no line has five of those cells
    return lambda: answered(ada.upload(" ".join(random.sample(cells, moves)).encode()), "a line of moves")


def _advice(server, random):
    ada = visitor(server, "Ada")
    hand = ", ".join(" ".join(random.choices("123456789", k=4)) for _ in range(5))
    ada.line("/advisor")
    return partial(_until_lines, ada, partial(ada.line, hand))


def run(bench):
    rows, random = defaultdict(lambda: defaultdict(Figure)), Random(0)
    with PushService() as service, bench.servers("--push-stand-in", service.origin) as servers:
        cases = {
            "hello: a newcomer": _first_hello,
            "hello: the veteran": _veterans_hello,
            "register": _register,
            "sign in": _sign_in,
            "quick match: until both play": _quick_match,
            "push: from a move": partial(_push, service),
            **{f"hint: {game}": partial(_hint, game) for game in GAME_NAMES},
            **{f"review, first screen: {game}": partial(_review, game) for game in GAME_NAMES},
            **{f"analysis, first lines: {game}": partial(_analysis, game) for game in GAME_NAMES},
            **{f"analysis: {moves} moves pasted": partial(_pasted, moves) for moves in (4, 60)},
            "advisor: first advice": _advice,
        }
        for case in filter(bench.wants, cases):
            for turn in range(-1, bench.turns):
                for age, server in servers.items():
                    step = cases[case](server, random)
                    figure = rows[case][age] if turn >= 0 else Figure()  # the first loads the engine
                    figure.take_turn(step, family(server.process.pid))
                    hang_up()
    print_figures(rows)
