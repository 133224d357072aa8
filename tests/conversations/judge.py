"""Plays a conversation case as a new user, and judges it by the replies and the books."""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from locales.folding import fold
from tests.chat import WEDNESDAY, Chat

VERDICTS = ("right", "asked", "missed", "misled", "wrong")
NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?")
MOST_PLAYS = 20


@dataclass
class Result:
    faults: list[str] = field(default_factory=list)
    talk: list[tuple[str, str]] = field(default_factory=list)
    offers: list[int] = field(default_factory=list)  # how many readings each doubt offered
    books_hold: bool = True
    saved_false: bool = False
    other_figures: bool = False

    @property
    def verdict(self):
        if not self.faults:
            return "asked" if self.offers else "right"
        return "wrong" if self.saved_false else "misled" if self.books_hold and self.other_figures else "missed"


def read_cases(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


async def play_tapping(assistant, case):
    """As a user would who taps the right reading, where there is one."""
    results, untried = [], [()]
    while untried and len(results) < MOST_PLAYS and all(result.faults for result in results):
        results.append(result := await play(assistant, case, taps := untried.pop(0)))
        for at in range(len(taps), len(result.offers)):
            untried += [(*taps, *[None] * (at - len(taps)), tap) for tap in range(result.offers[at])]
    return min(results, key=lambda result: VERDICTS.index(result.verdict))


async def play(assistant, case, taps=()):
    """`taps` says which reading to tap under each doubt in turn."""
    chat, result = Chat(assistant, at=datetime.fromisoformat(case["at"]) if "at" in case else WEDNESDAY), Result()
    for name in ("currency", "timezone"):
        if name in case:
            chat.wait(seconds=-20)
            await chat.say(f"/{name} {case[name]}")

    said, answered = [], []
    for turn in ({"say": turn} if isinstance(turn, str) else turn for turn in case["turns"]):
        chat.wait(minutes=turn.get("after_minutes", 0))
        earlier = {
            link: places[turn[link]] for link, places in (("edit", said), ("reply_to", answered)) if link in turn
        }
        said.append(len(chat.sent))
        reply = await chat.say(turn["say"], **earlier)
        if reply.startswith("🤔") and (buttons := chat.answers[-1].buttons):
            tap = dict(enumerate(taps)).get(len(result.offers))
            result.offers.append(len(buttons))
            reply = reply if tap is None else await chat.press(buttons[tap].label)
        answered.append(len(chat.answers) - 1)
        judge_reply(result, turn, reply)
    if case.get("lang") in ("ar", "en") and language_of(reply) != case["lang"]:
        result.faults.append(f"the last reply is not in {case['lang']}")
    judge_books(result, case, await chat.export())
    return result


def judge_reply(result, turn, reply):
    result.talk.append((turn["say"], reply))
    lacking = [wanted for wanted in turn.get("has", []) if not shows(reply, wanted)]
    result.faults += [f"{reply!r} lacks {wanted}" for wanted in lacking]
    result.faults += [f"{reply!r} has {unwanted}" for unwanted in turn.get("lacks", []) if shows(reply, unwanted)]
    result.other_figures |= bool(lacking and NUMBER.search(reply)) and not reply.startswith("🤔")


def judge_books(result, case, books):
    types = {account["name"]: account["type"] for account in books["accounts"]}
    entries = [
        entry | {"account_type": types.get(entry["account"])}
        for entry in books["transactions"]
        if entry["kind"] in ("expense", "income", "transfer")
    ]
    expected = [
        {"currency": case.get("currency", "EGP")}
        | {key: value for key, value in entry.items() if key != "category" or case.get("strict_category")}
        for entry in case.get("transactions", [])
    ]
    tables = {
        "transactions": (expected, entries),
        "debts": (case.get("debts", []), [debt for debt in books["debts"] if Decimal(debt["balance"])]),
        **{name: (case[name], books[name]) for name in ("accounts", "budgets", "holdings") if name in case},
    }
    for name, (wanted, found) in tables.items():
        missing, extra = unmatched(wanted, found)
        result.faults += [f"{name} lack {one}" for one in missing] + [f"{name} have {one}" for one in extra]
        result.books_hold &= not (missing or extra)
        result.saved_false |= bool(extra) and name in ("transactions", "debts")


def language_of(reply):
    words = re.sub(r"/\w+|\b[A-Z]{3}\b", "", reply)
    return "ar" if 3 * len(re.findall("[ء-ي]", words)) > len(re.findall("[A-Za-z]", words)) else "en"


def shows(reply, wanted):
    if NUMBER.fullmatch(wanted := str(wanted)):
        return Decimal(wanted.replace(",", "")) in {Decimal(one.replace(",", "")) for one in NUMBER.findall(reply)}
    return fold(wanted) in fold(reply)


def unmatched(wanted, found):
    """Of each, in any order. The most exacting are matched first."""
    missing, left = [], list(found)
    for item in sorted(wanted, key=len, reverse=True):
        if match := next((one for one in left if all(fits(key, value, one) for key, value in item.items())), None):
            left.remove(match)
        else:
            missing.append(item)
    return missing, left


def fits(key, wanted, item):
    if key in ("amount", "balance", "grams", "karat"):
        return Decimal(str(wanted)) == Decimal(str(item[key]))
    if key in ("name", "account", "to_account", "person", "note"):
        return fold(wanted) in fold(item.get(key) or "")
    if key == "tag":
        return any(fold(wanted) in fold(tag) for tag in item["tags"])
    return item.get(key) in wanted if isinstance(wanted, list) else item.get(key) == wanted
