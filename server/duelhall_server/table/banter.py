"""When a bot speaks, and the Hacker's tricks."""

from duelhall_server.kit.levels import Occasion
from duelhall_server.table.draft import Draft
from duelhall_server.table.shows import hack

CHATTINESS = 0.12  # how often an ordinary move comes with a remark


def speak(draft: Draft, occasion: Occasion) -> None:
    table = draft.table
    if not (level := table.bot) or table.spec.exercise:
        return
    name = draft.name(1 - table.bot_seat)
    lines = [line.replace("{name}", name) for line in draft.world.characters[level].lines[occasion]]
    heard = {said.text for said in table.talk.chat[-30:]}
    draft.chat(table.bot_seat, draft.dice.choice([line for line in lines if line not in heard] or lines))


def greet(draft: Draft) -> None:
    score = draft.table.score
    speak(draft, "rematch" if score.draws or any(score.wins) else "greeting")


def react_to_result(draft: Draft, winner: int | None) -> None:
    seat = draft.table.bot_seat
    if draft.table.bot == "hacker" and winner == 1 - seat and not draft.is_muted(seat):
        address = f"203.0.113.{draft.dice.randrange(1, 255)}"  # a range reserved for documentation
        draft.tell(1 - seat, f"{draft.name(seat)} traces your IP address: {address}.", hack.trace(address))
    speak(draft, "draw" if winner is None else "win" if winner == seat else "loss")


def react_to_own_move(draft: Draft) -> None:
    table, seat = draft.table, draft.table.bot_seat
    if table.stage != "playing" or draft.is_muted(seat):
        return
    if draft.round.seal.terms["hack"] and draft.game.to_move(draft.position.state) != (table.side_of(seat),):
        draft.tell(1 - seat, *hack.distraction(draft.dice))
    elif draft.dice.random() < CHATTINESS:
        speak(draft, "remark")
