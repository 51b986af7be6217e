"""Games played by clients that name "once", with each frame beside the one that another client would get."""

from collections import defaultdict
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from duelhall_server.ui.client_form import ClientForm
from duelhall_server.ui.session import Session
from tests.support.player import Player

FEATURES = ["pages", "taps", "once"]
TABLES = [
    ("classic", {}),
    ("party", {"event_rate": 1, "pick_seconds": 0}),
    ("gomoku", {"size": 7, "opening": "swap2", "renju": True, "clock": "60+1"}),
    ("tactics", {}),
    ("triad", {"rules": "ascension,plus"}),
]
ASIDES = ("/undo", "/undo", "/draw", "/mute", "/unmute", "/pass", "/rules", "/msg hi", "49;3", "/inverser")


def _catch_up(players):
    """One node hears a little later of what was done on the other."""
    seq = max(player.look()["seq"] for player in players)
    for player in players:
        player.wait(lambda view: view["seq"] >= seq)


def _wander(servers, game, options, random, steps):
    """Moves, among undos, offers, new games and reconnections, before three spectators."""
    players = [Player(servers[0], "Ada", features=FEATURES), Player(servers[-1], "Bob", features=FEATURES)]
    code = players[0].ask(type="new", game=game, options={"cheats": True, **options})["code"]
    assert players[1].ask(type="join", code=code)["phase"] == "playing"
    watchers = [Player(server, "Cy", features=FEATURES) for server in (servers[0], servers[0], servers[-1])]
    for step in range(steps):
        if step < len(watchers):
            watchers[step].ask(type="watch", code=code)
        seat, luck = random.randrange(2), random.random()
        _catch_up(players)
        seat = seat if players[seat].view["legal"] else 1 - seat
        player = players[seat]
        view = player.view
        if luck < 0.04:
            players[seat] = player.again(random.choice(servers), features=FEATURES)
        elif any(choice["id"] == "yes" for choice in view.get("choices", ())):
            player.line("yes" if luck < 0.7 else "no")
        elif view["phase"] == "over":
            player.act("replay" if step < 0.7 * steps else "game triad")
        elif step in (steps // 2, steps - 8):
            player.line("/resign")
        elif luck < 0.2:
            random.choice(players).line(random.choice(ASIDES))
        else:
            player.act(random.choice(view["legal"]))
    for one in (*players, *watchers):
        one.line("/home")


def recorded_frames(servers, tables=TABLES, seed=0, steps=50):
    """For each connection, its frames as (sent, whole). The whole view is drawn anew, with nothing kept.

    The servers must be the test's own.
    """
    draw, to_send = Session._table_view, ClientForm.to_send
    wholes, forms, found = {}, [], defaultdict(list)

    def draw_both(session, live, table, seat):
        form, shared = session._form, live.shared_view
        session._form, live.shared_view = ClientForm(form.pages, form.taps, 0), None
        controls = session.features.commands.controls_at(table, seat)  # which alike tables would share
        whole = replace(draw(session, live, table, seat), controls=controls)
        session._form, live.shared_view = form, shared
        view = draw(session, live, table, seat)
        wholes[id(view)] = whole, view  # which is kept, so that no other gets its id
        return view

    def send_both(form, shown, trailer):
        sent, whole = (
            to_send(form, shown, trailer),
            shown if isinstance(shown, bytes) else wholes[id(shown)][0],
        )
        forms.append(form)  # so that no other gets its id
        found[id(form)].append((sent, to_send(ClientForm(True, True, 0), whole, trailer)))
        return sent

    dice = Random(seed)
    for server in servers:
        server.hall.world.new_secret = lambda: dice.randbytes(32).hex()
    with patch.object(Session, "_table_view", draw_both), patch.object(ClientForm, "to_send", send_both):
        for game, options in tables:
            _wander(servers, game, options, Random(seed), steps)
    return [frames.copy() for frames in list(found.values())]
