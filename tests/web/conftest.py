import pytest

from tests.web.lan import Lan


@pytest.fixture
def lan():
    lan = Lan()
    yield lan
    lan.tables.store.close()
