"""Model-written, model-labelled conversations, each played by a new user and judged by the books and the replies."""

from pathlib import Path

import pytest

from tests.conversations.judge import play, read_cases

BATCHES = sorted(Path(__file__).with_name("batches").glob("*.jsonl"))


@pytest.mark.slow
@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
async def test_each_conversation_ends_as_its_writer_expected(assistant, batch):
    results = {case["id"]: await play(assistant, case | {"strict_category": True}) for case in read_cases(batch)}
    failures = [f"case {name}: {result.faults[0]}" for name, result in results.items() if result.faults]
    assert not failures, "\n".join(failures)
