from datetime import date

from ai.intents.plans import BookRecurring, CollectGamiya, JoinGamiya, ShowGamiyas


async def join_two(chat):
    await chat.do(JoinGamiya(name="Work", amount=1000, months=10, turn=4, day=15))
    await chat.do(JoinGamiya(name="Street", amount=400, half=True, weekly=True, months=8, turn=2))
    await chat.press("200 EGP")


async def test_each_has_its_own_rhythm_share_and_turn(chat):
    await join_two(chat)
    answer = await chat.do(ShowGamiyas())
    assert "You collect 10,000 EGP in turn 4: Mon 15 Jun" in answer
    assert "You collect 1,600 EGP in turn 2: Wed 25 Mar" in answer


async def test_a_swapped_turn_changes_only_the_one_named(chat):
    await join_two(chat)
    assert await chat.do(JoinGamiya(turn=5)) == "Which gam'iya?"
    assert "1,600 EGP in turn 5: Wed 15 Apr" in await chat.press("Street")
    assert "turn 4" in await chat.do(ShowGamiyas(name="work"))


async def test_a_payment_goes_to_the_one_of_that_share(chat):
    await join_two(chat)
    assert await chat.do(BookRecurring(circle=True)) == "Which gam'iya?"
    assert "Work: you paid in 1,000 EGP" in await chat.do(BookRecurring(circle=True, amount=1000))


async def test_the_first_share_of_one_that_has_just_begun_counts_once(chat):
    await chat.do(JoinGamiya(amount=1000, months=10, turn=4, starts=date(2026, 3, 1)))
    await chat.do(BookRecurring(circle=True))
    assert "you have paid in 1,000 EGP" in await chat.do(ShowGamiyas())


async def test_one_is_kept_while_its_turn_is_asked_for(chat):
    assert "Which turn is yours, from 1 to 6?" in await chat.do(JoinGamiya(name="Work", amount=1000, months=6))
    assert "You collect 6,000 EGP in turn 4" in await chat.say("4")
    await chat.do(JoinGamiya(name="Cousins", amount=250, months=8, weekly=True))
    await chat.do(BookRecurring(name="Cousins", circle=True))
    assert await chat.debts() == {"Cousins": "250.00"}


async def test_a_payment_to_an_unknown_one_does_not_go_to_the_only_one(chat):
    await chat.do(JoinGamiya(name="Work", amount=1000, months=10, turn=4))
    assert "no gam'iya by that name" in await chat.say("paid the building gam'iya")
    assert await chat.debts() == {}


async def test_a_pot_that_has_come_is_no_longer_to_collect(chat):
    await join_two(chat)
    await chat.do(CollectGamiya(name="Work"))
    answer = await chat.do(ShowGamiyas())
    assert "You collect 1,600" in answer
    assert "You collect 10,000" not in answer
