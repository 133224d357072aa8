"""Model-written, model-labelled conversations, each played by a new user and judged by the books and the replies."""

import json
import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from locales.folding import fold
from tests.chat import WEDNESDAY, Chat

BATCHES = sorted(Path(__file__).with_name("batches").glob("*.jsonl"))
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


@pytest.mark.slow
@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
async def test_each_conversation_ends_as_its_writer_expected(assistant, batch):
    failures = {}
    for case in map(json.loads, batch.read_text("utf-8").splitlines()):
        try:
            await play(assistant, case)
        except AssertionError as failure:
            failures[case["id"]] = str(failure)
    assert not failures, "\n".join(f"case {name}: {why}" for name, why in failures.items())


async def play(assistant, case):
    chat = Chat(assistant, at=datetime.fromisoformat(case["at"]) if "at" in case else WEDNESDAY)
    settings = [f"/{name} {case[name]}" for name in ("currency", "timezone") if name in case]
    for setting in settings:
        await chat.say(setting)

    for turn in case["turns"]:
        turn = {"say": turn} if isinstance(turn, str) else turn
        chat.wait(minutes=turn.get("after_minutes", 0))
        earlier = {link: turn[link] + len(settings) for link in ("edit", "reply_to") if link in turn}
        reply = await chat.say(turn["say"], **earlier)
        assert [wanted for wanted in turn.get("has", []) if not shows(reply, wanted)] == [], reply
        assert [unwanted for unwanted in turn.get("lacks", []) if shows(reply, unwanted)] == [], reply

    books = await chat.export()
    types = {account["name"]: account["type"] for account in books["accounts"]}
    entries = [
        entry | {"account_type": types.get(entry["account"])}
        for entry in books["transactions"]
        if entry["kind"] in ("expense", "income", "transfer")
    ]
    assert_alike([{"currency": case.get("currency", "EGP")} | one for one in case.get("transactions", [])], entries)
    assert_alike(case.get("debts", []), [debt for debt in books["debts"] if Decimal(debt["balance"])])
    for name in {"accounts", "budgets"} & case.keys():
        assert_alike(case[name], books[name])


def shows(reply, wanted):
    if NUMBER.fullmatch(wanted):
        return Decimal(wanted) in {Decimal(number.replace(",", "")) for number in NUMBER.findall(reply)}
    return fold(wanted) in fold(reply)


def assert_alike(wanted, found):
    """In any order. The most exacting are matched first."""
    left = list(found)
    for item in sorted(wanted, key=len, reverse=True):
        match = next((one for one in left if all(fits(key, value, one.get(key)) for key, value in item.items())), None)
        assert match, f"{item} is not among {left}"
        left.remove(match)
    assert left == []


def fits(key, wanted, found):
    if key in ("amount", "balance"):
        return Decimal(wanted) == Decimal(found)
    if key in ("name", "account", "to_account", "person", "note"):
        return fold(wanted) in fold(found or "")
    return found in wanted if isinstance(wanted, list) else found == wanted
