import pytest

from bot.settings import Settings


@pytest.fixture
def settings(database_url, model):
    return Settings(database_url=database_url, **model.settings("model"))


async def test_a_short_answer_to_the_model_goes_back_to_it(chat, model):
    await chat.say("compose a limerick about penguins")
    for words in ("yes", "tell me more", "كمل", "no"):
        model.will("Another verse.")
        assert await chat.say(words) == "Another verse."


async def test_after_daftars_own_answer_it_costs_no_call(chat, model):
    await chat.say("compose a limerick about penguins")
    model.requests.clear()
    await chat.tell("taxi 40", "ok", "no")
    assert model.requests == []
