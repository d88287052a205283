"""Finds, installs and starts Debian's WebKit and Firefox."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.browser.chromium import NAME
from tests.browser.devices import PHONE

PACKAGES = ["firefox-esr", "webkit2gtk-driver", "xvfb", "xauth", "dbus-x11"]
# Debian has no geckodriver, so it comes from conda-forge.
GECKO = Path(sys.prefix) / "gecko"
REMEDY = "As root on Debian, with micromamba on the PATH, `tests/run engines --install` installs everything."


class Missing(Exception):
    pass


def _found(program):
    elsewhere = [GECKO / "bin" / program, *Path("/usr/lib").glob(f"*/webkit2gtk-4.1/{program}")]
    return next(filter(None, map(shutil.which, [program, f"{program}-esr", *map(str, elsewhere)])), None)


def find(program):
    if not (path := _found(program)):
        raise Missing(f"{program} is missing. {REMEDY}")
    return path


def install():
    commands = []
    if not all(map(_found, ("firefox", "MiniBrowser", "WebKitWebDriver", "xvfb-run"))):
        apt = find("apt-get")
        commands += [[apt, "update", "-qq"], [apt, "install", "-qq", "--yes", "--no-install-recommends", *PACKAGES]]
    if not _found("geckodriver"):
        commands.append([find("micromamba"), "create", "-q", "-y", "-p", GECKO, "-c", "conda-forge", "geckodriver"])
    for command in commands:
        if subprocess.call(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}):
            raise Missing(f"{' '.join(map(str, command))} failed")


def webkit(port):
    """Its window goes no narrower than 447 px. The app is its proxy, which is how it reaches a made-up name."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find("MiniBrowser")
    options.add_argument("--automation")
    options.set_capability("proxy", Proxy({"proxyType": "manual", "httpProxy": f"127.0.0.1:{port}"}).to_capabilities())
    driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(find("WebKitWebDriver")))
    driver.set_window_size(447, 720)
    return driver


def firefox(_port):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = find("firefox"), True
    options.add_argument("-headless")
    # Every name leads to loopback, so that the browser's own services reach nothing.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.dns.localDomains", NAME)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("dom.security.https_first", False)
    driver = webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=PHONE["viewport"])
    return driver


ENGINES = {"webkit": webkit, "firefox": firefox}
