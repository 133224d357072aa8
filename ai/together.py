"""Work that costs less for many at once is done once for all who ask in one round of the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

A = TypeVar("A")
B = TypeVar("B")


class Together(Generic[A, B]):
    """Nobody waits for company to come: one who is alone is served at once."""

    def __init__(self, work: Callable[[Sequence[A]], Sequence[B]], most: int) -> None:
        self._work, self._most = work, most
        self._waiting: list[tuple[A, asyncio.Future[B]]] = []

    async def __call__(self, one: A) -> B:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[B] = loop.create_future()
        self._waiting.append((one, answer))
        loop.call_soon(self._serve)
        return await answer

    def _serve(self) -> None:
        waiting, self._waiting = [pair for pair in self._waiting if not pair[1].cancelled()], []
        for first in range(0, len(waiting), self._most):
            self._answer(waiting[first : first + self._most])

    def _answer(self, company: Sequence[tuple[A, asyncio.Future[B]]]) -> None:
        """If the work fails, each is tried alone, so that one's fault is not the others'."""
        try:
            results = self._work([one for one, _ in company])
        except Exception as error:
            if len(company) == 1:
                company[0][1].set_exception(error)
            else:
                for pair in company:
                    self._answer([pair])
        else:
            for (_, answer), result in zip(company, results, strict=True):
                answer.set_result(result)
