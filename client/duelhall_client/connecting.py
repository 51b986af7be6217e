"""Opening the WebSocket, and saying why it could not be opened."""

import errno
import os
import socket
import ssl

from python_socks import ProxyConnectionError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, ProxyError

from duelhall_client.servers import Address

_PROXY_SETTINGS = "https_proxy, http_proxy or socks_proxy"


async def open_socket(address: Address) -> ClientConnection:
    try:
        return await connect(
            address.socket_url,
            additional_headers=address.headers,
            # Or http_proxy would be sent loopback traffic too.
            proxy=None if address.is_local or address.headers else True,
            compression=None,
            open_timeout=10,
            ping_interval=None,  # the session's watchdog pings
            close_timeout=1,
            max_size=8 << 20,
        )
    except ssl.SSLError:  # a refused certificate is a ValueError too
        raise
    except ValueError as error:  # from urllib or the IDNA codec
        raise OSError(f"its address, or the proxy in {_PROXY_SETTINGS}, is malformed") from error


def cause_of(error: BaseException) -> str:
    if isinstance(error, InvalidProxy):  # its own text would repeat the proxy's password
        return f"the proxy in {_PROXY_SETTINGS} cannot be used: {error.msg}"
    if isinstance(error, ProxyError):
        return f"the proxy failed: {cause_of(error.__cause__) if error.__cause__ else error}"
    if isinstance(error, ProxyConnectionError):
        return "the SOCKS proxy cannot be reached"
    # The numbers of TLS errors and of failed look-ups are not the system's, so `os.strerror` misreads them.
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        reason = (getattr(error, "reason", None) or "no reason given").replace("_", " ").lower()
        return f"no secure connection could be made ({reason}). If it has no certificate, use http://"
    if isinstance(error, socket.gaierror):
        return f"its name was not found ({error.strerror})"
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return str(error) if os.name == "nt" else os.strerror(error.errno)
    if isinstance(error, ConnectionResetError):
        return "it closed the connection"
    return str(error) or "no answer in time"
