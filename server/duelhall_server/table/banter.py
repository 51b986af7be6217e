"""When a bot speaks, and the Hacker's tricks."""

from duelhall_server.bots.characters import CHARACTERS, Occasion
from duelhall_server.shows import hack
from duelhall_server.table.draft import Draft

CHATTINESS = 0.12  # how often an ordinary move comes with a remark


def speak(draft: Draft, occasion: Occasion) -> None:
    table = draft.table
    if not table.bot:
        return
    lines = [line.replace("{name}", draft.name(0)) for line in CHARACTERS[table.bot].lines[occasion]]
    heard = {said.text for said in table.chat[-30:]}
    draft.chat(1, draft.dice.choice([line for line in lines if line not in heard] or lines))


def greet(draft: Draft) -> None:
    table = draft.table
    if table.bot:
        speak(draft, "rematch" if sum(table.wins) + table.draws else "greeting")


def react_to_result(draft: Draft, winner: int | None) -> None:
    if draft.table.bot == "hacker" and winner == 0 and not draft.is_muted(1):
        address = f"203.0.113.{draft.dice.randrange(1, 255)}"  # a range reserved for documentation
        draft.tell(0, f"{draft.name(1)} traces your IP address: {address}.", hack.trace(address))
    speak(draft, "draw" if winner is None else "win" if winner == 1 else "loss")


def react_to_own_move(draft: Draft) -> None:
    table = draft.table
    if table.stage != "playing" or draft.is_muted(1):
        return
    if (
        table.terms["hack"]
        and table.position
        and draft.game.to_move(table.position.state) != (table.side_of(1),)
    ):
        draft.tell(0, *hack.distraction(draft.dice))
    elif draft.dice.random() < CHATTINESS:
        speak(draft, "remark")
