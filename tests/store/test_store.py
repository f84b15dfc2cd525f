import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import SqlStore
from cinquillo.store.backup import back_up, restore
from cinquillo.store.database import migrate
from cinquillo.store.schema import REVISION, metadata
from tests.service.house import house_at


@pytest.fixture
def store(location):
    with closing(SqlStore(location)) as opened:
        yield opened


def sql(path, statement):
    with closing(sqlite3.connect(path / "cinquillo.db")) as database, database:
        database.execute(statement)


def test_the_migrations_build_what_a_new_database_has(store):
    with store.database.transaction() as connection:
        assert MigrationContext.configure(connection).get_current_revision() == str(REVISION)
        metadata.drop_all(connection)
        connection.exec_driver_sql("DELETE FROM alembic_version")
        migrate(connection)
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == str(REVISION)


def garbage(folder):
    (folder / "cinquillo.db").write_bytes(b"my shopping list\n" * 500)


def torn(folder):
    SqlStore(folder).close()
    with (folder / "cinquillo.db").open("r+b") as file:
        file.seek(4096 * 4)
        file.write(b"\xff" * 8192)


def foreign(folder):
    sql(folder, "CREATE TABLE recipes (name)")


def newer(folder):
    SqlStore(folder).close()
    sql(folder, "UPDATE alembic_version SET version_num = '99'")


@pytest.mark.parametrize(
    ("prepare", "code"),
    [(garbage, "damaged"), (torn, "damaged"), (foreign, "damaged"), (newer, "newer")],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, prepare, code):
    prepare(tmp_path)
    before = (tmp_path / "cinquillo.db").read_bytes()
    with pytest.raises(StoreError, match=f"database_{code}"):
        SqlStore(tmp_path)
    assert (tmp_path / "cinquillo.db").read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="unwritable"):
        SqlStore(tmp_path / "file" / "data")


def test_a_folder_with_an_awkward_name_works(tmp_path):
    with house_at(tmp_path / "mis cosas ñ 100% #1?") as house:
        house.open("Ana")
        house.restart()
        assert house.state("Ana").you.hand


def test_a_backup_never_migrates_its_source(tmp_path, monkeypatch):
    SqlStore(tmp_path).close()
    before = (tmp_path / "cinquillo.db").read_bytes()
    monkeypatch.setattr("cinquillo.store.database.REVISION", REVISION + 1)
    with pytest.raises(StoreError, match="database_older"):
        back_up(tmp_path, tmp_path / "backup.db")
    assert (tmp_path / "cinquillo.db").read_bytes() == before


def test_there_is_nothing_to_back_up_before_a_first_launch(location, tmp_path):
    with pytest.raises(Refusal, match="no_database"):
        back_up(location, tmp_path / "backup.db")


def test_restoring_from_something_else_blames_that_file(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, though long enough to be looked at. " * 20)
    with pytest.raises(Refusal, match="not_a_backup"):
        restore(tmp_path / "notes.txt", tmp_path / "data")
