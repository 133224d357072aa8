"""Each release leaves a database in `released/`, and the export that it gave. Later ones must open both, whole."""

import gzip
import json
from pathlib import Path

import pytest

from tests.chat import Chat

RELEASED = sorted(Path(__file__).with_name("released").glob("*.json"))


@pytest.fixture(params=RELEASED, ids=lambda path: path.stem)
def export(request):
    return request.param


@pytest.fixture
def database_url(export, tmp_path):
    path = tmp_path / "released.db"
    path.write_bytes(gzip.decompress(export.with_suffix(".sqlite.gz").read_bytes()))
    return f"sqlite:///{path}"


@pytest.fixture
def user(assistant):
    chat = Chat(assistant, sender="test:released")
    chat.wait(minutes=15)
    return chat


def kept(old, new):
    """`new` as far as `old` goes: a later release may add keys, and a later export has more messages."""
    if isinstance(old, dict):
        return {key: kept(value, new[key]) for key, value in old.items()}
    return [kept(*pair) for pair in zip(old, new, strict=False)] if isinstance(old, list) else new


async def test_its_database_holds_all_that_it_held(user, export):
    old = json.loads(export.read_bytes())
    new = await user.export()
    if old.pop("version") == 1:  # it had categories among its terms, and a taught word's category as its value
        own = [term["phrase"] for term in old["terms"] if term["kind"] == "category"]
        assert [category["name"] for category in new["categories"]] == own
        old["terms"] = [term for term in old["terms"] if term["kind"] != "category"]
        new["terms"] = [term | {"value": term["category"] or term["value"]} for term in new["terms"]]
    assert kept(old, new) == old


async def test_its_conversation_goes_on(user):
    assert "75 EGP · gas bill" in await user.say("75")
    await user.say("undo")
    assert "tea" in await user.say("undo")
    assert "Blue Door" in await user.say("/search door")


async def test_its_export_is_restored(chat, export):
    await chat.upload("daftar.json", export.read_bytes())
    old = json.loads(export.read_bytes())
    assert await chat.balances() == {account["name"]: account["balance"] for account in old["accounts"]}
