"""Model-written, model-labelled conversations, each played by a new user and judged by the books and the replies."""

from collections import Counter
from pathlib import Path

import pytest

from tests.conversations.judge import play_tapping, read_cases

BATCHES = sorted(Path(__file__).with_name("batches").glob("*.jsonl"))


@pytest.mark.slow
async def test_the_conversations_end_as_their_writers_expected_above_the_floor(assistant):
    cases = [case for batch in BATCHES for case in read_cases(batch)]
    ended = Counter([(await play_tapping(assistant, case)).verdict for case in cases])
    assert ended["right"] >= 0.82 * len(cases), ended
    assert ended["right"] + ended["asked"] >= 0.95 * len(cases), ended
    assert ended["wrong"] + ended["misled"] <= 0.02 * len(cases), ended
