import pytest
from hypothesis import settings

from cinquillo.tables.room import Timing
from tests.servers import threaded_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    """Its timers are short, except those that would make a slow machine look like an absent player."""
    with threaded_server(tmp_path, timing=Timing(probe=0.5, retry=0.05)) as running:
        yield running
