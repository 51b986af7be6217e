"""The server put together: the core, and each feature in the order in which it adds to pages and menus."""

from pathlib import Path

from duelhall_server.features import (
    accounts,
    admin,
    advisor,
    analysis,
    challenges,
    collection,
    inviting,
    learning,
    people,
    play,
    push,
    quick_match,
    ratings,
    tournaments,
    watching,
)
from duelhall_server.hall.reach import Reach
from duelhall_server.net.node import Node
from duelhall_server.net.server import Server
from duelhall_server.settings import Settings
from duelhall_server.ui.core import CORE
from duelhall_server.ui.feature import Features

FEATURES = Features(
    learning.FEATURE,
    CORE,
    play.FEATURE,
    quick_match.FEATURE,
    watching.FEATURE,
    tournaments.FEATURE,
    challenges.FEATURE,
    people.FEATURE,
    accounts.FEATURE,
    ratings.FEATURE,
    analysis.FEATURE,
    collection.FEATURE,
    advisor.FEATURE,
    inviting.FEATURE,
    push.FEATURE,
    admin.FEATURE,
)


def build_server(settings: Settings, cards: dict[str, str], page_folder: Path, reach: Reach) -> Server:
    """`cards` holds the host's own card lists, by game."""
    return Server(Node(settings, FEATURES, cards, reach), page_folder)
