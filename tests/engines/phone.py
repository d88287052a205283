"""A phone driven by Selenium, with the same vocabulary as those in Chromium. Its finger is a mouse."""

from pathlib import Path

from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import devices

PROBE = Path(devices.__file__).with_name("probe.js").read_text(encoding="utf-8")
WATCH = "probe.errors = []; addEventListener('error', (event) => probe.errors.push(event.message));"
CALL = """const [name, given, done] = arguments;
Promise.resolve().then(() => probe[name](...given))
  .then((value) => done({ value }), (error) => done({ error: `${error}` }));"""


class Phone(devices.Device):
    def __init__(self, driver, origin):
        self.driver, self.origin, self.taps, self.map_taps = driver, origin, 0, 0
        driver.set_script_timeout(devices.PATIENCE / 1000)

    def _inject(self):
        self.driver.execute_script(PROBE + WATCH)
        return self

    def open(self, address):
        self.driver.get(self.origin + address)
        return self._inject()

    def follow(self, selector):
        self._strike(self._aim("aim", selector))
        loaded = "return !window.probe && document.readyState === 'complete'"
        WebDriverWait(self.driver, devices.PATIENCE / 1000).until(lambda driver: driver.execute_script(loaded))
        return self._inject()

    def run(self, function, *arguments):
        outcome = self.driver.execute_async_script(CALL, function, arguments)
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def _strike(self, aim):
        self.spot = aim["x"], aim["y"]
        self.taps += 1
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(round, self.spot)).click()
        actions.perform()

    @property
    def errors(self):
        return self.driver.execute_script("return probe.errors")
