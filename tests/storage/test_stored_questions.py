"""A question or a repair that an earlier release stored, in a dialogue or under a button, means the same now."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from ai.dialogue import Dialogue
from ai.intents.entries import DeleteEntry, EntryRef
from ai.intents.questions import Query, Selection
from commands.turn.reply import Button
from storage.database import Database

DAY = {"start": "2026-03-02", "end": "2026-03-02"}


async def test_stored_questions_and_repairs_mean_the_same_after_migration(tmp_path):
    path = tmp_path / "released.db"
    path.write_bytes(gzip.decompress(Path(__file__).with_name("released").joinpath("0.2.0.sqlite.gz").read_bytes()))
    dialogue = {
        "query": {"intent": "query", "measure": "average", "category": "food", "account": "bank", "period": DAY},
        "last": {"intent": "delete_entry", "target": {"words": "tea", "date": DAY["start"]}},
    }
    buttons = [{"label": "More", "intent": {"intent": "query", "measure": "list", "kind": "all", "offset": 10}}]
    with closing(sqlite3.connect(path)) as stored, stored:
        stored.execute("UPDATE threads SET dialogue = ?", [json.dumps(dialogue)])
        stored.execute("UPDATE turns SET buttons = ?", [json.dumps(buttons)])

    async with Database.open(f"sqlite:///{path}"):
        pass

    with closing(sqlite3.connect(path)) as stored:
        now = Dialogue.model_validate_json(stored.execute("SELECT dialogue FROM threads").fetchone()[0])
        (button,) = json.loads(stored.execute("SELECT buttons FROM turns").fetchone()[0])
    where = Selection(period=DAY, kinds=["expense"], categories=["food"], accounts=["bank"])
    assert now.query == Query(where=where, measure="mean", per="day")
    assert now.last == DeleteEntry(target=EntryRef(words="tea", period=DAY))
    assert Button.model_validate(button).intent == Query(measure="list")
