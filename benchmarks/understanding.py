"""Scores a folder of conversation cases with the parser alone and with a model, and counts what the model cost.

python -m benchmarks.understanding FOLDER                                     with DAFTAR_MODEL, if it is set
python -m benchmarks.understanding FOLDER --requests FILE [--answers FILE...]   with a model that is asked by file
"""

import argparse
import asyncio
import logging
import os
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.replay import Json, Replay
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.database import Database
from tests.conversations.judge import VERDICTS, play_tapping, read_cases

_COLUMNS = ("cases", *VERDICTS, "turns with a call", "calls a turn", "tokens a turn", "tokens a call")


async def score(name: str, cases: list[Json], settings: Settings, verbose: bool, replay: Replay | None = None) -> None:
    """A case that waits for an answer is left out."""
    verdicts: Counter[str] = Counter()
    turns: list[Json] = []
    with tempfile.TemporaryDirectory() as folder:
        async with Database.open(f"sqlite:///{folder}/daftar.db") as database:
            assistant = Assistant(settings, database)
            assistant.observers.append((figures := []).append)
            if assistant.model:
                await assistant.model.library
            for case in cases:
                figures.clear()
                result = await play_tapping(assistant, case)
                if replay and replay.is_stuck:
                    replay.is_stuck = False
                    continue
                verdicts[result.verdict] += 1
                turns += [turn for turn in figures if turn["route"] not in ("command", "button")]
                if verbose and result.faults:
                    talk = [f"  > {said}\n    {reply!r}" for said, reply in result.talk]
                    print(f"{name}, {result.verdict}: {case['id']}", *talk, *result.faults, "", sep="\n")
    print(_row(name, _figures(verdicts, turns)))
    if failed := sum(turn["route"] in ("model_failed", "capped") for turn in turns):
        print(f"The model failed or was capped in {failed} turns.")


def _figures(verdicts: Counter[str], turns: list[Json]) -> list[Any]:
    calls, tokens = (sum(turn.get(what, 0) for turn in turns) for what in ("calls", "tokens"))
    count = len(turns) or 1
    return [
        verdicts.total(),
        *(f"{verdicts[verdict] / (verdicts.total() or 1):.1%}" for verdict in VERDICTS),
        f"{sum('calls' in turn for turn in turns) / count:.1%}",
        f"{calls / count:.2f}",
        tokens // count,
        tokens // (calls or 1),
    ]


def _row(name: str, cells: Any) -> str:
    return f"{name:6}" + "".join(f"{cell:>{max(len(head), 6) + 2}}" for head, cell in zip(_COLUMNS, cells, strict=True))


async def score_by_file(cases: list[Json], options: argparse.Namespace) -> None:
    replay, app = Replay(options.answers), web.Application()
    app.router.add_post("/v1/chat/completions", replay.chat)
    os.environ["OPENAI_API_KEY"] = "none"
    async with TestServer(app) as server:
        settings = Settings(model="openai/by-file", model_api_base=str(server.make_url("/v1")), model_price=0)
        await score("model", cases, settings, options.verbose, replay)
    replay.write_requests(options.requests)
    if replay.unanswered:
        print(f"{len(replay.unanswered)} requests wait in {options.requests}. Their cases are not in the model's row.")


async def main(options: argparse.Namespace) -> None:
    cases = [case for path in sorted(options.folder.glob("*.jsonl")) for case in read_cases(path)]
    print(_row("", _COLUMNS))
    if not options.model_only:
        await score("parser", cases, Settings(model=None), options.verbose)
    if options.requests:
        await score_by_file(cases, options)
    elif Settings().model:
        await score("model", cases, Settings(), options.verbose)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="of .jsonl files, a case a line")
    parser.add_argument("--requests", type=Path, help="where to write the requests that have no answer yet")
    parser.add_argument("--answers", type=Path, nargs="*", default=[])
    parser.add_argument("--model-only", action="store_true")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each case that fails")
    logging.disable(logging.WARNING)
    asyncio.run(main(parser.parse_args()))
