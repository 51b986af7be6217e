"""The host's page and what `duel admin` does: class lists, keeping order, progress and backups."""

from duelhall_server.features.admin import actions, cards, downloads, roster, store, tables
from duelhall_server.features.admin.cards import Card
from duelhall_server.features.admin.host import Host, is_host
from duelhall_server.features.admin.progress import progress_csv
from duelhall_server.features.admin.ui import classes, command, front, games, people
from duelhall_server.features.admin.ui.parts import Drafts
from duelhall_server.features.admin.ui.people import read_reports
from duelhall_server.table.commands import Chat, Prank, UsePower
from duelhall_server.ui.feature import Feature

__all__ = [
    "FEATURE",
    "Card",
    "Host",
    "actions",
    "cards",
    "progress_csv",
    "read_reports",
    "roster",
    "store",
]

FEATURE = Feature(
    pages=(
        front.front_page,
        front.log_page,
        front.backup_page,
        classes.add_a_class,
        classes.newcomers,
        classes.cards_page,
        classes.progress_page,
        people.who_is_here,
        people.members,
        people.all_players,
        people.one_player,
        people.reports,
        people.reports_on,
        people.bans,
        people.hosts,
        games.all_tables,
        games.all_tournaments,
        command.confirm,
    ),
    commands=(command.admin_command,),
    own_doors=(front.door_at_home,),
    me_parts=(front.door_on_own_page,),
    is_host=(is_host,),
    handlers=tuple((kind, tables.with_latest_switches) for kind in (Chat, Prank, UsePower)),
    routes=(f"{__name__}.routes",),
    services=(Drafts,),
    due=(
        (0.25, tables.show_watching_hosts),
        (60, downloads.forget_expired),
        (60, lambda hall: hall.service(Drafts).forget_old()),
    ),
    on_start=(cards.store_address,),
    erased=(store.forget_player,),
)
