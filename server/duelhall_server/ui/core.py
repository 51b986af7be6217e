"""The pages and commands that every server has, in the form of a feature."""

from duelhall_server.ui import agenda, client_commands, home, invitations, leaving, own_tables, table_commands
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Action
from duelhall_shared import requests

CORE = Feature(
    pages=(
        home.home,
        home.lobby,
        agenda.agenda,
        own_tables.all_tables,
        invitations.paste_invitation,
        invitations.invitation,
        leaving.goodbye,
    ),
    commands=(
        *table_commands.COMMANDS,
        *client_commands.COMMANDS,
        *home.COMMANDS,
        *agenda.COMMANDS,
        *own_tables.COMMANDS,
        *leaving.COMMANDS,
        invitations.join_command,
    ),
    controls=(*table_commands.CONTROLS, *agenda.CONTROLS, *leaving.CONTROLS, invitations.TAKE_THE_SEAT),
    entries=(("home", home.LOBBY_DOOR), ("me", Action("tables", "t", "Your tables", Go(own_tables.TABLES)))),
    handlers=(
        (requests.Join, lambda session, request: invitations.join(session, request.code)),
        (requests.Watch, lambda session, request: invitations.watch(session, request.code)),
    ),
)
