"""From a PostgreSQL URL, as providers write it for any client, to libpq's options."""

import re
import ssl
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote

from psycopg import ProgrammingError, pq
from psycopg.conninfo import conninfo_to_dict

from duelhall_shared.errors import DuelError

_SHAPE = (
    "the database's URL should look like postgresql://user:password@host:5432/name, "
    "with any / in the password written as %2F"
)
# libpq would end the login at its first @, and would show a part of the password in its errors.
_URL = re.compile(r"[^:]+://(?:(?P<login>[^/]*)@)?(?P<place>[^?@]*)(?:\?(?P<query>.*))?")
_DEFAULTS = {"connect_timeout": "3", "client_encoding": "utf8"}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}
# They tune the pools of other clients.
_IGNORED = {
    "connection_limit",
    "pgbouncer",
    "pool_timeout",
    "prepared_statement_cache_size",
    "statement_cache_size",
    "supa",
    "uselibpqcompat",
}


@dataclass(frozen=True)
class PostgresUrl:
    name: str  # without the password and the options
    options: dict[str, str]  # for libpq
    schema: str | None


def read_postgres_url(url: str) -> PostgresUrl:
    parts = _URL.fullmatch(url.strip())
    if parts is None:
        raise DuelError(_SHAPE)
    user, colon, password = (parts["login"] or "").partition(":")
    try:
        place = conninfo_to_dict(f"postgresql://{parts['place']}")
        query = dict(parse_qsl((parts["query"] or "").strip("&"), strict_parsing=True))
    except ProgrammingError:
        raise DuelError(_SHAPE) from None
    except ValueError:
        raise DuelError("each option in the database's URL should look like name=value") from None
    if not re.fullmatch(r"[0-9,]*", str(place.get("port", ""))):
        raise DuelError(_SHAPE)
    given = {"user": unquote(user), "password": unquote(password), **place, **query}
    options = _DEFAULTS | {key: str(value) for key, value in given.items() if value and key not in _IGNORED}
    schema = options.pop("schema", None)
    if "," in options.get("host", "") and options.get("target_session_attrs", "any") == "any":
        options["target_session_attrs"] = "read-write"  # a standby is of no use
    _translate_tls(options)
    _pass_on_settings(options)
    login = f"{user}{':***' if colon else ''}@" if parts["login"] else ""
    return PostgresUrl(f"postgresql://{login}{parts['place']}", options, schema)


def _translate_tls(options: dict[str, str]) -> None:
    if mode := options.get("sslmode", options.pop("ssl", None)):  # JDBC and Node have words of their own
        options["sslmode"] = _SSL_MODES.get(mode, mode)
    if options.get("sslrootcert") == "system":
        # The OpenSSL in psycopg's wheel looks for them where the machine that built it had them.
        options.update(sslmode="verify-full", sslrootcert=ssl.get_default_verify_paths().cafile or "system")


def _pass_on_settings(options: dict[str, str]) -> None:
    """An option that libpq does not know goes to the server."""
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    for key in sorted(options.keys() - known):
        setting = re.sub(r"([\s\\])", r"\\\1", f"{key}={options.pop(key)}")
        options["options"] = f"{options.get('options', '')} -c {setting}".lstrip()
