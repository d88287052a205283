"""Runs the server until Ctrl-C."""

import argparse
import errno
import io
import ipaddress
import logging
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from types import FrameType

import qrcode
from filelock import FileLock, Timeout
from waitress.server import create_server

from companion.cli.problems import Problem
from companion.hosting.hall import Hall
from companion.hosting.steward import Steward
from companion.network import base_url, machine_interfaces
from companion.store import Store, StoreError
from companion.web import Site, create_app
from companion.web.site import THREADS

DATABASE = "games.sqlite3"


def _claim(folder: Path) -> FileLock:
    lock = FileLock(folder / "server.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Problem(f"another agot-companion is already using {folder}; stop it, or use --data-dir") from None
    except OSError as error:
        raise Problem(f"cannot write to {folder} ({error.strerror}); choose another with --data-dir") from None
    return lock


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Problem(f"port {port} is already in use; choose another with --port") from None
        raise Problem(f"cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}") from None


def _site(arguments: argparse.Namespace, listener: socket.socket) -> Site:
    bound, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(bound).is_unspecified
    site = Site(port, arguments.address or ("" if everywhere else arguments.host), arguments.allow_host)
    if not ipaddress.ip_address(bound).is_loopback:
        site.interfaces = machine_interfaces
    for address in filter(None, [site.address, *site.allowed_hosts]):
        try:
            base_url(address, port)
        except ValueError:
            raise Problem(f"{address!r} is not a host name or address") from None
    return site


def _greet(site: Site, folder: Path) -> None:
    url, *others = site.urls()
    code, picture = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(picture, invert=True)
    # Some Windows consoles cannot show the block characters.
    with suppress(UnicodeError):
        print(picture.getvalue())
    print(f"agot-companion is at {url}")
    if others:
        print(f"If phones cannot reach it, try --address with one of: {', '.join(others)}")
    if not site.address and not site.addresses():
        print("No network was found. Join the table's Wi-Fi, or give this machine's address with --address.")
    with suppress(UnicodeError):
        print(f"Games are kept in {folder}")
    print("Press Ctrl-C to stop.", flush=True)


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.data_dir.expanduser()
    listener = _listen(arguments.host, arguments.port)
    site, lock = _site(arguments, listener), _claim(folder)
    try:
        hall = Hall(Store(folder / DATABASE))
    except StoreError as error:
        raise Problem(str(error)) from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(hall, site),
        sockets=[listener],
        threads=THREADS,
        connection_limit=300,
        channel_request_lookahead=1,
        log_socket_errors=False,
    )
    steward = Steward(hall, arguments.pace)

    def stop(_signal: int, _frame: FrameType | None) -> None:
        # Streams must be woken first, or waitress waits for each of them.
        steward.stopping.set()
        hall.close()
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, stop)
        steward.start()
        _greet(site, folder)
        if not arguments.no_browser:
            local = base_url("localhost" if arguments.host in ("0.0.0.0", "::") else arguments.host, site.port)
            threading.Thread(target=webbrowser.open, args=[local], daemon=True).start()
        server.run()
    steward.join(1)
    hall.store.close()
    lock.release()
    return 0
