"""What the server's host does to a table: switching things off, and closing it."""

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import rounds, seating
from duelhall_server.table.commands import Close
from duelhall_server.table.draft import Draft
from duelhall_server.table.events import ClosedUnplayed
from duelhall_server.table.sealing import cheats_in_force
from duelhall_server.table.state import PLAYERS


def follow_switches(draft: Draft) -> None:
    """The table keeps them, so that its views and refusals need nothing else."""
    table = draft.table
    had = ("chat" not in table.switches.off, cheats_in_force(table))
    table.switches = draft.world.switches
    has = ("chat" not in table.switches.off, cheats_in_force(table))
    for what, was_on, is_on in zip(("chat", "cheats"), had, has, strict=True):
        if was_on != is_on and table.is_duo:
            draft.say(f"The host has switched {what} {'on' if is_on else 'off'}.", to=PLAYERS)


def close(draft: Draft, _: Close) -> None:
    table = draft.table
    draft.say("The host has closed this table.")
    if table.in_game:
        draft.events += (ClosedUnplayed(False),)
    if table.stage == "playing":
        rounds.advance(draft, 0, Ruling.ABORT)
    seating.close(draft)
