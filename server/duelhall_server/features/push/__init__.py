"""Web Push: a player's calls reach their browsers while they look at no page."""

from duelhall_server.features.push import calling, messages
from duelhall_server.ui.feature import Feature
from duelhall_shared.requests import Subscribe, Visibility

# Erasing needs no hook: a subscription goes with its device.
FEATURE = Feature(
    handlers=((Subscribe, messages.take_subscribe), (Visibility, messages.take_visibility)),
    routes=("duelhall_server.features.push.routes",),
    services=(calling.Caller,),
    due=((1, calling.call_players),),
    on_stop=(calling.finish_calling,),
)
