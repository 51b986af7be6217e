"""Challenges: asking one player for a game, now or whenever they next come."""

from duelhall_server.features.challenges import commands, form, lifecycle, lists, store
from duelhall_server.features.challenges.commands import again_action
from duelhall_server.features.challenges.lifecycle import end_between
from duelhall_server.features.challenges.lists import CHALLENGERS, open_challenges
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.commands import TableControl
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.needs import AFTER_A_DUO
from duelhall_shared.scene import Control

__all__ = ["CHALLENGERS", "FEATURE", "again_action", "end_between", "open_challenges"]

FEATURE = Feature(
    pages=(form.challenge_form, lists.all_challenges),
    commands=(
        commands.challenge_typed,
        commands.accept,
        commands.decline,
        commands.withdraw,
        lists.list_challenges,
    ),
    controls=(TableControl(Control("/challenge", "Challenge for later"), AFTER_A_DUO),),
    home_lists=(lists.sent_at_home,),
    calls=(lists.calls_of,),
    promised_seats=(store.promised_seats,),
    due=((1, lifecycle.attend_to_due),),
    banned=(lambda connection, player, _: lifecycle.alert_others(connection, player),),
    erased=(
        lifecycle.alert_others,
        rows_of(store.challenges.c.challenger, store.challenges.c.challenged),
    ),
)
