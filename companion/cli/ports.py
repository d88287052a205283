"""Finds the port to listen on."""

import errno
import socket
from contextlib import suppress

from companion.cli.problems import Problem

USUAL_PORTS = range(8000, 8100)


def _answered_on_loopback(port: int) -> bool:
    """macOS lets us listen everywhere beside a program on 127.0.0.1, and every system beside one on ::1."""
    for address in ("127.0.0.1", "::1"):
        with suppress(OSError), socket.create_connection((address, port), timeout=0.3):
            return True
    return False


def _bind(host: str, port: int) -> socket.socket:
    # The browser is sent to localhost, where it would find that program.
    if port and host in ("", "0.0.0.0", "::", "localhost") and _answered_on_loopback(port):
        raise OSError(errno.EADDRINUSE, "in use")
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def listen(host: str, wanted: int | None) -> socket.socket:
    """On the port that is wanted, or with none on the first of the usual ones that is free."""
    # Windows sets ranges of ports aside, and refuses those as forbidden.
    busy = (errno.EADDRINUSE, errno.EACCES) if wanted is None else (errno.EADDRINUSE,)
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            return _bind(host, port)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) not in busy:
                reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise Problem(f"cannot listen on {host} port {port}: {reason}") from None
    if wanted is None:
        raise Problem(f"no port from {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} is free; choose another with --port")
    raise Problem(f"port {wanted} is already in use; choose another with --port")
