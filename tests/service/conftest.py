import pytest

from tests.service.house import house_at


@pytest.fixture
def house(tmp_path):
    with house_at(tmp_path) as running:
        yield running
