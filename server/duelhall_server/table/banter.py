"""When a bot speaks, and the Hacker's tricks."""

from duelhall_server.kit.levels import Occasion, level_above
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.table.bot_seat import character, cleared_rung, rung_in_words
from duelhall_server.table.draft import Draft
from duelhall_server.table.shows import hack
from duelhall_server.table.shows.triumph import triumph

CHATTINESS = 0.12  # how often an ordinary move comes with a remark


def speak(draft: Draft, occasion: Occasion) -> None:
    table = draft.table
    if not table.bot or not table.spec.allows("banter"):
        return
    name = draft.name(1 - table.bot_seat)
    lines = [line.replace("{name}", name) for line in character(draft, table.bot_seat).lines[occasion]]
    heard = {said.text for said in table.talk.chat[-30:]}
    draft.chat(table.bot_seat, draft.dice.choice([line for line in lines if line not in heard] or lines))


def greet(draft: Draft) -> None:
    score, persona = draft.table.score, draft.table.persona
    if persona and persona.id == SPARRING:
        name, near = draft.name(draft.table.bot_seat), str(draft.table.bot).capitalize()
        draft.say(f"{name} plays at strength {persona.strength:g} of 5, near {near}.")
    speak(draft, "rematch" if score.draws or any(score.wins) else "greeting")


def react_to_result(draft: Draft, winner: int | None) -> None:
    seat = draft.table.bot_seat
    _celebrate(draft, winner)
    if draft.table.rung == "hacker" and winner == 1 - seat and not draft.is_muted(seat):
        address = f"203.0.113.{draft.dice.randrange(1, 255)}"  # a range reserved for documentation
        draft.tell(1 - seat, f"{draft.name(seat)} traces your IP address: {address}.", hack.trace(address))
    speak(draft, "draw" if winner is None else "win" if winner == seat else "loss")


def _celebrate(draft: Draft, winner: int | None) -> None:
    """Once for each bot at a table. The sparring partner is there to be beaten half the time."""
    table, person = draft.table, 1 - draft.table.bot_seat
    if not table.bot or (table.score.draws if winner is None else table.score.wins[person]) != 1:
        return
    name = draft.name(table.bot_seat)
    banner = f"You held {name}" if winner is None else f"You beat {name}"
    if level := cleared_rung(table):
        words = (
            f"Cleared: {rung_in_words(level)}." if level_above(level) else "Cleared: the top of the ladder!"
        )
    elif table.spec.decks and winner == person and table.round.is_honest:
        words = "The win is worth one of their cards."
    else:
        return
    draft.tell(person, words, triumph(banner, words, draft.dice))


def react_to_own_move(draft: Draft) -> None:
    table, seat = draft.table, draft.table.bot_seat
    if table.stage != "playing" or draft.is_muted(seat):
        return
    if draft.round.seal.terms["hack"] and draft.game.to_move(draft.position.state) != (table.side_of(seat),):
        draft.tell(1 - seat, *hack.distraction(draft.dice))
    elif draft.dice.random() < CHATTINESS:
        speak(draft, "remark")
