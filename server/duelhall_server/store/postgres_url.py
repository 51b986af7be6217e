"""Reading a PostgreSQL URL as psql and hosting providers write it.

asyncpg sends any option that it does not know to the server as a setting, and has one time limit for all
hosts. So the options of other clients are taken out here, and each host gets a URL of its own.
"""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlencode

from duelhall_shared.errors import DuelError
from duelhall_shared.text import quoted

CONNECT_SECONDS = 3
_SHAPE = "the database's URL should look like postgresql://user:password@host:5432/name"
_URL = re.compile(r"[^:]+://(?:(?P<login>[^/]*)@)?(?P<hosts>[^/?@]*)(?P<path>/[^?@]*)?(?:\?(?P<query>.*))?")
_HOST = re.compile(r"(?:\[[^\]]+\]|[^:\[\]]*)(?::(\d{0,5}))?", re.ASCII)
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "load_balance_hosts": ("disable", "random"),
    "target_session_attrs": ("any", "read-write", "primary"),
}
_NUMBERS = ("connect_timeout", "keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count")
# They tune the sockets or pools of other clients. Duel finds dead connections and poolers by itself.
_IGNORED = (
    *_NUMBERS,
    "channel_binding",
    "connection_limit",
    "fallback_application_name",
    "gssencmode",
    "load_balance_hosts",
    "pgbouncer",
    "pool_timeout",
    "prepared_statement_cache_size",
    "sslcompression",
    "sslsni",
    "statement_cache_size",
    "supa",
    "tcp_user_timeout",
    "uselibpqcompat",
)


@dataclass(frozen=True)
class PostgresUrl:
    name: str  # without the password and the options
    hosts: tuple[str, ...]  # a URL for asyncpg each
    connect_seconds: float
    schema: str | None
    system_certificates: bool
    warnings: tuple[str, ...]


def read_postgres_url(url: str) -> PostgresUrl:
    parts = _URL.fullmatch(url.strip())
    if parts is None:
        raise DuelError(f"{_SHAPE}, with any / in the password written as %2F")
    options, path = _read_options(parts["query"] or ""), parts["path"] or ""
    hosts = _read_hosts(parts["hosts"], options)
    if len(hosts) > 1 and options.get("target_session_attrs", "any") == "any":
        options["target_session_attrs"] = "read-write"  # a standby is of no use
    warnings: tuple[str, ...] = ()
    if options.get("channel_binding") == "require":
        warnings = ("channel_binding=require is not enforced: use sslmode=verify-full to check the server",)
    seconds = max(0, int(options.get("connect_timeout", 0))) or CONNECT_SECONDS
    schema = options.pop("schema", None)
    system_certificates = options.get("sslrootcert") == "system"
    if system_certificates:
        del options["sslrootcert"]
    query = urlencode({key: value for key, value in options.items() if key not in _IGNORED})

    user, colon, password = (parts["login"] or "").partition(":")
    login = f"{quote(user, safe='%')}{colon}{quote(password, safe='%')}@" if parts["login"] else ""
    shown = f"{user}{':***' if colon else ''}@" if login else ""
    return PostgresUrl(
        name=f"postgresql://{shown}{','.join(hosts)}{path}",
        hosts=tuple(f"postgresql://{login}{host}{path}?{query}" for host in hosts),
        connect_seconds=seconds,
        schema=schema,
        system_certificates=system_certificates,
        warnings=warnings,
    )


def _read_options(query: str) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in filter(None, query.split("&")):
        key, equals, value = pair.partition("=")
        if not (key and equals):
            raise DuelError(f"the database's option {quoted(key)} should look like name=value")
        if value:
            options[unquote(key)] = unquote(value.replace("+", " "))
    if ssl := options.pop("ssl", None):  # as JDBC and Node write it
        modes = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
        options.setdefault("sslmode", modes.get(ssl, ssl))
    if options.get("sslmode") == "no-verify":
        options["sslmode"] = "require"
    for key, value in options.items():
        if key in _CHOICES and value not in _CHOICES[key]:
            allowed = ", ".join(_CHOICES[key])
            raise DuelError(f"the database's option {key} should be one of {allowed}, not {quoted(value)}")
        if key in _NUMBERS and not re.fullmatch(r"-?[0-9]{1,9}", value):
            raise DuelError(f"the database's option {key} should be a whole number, not {quoted(value)}")
    return options


def _read_hosts(listed: str, options: dict[str, str]) -> list[str]:
    """From before the path, or else from the options `host` and `port`, which are taken out."""
    named, ports = options.pop("host", ""), options.pop("port", "").split(",")
    hosts = listed.split(",") if listed else [_escaped(host) for host in named.split(",")]
    if len(ports) not in (1, len(hosts)):
        raise DuelError("the database's option port should give one port, or one for each host")
    if hosts == [""] and ports[0].isdecimal():  # the default socket
        options["port"] = ports[0]
        return hosts
    found = []
    for host, port in zip(hosts, ports * len(hosts), strict=False):
        host = f"{host}:{port}" if port and ":" not in host.rpartition("]")[2] else host
        parts = _HOST.fullmatch(host)
        if parts is None or not 0 < int(parts[1] or 1) < 65536:
            raise DuelError(f"{_SHAPE}: its host or port is not valid")  # not shown: it may be a password
        found.append(host)
    return found


def _escaped(host: str) -> str:
    """A socket's folder or an IPv6 address, as it stands before a URL's path."""
    if host.startswith("/"):
        return quote(host, safe="")
    return f"[{host}]" if host.count(":") > 1 and not host.startswith("[") else host
