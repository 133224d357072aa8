async def test_the_settings_are_shown_together_by_their_names(chat):
    await chat.tell("/currency JOD", "/timezone Amman", "/payday 25")
    shown = await chat.say("/settings")
    assert all(part in shown for part in ("Jordanian Dinar (JOD)", "Amman", "day 25"))


async def test_a_time_zone_is_named_by_its_city_and_changed_by_a_button(chat):
    await chat.say("مرحبا")
    assert "توقيت القاهرة، والساعة 12:00" in await chat.say("/timezone")
    assert "توقيت دبي، والساعة 14:00" in await chat.press("دبي")
    assert "UTC" in await chat.say("/timezone UTC")


async def test_looking_at_a_setting_leaves_no_question_behind(chat):
    assert "Dubai time" in await chat.tell("/timezone", "Dubai")
    assert "question" not in await chat.tell("/timezone", "taxi 5")
    assert "time zone" not in await chat.say("blorp")


async def test_a_code_that_is_no_money_is_refused(chat):
    for code in ("XXX", "xts", "XAU"):
        assert "don't know the currency" in await chat.say(f"/currency {code}")
    assert "(XOF)" in await chat.say("/currency XOF")


async def test_a_shared_currency_word_is_the_users_own(chat):
    assert "(EGP)" in await chat.say("/currency pound")
    assert "(USD)" in await chat.say("/currency dollars")
