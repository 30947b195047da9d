"""The save's storage keeps TinyDB's contract."""

import json

import pytest
from tinydb import Query, TinyDB
from tinydb.operations import increment
from tinydb.storages import MemoryStorage

from tui.store.storage import Database, SaveStorage


def test_ordinary_queries_work_on_the_apps_own_database(game):
    game("add Koli 64", "add Rake 79")
    for login in (game, game.reopened()):
        entries = login.session.save.database().table("entries")
        assert [entry["name"] for entry in entries.all()] == ["here", "Koli", "Rake"]
        assert [entry.doc_id for entry in entries.search(Query().skill > 70)] == [3]
        assert entries.get(doc_id=2)["skill"] == 64
    game("set Koli skill=90")
    entries = game.session.save.database().table("entries")
    assert {entry.doc_id for entry in entries.search(Query().skill > 70)} == {2, 3}
    assert game.reopened().campaign == game.campaign


def operations(database):
    table = database.table("pets")
    yield table.insert_multiple({"name": name, "age": age} for age, name in enumerate("a:bc"))
    yield table.update(increment("age"), Query().age > 1)
    yield table.update({"tags": ["old"]}, doc_ids=[1, 9])
    yield table.upsert({"name": "d", "age": 7}, Query().name == "d")
    yield table.remove(Query().name == "b")
    yield [(pet.doc_id, pet) for pet in table.all()], len(table), table.contains(doc_id=3)
    yield database.insert({"stock": True}), database.tables()
    database.drop_table("_default")
    database.table("none").truncate()
    yield database.tables()


@pytest.mark.parametrize("ours", [Database, lambda: TinyDB(b"", storage=SaveStorage)])
def test_every_operation_does_what_it_does_in_stock_tinydb(ours):
    stock, database = TinyDB(storage=MemoryStorage), ours()
    assert list(operations(database)) == list(operations(stock))
    data = b"".join(database.flush() if isinstance(database, Database) else database.storage.pieces)
    assert json.loads(data) == stock.storage.read()
