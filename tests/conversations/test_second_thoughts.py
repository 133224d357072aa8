"""Offhand ways to put right or take back what was just saved, and talk that only looks like them."""

import pytest


async def sums(chat, *talk):
    await chat.tell(*talk)
    return [entry.split()[1] for entry in await chat.entries()]


@pytest.mark.parametrize(
    ("talk", "amount"),
    [
        (["taxi 30", "what am I thinking, it was 40 not 30"], "40.00"),
        (["coffee 380", "christ, no. 3.80"], "3.80"),
        (["dinner 48", "dug out the stub, it came to 57"], "57.00"),
        (["train 27", "knock 2 off that, I misread the receipt"], "25.00"),
        (["بلايستيشن 80", "انا بهبد كانت 100"], "100.00"),
        (["السباك خد 350", "اكتشفت اني اديت السباك 400 مش 350"], "400.00"),
        (["سلفت سعاد 700", "مخي فصل دول كانوا 900"], "900.00"),
    ],
)
async def test_a_sum_is_put_right_amid_chatter(chat, talk, amount):
    assert await sums(chat, *talk) == [amount]


@pytest.mark.parametrize(
    "remark",
    [
        "it was 110 originally, such a steal",
        "last month it was 40",
        "should be 45 if there was any justice",
        "wow what a ride, 500",
        "wish I could undo that",
        "I never pay that much",
        "I didn't pay attention",
        "the meeting never happened",
        "my friend had the steak, it was 90",
        "sorry I forgot my mom's birthday, it was yesterday",
        "that never happened before",
        "payment failed at first but then it worked",
        "I can't pay",
        "مدفعتش كتير",
        "كنت بجرب مطعم جديد",
        "شفت فازة حلوة كانت ب 80",
        "كان طالب 90 بس فاصلت معاه",
        "الحر كان 45",
        "المدرس لغى حصة بكرة",
        "ما شربت",
    ],
)
async def test_a_remark_changes_nothing(chat, remark):
    assert await sums(chat, "taxi 50", remark) == ["50.00"]


@pytest.mark.parametrize(
    "talk",
    [
        ["paid the rent 4000", "I haven't paid it yet, sorry"],
        ["got 700 from a freelance job", "jumped the gun, the client hasn't paid"],
        ["borrowed 80 from Omar", "scratch that, I never ended up taking it"],
        ["دفعت الايجار 4000", "لسه مدفعتوش"],
        ["استلفت من حازم 350", "اعتبرني مقولتش حاجة"],
    ],
)
async def test_what_never_happened_is_taken_out(chat, talk):
    assert await sums(chat, *talk) == []


@pytest.mark.parametrize(
    ("remark", "left"),
    [
        ("bad signal, that's gone through twice", 1),
        ("oops double texted, just 1 pizza", 1),
        ("النت علق وبعتها مرتين", 1),
        ("not a duplicate, I really had two", 2),
        ("I eat it twice a day", 2),
        ("I entered it twice on purpose", 2),
        ("is that a duplicate", 2),
    ],
)
async def test_one_of_two_alike_goes_only_if_it_was_sent_twice(chat, remark, left):
    assert await sums(chat, "pizza 19", "pizza 19", remark) == ["19.00"] * left


@pytest.mark.parametrize(
    ("remark", "balance"),
    [
        ("other way round", "-500.00"),
        ("sorry, Omar lent me 500", "-500.00"),
        ("العكس انا اللي واخد منه", "-500.00"),
        ("he owes me, not the other way around", "500.00"),
        ("he's the opposite of his brother", "500.00"),
        ("بالعكس ده راجل محترم", "500.00"),
    ],
)
async def test_a_loan_is_turned_round_only_if_it_was_told_backwards(chat, remark, balance):
    await chat.tell("lent Omar 500", remark)
    assert [debt["balance"] for debt in (await chat.export())["debts"]] == [balance]


async def test_an_entry_is_found_by_a_note_that_was_misspelt(chat):
    assert await sums(chat, "electricty 860", "gas bill 120", "the electricity one should be 680") == [
        "680.00",
        "120.00",
    ]


async def test_the_reason_for_undoing_a_withdrawal_closes_no_account(chat):
    await chat.tell("افتح حساب بنك فيه 5200", "افتح حساب كاش فيه 100", "سحبت 3000", "الغيها المكنه مطلعتش حاجه")
    assert list((await chat.balances()).values()) == ["5200.00", "100.00"]


@pytest.mark.parametrize("text", ["bought flowers for mom, it was 60", "جبت ورد لماما، كان ب 60"])
async def test_what_another_purchase_cost_is_no_correction(chat, text):
    assert await sums(chat, "lunch 50", text) == ["50.00", "60.00"]
