"""The link and QR code that bring a player to a game."""

from functools import lru_cache
from itertools import groupby
from typing import Any

import qrcode

from companion.network import stays_on_machine
from companion.web.arrivals import first_phone
from companion.web.guards import table_for
from companion.web.site import site


def invite(code: str, via: str) -> dict[str, Any]:
    urls = site().urls()
    url = via if via in urls else urls[0]
    link = f"{url}/g/{code}"
    return {
        "link": link,
        "site": url,
        "others": [other for other in urls if other != url],
        "qr": _qr_path(link),
        "no_network": stays_on_machine(url),
        # Asking starts the clock, so only the lobby's table screen does.
        "first_phone": lambda: first_phone(table_for(code)),
    }


@lru_cache(maxsize=32)
def _qr_path(text: str) -> tuple[int, str]:
    """The code's width, and its dark modules as strokes: a fifth of the size of the library's own SVG."""
    code = qrcode.QRCode(border=4, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(text)
    rows = code.get_matrix()
    runs = [
        f"M0 {y}.5" + "".join(f"h{len(list(run))}" if dark else f"m{len(list(run))} 0" for dark, run in groupby(row))
        for y, row in enumerate(rows)
    ]
    return len(rows), "".join(runs)
