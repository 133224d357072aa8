"""Callers share their work, and nothing else."""

import asyncio

from ai.together import Together


def inverting(companies):
    def invert(numbers):
        companies.append(list(numbers))
        return [1 / number for number in numbers]

    return Together(invert, most=3)


async def test_those_who_ask_at_once_are_served_a_few_at_a_time_and_each_gets_their_own_answer():
    invert = inverting(companies := [])
    assert await asyncio.gather(*map(invert, (1, 2, 4, 5))) == [1, 0.5, 0.25, 0.2]
    assert await invert(10) == 0.1
    assert companies == [[1, 2, 4], [5], [10]]


async def test_only_the_one_whose_work_fails_gets_the_error():
    first, failed, last = await asyncio.gather(*map(inverting([]), (1, 0, 2)), return_exceptions=True)
    assert (first, type(failed), last) == (1, ZeroDivisionError, 0.5)


async def test_one_who_gives_up_is_left_out():
    invert = inverting(companies := [])
    leaving, staying = (asyncio.create_task(invert(number)) for number in (1, 2))
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == 0.5
    assert companies == [[2]]
