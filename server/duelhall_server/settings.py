"""A server's settings. Each is a flag of `duel serve` and an environment variable."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from duelhall_shared.errors import DuelError

Positive = Annotated[int, Field(gt=0)]
Seconds = Annotated[float, Field(gt=0)]
_OTHER_VARIABLES = {"DUEL_HOME", "DUEL_SERVER", "DUEL_ASCII", "DUEL_DEFAULT_DB"}
# Kubernetes and Docker's links set these for any service whose name starts with "duel".
_SERVICE_LINK = re.compile(r"DUEL_(\w+_)?(SERVICE_(HOST|PORT\w*)|PORT(_\d+_(TCP|UDP|SCTP)\w*)?)")


def listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def check_public_url(url: str) -> str:
    url = url.strip().rstrip("/")
    url = url if "://" in url or not url else f"https://{url}"
    parts = urlsplit(url)
    if url and (
        parts.scheme not in ("http", "https") or not parts.hostname or " " in url or not url.isprintable()
    ):
        raise ValueError("it should look like https://duel.example.org")
    return url


def _check_networks(text: str) -> str:
    for network in listed(text):
        ip_network(network, strict=False)
    return text


def _check_ssh_address(address: str) -> str:
    address = address.strip().removeprefix("ssh://").rstrip("/")
    is_well_formed = re.fullmatch(r"(([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?)?", address)
    if not is_well_formed or urlsplit(f"//{address}").port == 0:
        raise ValueError("it should look like duel.example.org:2222")
    return address


def _check_stand_in(origin: str) -> str:
    if not re.fullmatch(r"(http://(127\.0\.0\.1|\[::1\]):\d{1,5})?", origin := origin.strip().rstrip("/")):
        raise ValueError("it should be on loopback, like http://127.0.0.1:9000")
    return origin


Host = Annotated[str, AfterValidator(lambda host: host.strip("[]"))]
Hosts = Annotated[str, AfterValidator(_check_networks)]
SshAddress = Annotated[str, AfterValidator(_check_ssh_address)]
StandIn = Annotated[str, AfterValidator(_check_stand_in)]
PublicUrl = Annotated[str, AfterValidator(check_public_url)]


class Settings(BaseModel):
    host: Host = Field("127.0.0.1", description="The address to listen on; :: is every one, IPv4 too.")
    port: int = Field(8000, ge=0, le=65535, description="The port to listen on; 0 takes a free one.")
    db: str = Field("", description="A SQLite file, or postgresql://… Default: server.db in DUEL_HOME.")
    bus: str = Field("", description="valkey://… or redis://… for several nodes.")
    workers: Positive = Field(min(os.cpu_count() or 1, 4), description="Processes that bots think in.")
    public_url: PublicUrl = Field("", description="The address that invitations give.")
    cards: Path | None = Field(None, description="A card list in place of the built-in one.")
    password: str = Field("", description="Asked of everyone who connects.")
    members_only: bool = Field(False, description="Let only accounts in: see duel admin roster.")
    ssh_port: int | None = Field(None, ge=0, le=65535, description="A port on which to play over ssh too.")
    ssh_host: Host = Field("", description="The address to listen on for ssh, if not that of --host.")
    ssh_address: SshAddress = Field("", description="HOST or HOST:PORT that invitations give for ssh.")
    ssh_players: Positive = Field(100, description="Players over ssh at once.")
    trusted_proxies: Hosts = Field("", description="Addresses or networks whose X-Forwarded-For is believed.")
    exempt_addresses: Hosts = Field("", description="Addresses or networks free of the per-address limits.")
    metrics_from: Hosts = Field("", description="Addresses or networks that may read /metrics too.")
    allowed_origins: str = Field("", description="Other sites whose pages may connect.")
    push_stand_in: StandIn = Field("", description="For tests: the only push service, on loopback.")
    no_rate_limits: bool = Field(False, description="Lift every limit on rates and addresses.")
    frame_bytes: Positive = Field(16 * 1024, description="The largest message.")
    name_length: Positive = Field(24, description="Characters in a nickname.")
    message_length: Positive = Field(500, description="Characters in a chat message.")
    message_rate: Positive = Field(30, description="Messages a second from a player.")
    message_burst: Positive = Field(60, description="Messages in one burst.")
    hello_rate: Positive = Field(30, description="Connections a minute by one player, half of them at once.")
    chat_burst: Positive = Field(5, description="Chat messages in 5 seconds.")
    address_connections: Positive = Field(200, description="Connections from one address.")
    address_rate: Positive = Field(60, description="New players, new tables or wrong codes a minute, each.")
    queue_bytes: Positive = Field(1 << 20, description="Unread output before a reader is dropped.")
    hello_seconds: Seconds = Field(10, description="Time to say hello.")
    ping_seconds: Seconds = Field(20, description="Between heartbeats; three silent ones drop a connection.")
    claim_seconds: Seconds = Field(120, description="Absence after which the opponent may claim the win.")
    first_move_seconds: Seconds = Field(30, description="Wait for a first move before a rated game is off.")
    bot_offer_seconds: Seconds = Field(20, description="Wait for a quick match before a bot is offered.")
    bot_seconds: Seconds = Field(1, description="The most that a bot thinks about a move.")
    expire_hours: Seconds = Field(
        168, description="Hours before an unused table closes, or a silent opponent's game can be claimed."
    )
    keep_days: float = Field(
        0, ge=0, description="Records and tournaments are deleted after this many days. Default: 0, never."
    )


def read_settings(**given: Any) -> Settings:
    """From the environment, and from flags where they are not None."""
    # Not by pydantic-settings, whose import would cost a tenth of the time to the first menu.
    values = {key: value for key in Settings.model_fields if (value := os.environ.get(f"DUEL_{key.upper()}"))}
    for port in ("port", "ssh_port"):
        if values.get(port, "").startswith(("tcp://", "udp://", "sctp://")):
            del values[port]  # the address of a Kubernetes service named duel, or duel-ssh
    try:
        return Settings.model_validate(
            values | {key: value for key, value in given.items() if value is not None}
        )
    except ValidationError as error:
        first = error.errors()[0]
        key, reason = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
        raise DuelError(f"--{key.replace('_', '-')} (DUEL_{key.upper()}): {reason}") from None


def unknown_variables() -> list[str]:
    """So that a misspelt one is not ignored in silence."""
    known = {f"DUEL_{key.upper()}" for key in Settings.model_fields} | _OTHER_VARIABLES
    ours = (name for name in os.environ if name.startswith("DUEL_") and not _SERVICE_LINK.fullmatch(name))
    return sorted(name for name in ours if name not in known)
