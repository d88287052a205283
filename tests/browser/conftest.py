import pytest

from tests.browser import chromium
from tests.browser.host import Host
from tests.browser.room import Room


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    # Parallel workers' folders share this parent.
    with chromium.running(tmp_path_factory.getbasetemp().parent / "chromium.lock") as running:
        yield running


@pytest.fixture
def room(browser, tmp_path):
    host = Host(tmp_path)
    host.start()
    room = Room(browser, host)
    yield room
    try:
        faults = room.close()
    finally:
        host.stop()
    assert not faults
