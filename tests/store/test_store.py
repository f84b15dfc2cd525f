import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings

from cinquillo import Rules
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import Store
from cinquillo.store.backup import back_up, restore
from cinquillo.store.database import migrate
from cinquillo.store.schema import REVISION, metadata
from cinquillo.table import play, seating
from tests.games import any_rules

CLASSIC = Rules.preset("classic")


@pytest.fixture
def store(location):
    with closing(Store(location)) as opened:
        yield opened


def keep(store, before, after):
    store.save((before, after))
    return replace(after, unsaved=())


def dealt(store, rules=CLASSIC, device="ana"):
    return keep(
        store, None, play.start_match(seating.new_table(rules, device, "Ana", "fox", shared=False, seed=1))
    )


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


def test_any_game_is_loaded_as_it_was_saved(store):
    @settings(max_examples=25)
    @given(any_rules())
    def check(rules):
        random, table = Random(0), dealt(store, rules)
        for _ in range(3):
            after = play.finish_round(table)
            after = play.next_round(after) if after.is_playing else play.start_match(after)
            for _ in range(12):
                if after.to_move():
                    after = play.play_move(after, random.choice(after.match.round.legal_moves()))
            if (choice := play.last_choice(after)) is not None:
                after = play.take_back(after, choice)
            table = keep(store, table, after)
            assert store.load(table.id) == table

    check()


def test_a_second_writer_cannot_store_the_same_step(store):
    table = dealt(store)
    first = keep(store, table, play.play_move(table, "5o"))
    with pytest.raises(StoreError, match="conflict"):
        store.save((table, play.finish_round(table)))
    assert store.load(table.id) == first


def test_only_my_unfinished_matches_are_offered(store):
    mine, finished = dealt(store), dealt(store, Rules.preset("single"))
    dealt(store, device="someone else")
    keep(store, finished, play.finish_round(finished))
    assert [table.id for table, _ in store.resumable("ana", 5)] == [mine.id]


@pytest.mark.parametrize(
    "damage",
    ["UPDATE steps SET text = '{' WHERE table_id = '%s'", "UPDATE tables SET seating = '[]' WHERE id = '%s'"],
)
def test_one_damaged_match_leaves_the_others(store, damage):
    bad, good = dealt(store), dealt(store)
    with store.database.transaction() as connection:
        connection.exec_driver_sql(damage % bad.id)
    with pytest.raises(StoreError, match="match_damaged"):
        store.load(bad.id)
    assert store.load(good.id) == good
    assert good.id in [table.id for table, _ in store.resumable("ana", 5)]


def garbage(folder):
    (folder / "cinquillo.db").write_bytes(b"my shopping list\n" * 500)


def torn(folder):
    Store(folder).close()
    with (folder / "cinquillo.db").open("r+b") as file:
        file.seek(4096 * 4)
        file.write(b"\xff" * 8192)


def foreign(folder):
    sql(folder, "CREATE TABLE recipes (name)")


def newer(folder):
    Store(folder).close()
    sql(folder, "UPDATE alembic_version SET version_num = '99'")


@pytest.mark.parametrize(
    ("prepare", "code"),
    [(garbage, "damaged"), (torn, "damaged"), (foreign, "damaged"), (newer, "newer")],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, prepare, code):
    prepare(tmp_path)
    before = (tmp_path / "cinquillo.db").read_bytes()
    with pytest.raises(StoreError, match=f"database_{code}"):
        Store(tmp_path)
    assert (tmp_path / "cinquillo.db").read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="unwritable"):
        Store(tmp_path / "file" / "data")


def test_a_folder_with_an_awkward_name_works(tmp_path):
    with closing(Store(tmp_path / "mis cosas ñ 100% #1?")) as store:
        table = dealt(store)
        assert store.load(table.id) == table


def test_a_backup_never_migrates_its_source(tmp_path, monkeypatch):
    Store(tmp_path).close()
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
