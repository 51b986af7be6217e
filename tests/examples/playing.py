"""A short game of each example, in which Ada is at a client and Bob speaks the protocol."""

from tests.support.player import Player

# X's and O's actions in turn. Ada has X, and wins.
SCRIPTS = {
    "connect-four": ["7", "1", "7", "1", "7", "1", "7"],
    "othello": ["6,5", "4,6", "3,5", "6,6", "5,7", "6,4", "7,5", "5,6", "5,3"],
}
EXAMPLES = (*SCRIPTS, "auction")


def host(server, game):
    bob = Player(server, "Bob")
    bob.ask(
        type="new", game=game, options={"first": "opponent", **({"lots": 3} if game == "auction" else {})}
    )
    return bob


def adas_actions(bob, game):
    """Plays Bob's part between them. In the auction she is to bid any card, which is None."""
    bob.wait(phase="playing")
    for number, action in enumerate(SCRIPTS.get(game) or [None] * 6):
        if number % 2:
            assert bob.act(action or bob.view["legal"][0])["type"] == "view"
        else:
            yield action
            bob.wait(lambda view: view["to_move"] in (["O"], []))
    result = bob.wait(phase="over")["result"]
    assert result["winner"] == "X" or game == "auction"


def cell_for(game, action):
    """A column is tapped at its top, where no stone lands."""
    return f"1,{action}" if game == "connect-four" else action
