import gc
import shutil

import pytest
from hypothesis import settings

from cinquillo.table.presence import Timing
from drivers.postgres import programs, running_postgres
from drivers.site import built_site, served_app
from tests.servers import need, threaded_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Otherwise every full collection would go through all the libraries and tests again.


@pytest.fixture
def server(tmp_path):
    """Its timers are short, except those that would make a slow machine look like an absent player."""
    with threaded_server(tmp_path, timing=Timing(probe=0.5, retry=0.05)) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    need(programs(), "PostgreSQL")
    with running_postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """An empty data folder, and an empty database."""
    return (
        tmp_path / "data" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    )


@pytest.fixture(scope="session")
def site():
    """The folder of the built app."""
    for program in ("node", "npm", "wasm-ld"):
        need(shutil.which(program), program)
    return built_site()


@pytest.fixture
def app_server(site, tmp_path):
    """A server process whose page is the app. It can be stopped and started again."""
    with served_app(tmp_path / "data", site) as running:
        yield running
