"""The server's pages and commands, by name."""

from duelhall_server.app import FEATURES

ROUTES = {route.path: route for route in FEATURES.all.pages}
COMMANDS = FEATURES.commands.by_name
