"""The command that scores conversations with and without a model."""

import json
from argparse import Namespace

import pytest

from benchmarks.understanding import score_by_file
from tests.conversations.judge import play, read_cases

CHATTER = "compose a limerick about penguins"


@pytest.mark.parametrize(
    ("case", "verdict"),
    [
        ({"turns": ["taxi 45"], "transactions": [{"kind": "expense", "amount": "45"}]}, "right"),
        ({"turns": ["/help"], "transactions": [{"kind": "expense", "amount": "45"}]}, "missed"),
        ({"turns": [{"say": "taxi 45", "has": ["54"]}], "transactions": [{"amount": "45"}]}, "misled"),
        ({"turns": ["taxi 45"]}, "wrong"),
    ],
)
async def test_a_case_is_judged_by_the_books_and_the_replies(assistant, case, verdict):
    assert (await play(assistant, case)).verdict == verdict


async def test_a_case_waits_until_a_file_answers_its_request(model, tmp_path, capsys):
    cases = [{"id": "1", "turns": [CHATTER], "transactions": [{"kind": "expense", "amount": "14"}]}]
    options = Namespace(requests=tmp_path / "requests.jsonl", answers=[], verbose=False)
    await score_by_file(cases, options)
    request = read_cases(options.requests)[-1]
    assert request["messages"] == [{"role": "user", "content": CHATTER}]
    assert capsys.readouterr().out.split()[:2] == ["model", "0"]

    answer = {"id": request["id"], "calls": [{"name": "record_entry", "arguments": {"amount": "2*7"}}]}
    options.answers = [tmp_path / "answers.jsonl"]
    options.answers[0].write_text(json.dumps(answer))
    await score_by_file(cases, options)
    assert capsys.readouterr().out.split()[:3] == ["model", "1", "100.0%"]
