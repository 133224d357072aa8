import asyncio

import pytest

from bot.operating.slowness import watch


@pytest.mark.parametrize(
    ("times", "alerts"),
    [([9000] * 5, 0), ([10] * 95 + [2500] * 5, 0), ([10] * 94 + [2500] * 6, 1), ([2500] * 300, 1)],
)
async def test_the_owner_is_told_once_when_p95_passes_two_seconds(assistant, chat, times, alerts):
    assistant.alerts.connect(lambda: chat.address, chat.worker.accept)
    watch(assistant)
    for ms in times:
        assistant.observers[-1]({"ms": ms})
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    await chat.worker.idle()
    assert ["over 2 seconds" in answer.text for answer in chat.answers] == [True] * alerts
