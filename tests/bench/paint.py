"""How long an order tap takes to show in a slowed Chromium, beside a tap on the floor's page."""

from contextlib import contextmanager
from itertools import cycle
from statistics import median

from companion.web.site import DEVICE_COOKIE
from tests.bench import servers
from tests.bench.script import token_of
from tests.bench.stock import stock
from tests.browser import chromium
from tests.browser.devices import PHONE

SLOWED, HOUSE = 4, "stark"
TOKENS = '.order-tokens [value^="add:"]:not([data-closed], [aria-pressed])'
# An urgent task posted in a frame's callback runs once that frame is painted. A timer could wait for the next one too.
STOPWATCH = """addEventListener("click", ({ timeStamp }) => {
  const seen = () => [performance.now() - timeStamp, document.querySelector("#prompt")?.innerHTML];
  const painted = () => new Promise((done) => requestAnimationFrame(() =>
    scheduler.postTask(() => done(seen()), { priority: "user-blocking" })));
  const swapped = (selector) => new Promise((done) =>
    document.addEventListener("htmx:after:swap", ({ target }) => target.matches(selector) && done()));
  window.times = Promise.all([swapped("*").then(painted), swapped("#screen, button").then(painted)]);
}, true);"""


def _open(browser, server, language):
    origin = f"http://{chromium.NAME}:{server.port}"
    context = browser.new_context(locale=language, base_url=origin, **PHONE)
    context.add_cookies([{"name": DEVICE_COOKIE, "value": token_of(HOUSE), "url": origin}])
    context.add_init_script(STOPWATCH)
    (page := context.new_page()).goto("/")
    return page


@contextmanager
def _slowed(page):
    """A slowed page keeps a core busy even when it is idle, so only the one being tapped is slowed."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()


def _tap(page, selector):
    """Milliseconds until the frame that shows what it did, and until the one after the host has saved it."""
    box = page.locator(selector).first.bounding_box()
    page.evaluate("window.times = null")
    # Sooner, the page would take it for half of a double tap.
    page.wait_for_timeout(750)
    with _slowed(page):
        page.wait_for_timeout(100)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # Asking any sooner would take the processor from the page.
        page.wait_for_timeout(400)
        (shown, early), (saved, late) = page.wait_for_function("window.times", timeout=8000).json_value()
    if early != late:
        raise RuntimeError(f"the first frame showed another question than the host's answer:\n{early}\n{late}")
    return shown, saved


def paint(folder, script, languages):
    """One house gives every area an order in each turn of the game."""
    plans = [at for at, move in enumerate(script.moves) if move.who == HOUSE and "place-orders" in move.prompt]
    codes = stock(folder, script, [(at, 0) for at in plans])
    with (
        servers.product(folder, "--allow-host", chromium.NAME) as server,
        servers.floor(folder) as bare,
        chromium.running(folder / "chromium.lock") as browser,
    ):
        phones, floor = [_open(browser, server, each) for each in languages], _open(browser, bare, "en")
        ours, theirs = [], []
        for code, phone in zip(codes, cycle(phones)):
            phone.goto(f"/g/{code}/play")
            while phone.locator(TOKENS).count():
                ours.append(_tap(phone, TOKENS))
                theirs.append(_tap(floor, "button"))
            phone.goto("/")
    shown, saved = map(median, zip(*ours, strict=True))
    least = median(first for first, _ in theirs)
    detail = f"{shown:.0f} ms over {least:.0f} ms, {len(ours)} taps; confirmed after {saved:.0f} ms"
    return {"paint_ratio": (shown / least, detail)}
