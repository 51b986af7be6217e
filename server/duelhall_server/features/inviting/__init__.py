"""Letting friends in to the embedded server, near or far, and bringing a guest back."""

from duelhall_server.features.inviting import hosting, return_links
from duelhall_server.features.inviting.adapters import lan_addresses
from duelhall_server.features.inviting.sharing import Sharing
from duelhall_server.ui.feature import Feature

__all__ = ["FEATURE", "Sharing", "lan_addresses"]

FEATURE = Feature(
    pages=(hosting.other_addresses, hosting.host_from_browser),
    commands=(hosting.share, hosting.network, hosting.far_away, hosting.bring_back),
    entries=(("table", hosting.at_table), ("invitation", hosting.ways_to_open)),
    invitations=(return_links.as_invitation,),
    hellos=(return_links.by_return_link,),
    services=(Sharing, return_links.ReturnLinks),
    on_start=(lambda hall: hall.service(Sharing).start(),),
    on_stop=(lambda hall: hall.service(Sharing).close(),),
)
