import re
import tomllib

import pytest

from ai.intents.talk import Help
from ai.manual import find_passages
from commands.turn.slash import SLASH_COMMANDS
from locales import LANGUAGES, folder
from locales.detection import language_of
from tests.chat import Chat


def passages(language):
    return tomllib.loads((folder(language) / "manual.toml").read_text("utf-8"))["passages"]


@pytest.mark.parametrize(
    ("passage", "questions"),
    {
        "entries": ["how do I add an expense?", "كيف أسجل مصروف؟"],
        "transfers": ["how can I transfer money between my accounts", "ازاي احول فلوس بين حساباتي"],
        "refunds": ["how do I record a refund", "كيف أسجل مرتجع"],
        "corrections": ["how do I fix a wrong amount?", "how to edit a transaction", "كيف أعدل مصروف غلط؟"],
        "undo": ["how do I delete an expense", "how do I undo?", "ازاي امسح مصروف", "كيف أتراجع عن آخر عملية"],
        "accounts": ["how do I open a new account?", "how to rename an account", "شلون افتح حساب جديد"],
        "default_account": ["how do I change the default account?", "ازاي اغير الحساب الاساسي"],
        "questions": ["how do I see my spending for last month", "كيف أعرف كم صرفت"],
        "charts": ["can I get a graph of my spending?", "كيف أشوف رسم بياني"],
        "categories": ["how do I add my own category", "كيف أضيف فئة جديدة"],
        "budgets": ["how do I set a budget?", "how do budgets work", "ازاي اعمل ميزانية للأكل؟", "كيف احذف الميزانية"],
        "payday": ["how do I change my payday", "كيف أغير بداية الشهر"],
        "debts": ["how do I track money I lent to a friend", "كيف أسجل دين"],
        "splitting": ["how do I split a bill with friends?", "ازاي اقسم الحساب مع اصحابي"],
        "recurring": ["how do I set up a recurring payment", "كيف أضيف مصروف متكرر"],
        "gamiya": ["can you track a gamiya?", "ازاي اسجل جمعية"],
        "instalments": ["how do I track instalments", "كيف أسجل تقسيط"],
        "gold": ["how do I record gold", "كيف أحسب الزكاة"],
        "invoices": ["how do I add an invoice"],
        "goals": ["how do I set a savings goal", "كيف أعمل هدف ادخار"],
        "currencies": ["how do I change my currency?", "ازاي اغير العملة"],
        "settings": ["how do I change the time zone", "كيف أغير اللغة"],
        "bank_messages": ["can you connect to my bank?", "كيف أسجل رسائل البنك"],
        "statements": ["how do I import my bank statement?", "كيف أرفع كشف حساب"],
        "exports": ["how do I export my data to Excel?", "how do I back up my data", "كيف أصدر بياناتي؟"],
        "voice": ["can I send a voice note?", "ممكن ابعت رسالة صوتية؟"],
        "receipts": ["how do I scan a receipt", "كيف أرسل صورة إيصال"],
        "facts": ["how do I make you forget something", "كيف أخليك تتذكر معلومة"],
        "search": ["how do I search old messages?", "كيف أبحث في المحادثات القديمة"],
        "sessions": ["how do I start a new conversation", "كيف أبدأ محادثة جديدة"],
        "privacy": ["how can I delete all my data?", "is my data private?", "ازاي امسح كل بياناتي"],
        "sharing": ["how do I share this with my wife", "كيف أستخدمك في جروب العائلة"],
        "web": ["can I use this in a browser?", "كيف أستخدم دفتر من المتصفح"],
    }.items(),
)
def test_a_question_finds_its_passage_first(passage, questions):
    for question in questions:
        language = language_of(question)
        assert find_passages(question, language, 1) == [passages(language)[passage]["text"]], question


@pytest.mark.parametrize(
    "question",
    [
        "how do I make pasta?",
        "how do I fix a leaking tap",
        "how do I delete my Facebook profile",
        "who is my landlord?",
        "what is my wife's name?",
        "what is my daughter's favourite colour",
        "كيف أطبخ ملوخية؟",
        "ازاي اصلح الغسالة البايظة",
        "ما اسم زوجتي؟",
        "؟",
    ],
)
def test_a_question_about_something_else_finds_nothing(question):
    assert find_passages(question, language_of(question) or "ar", 3) == []


def test_both_languages_cover_the_same_subjects_and_places():
    ar, en = ([(name, *passage) for name, passage in passages(language).items()] for language in ("ar", "en"))
    assert ar == en


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_manual_names_only_commands_that_exist(language):
    named = set(re.findall(r"/([a-z]+)", str(passages(language))))
    assert {"undo", "export"} < named <= set(SLASH_COMMANDS)


@pytest.mark.parametrize("question", ["wait, first, how do I import a statement?", "استنى، الأول ازاي أرفع كشف حساب؟"])
async def test_advice_is_for_the_channel_where_it_was_asked(assistant, question):
    for channel, is_by_command in (("terminal", True), ("telegram", False), ("web", False)):
        chat = Chat(assistant, sender=f"{channel}:1")
        advice = await chat.do(Help(question=question), question)
        assert "PDF" in advice
        assert ("daftar import" in advice) is ("daftar import" in await chat.say("/help")) is is_by_command


async def test_a_group_is_not_told_of_what_it_is_refused(assistant, chat):
    assert "remember" in await chat.say("/help")
    assert "remember" not in await Chat(assistant, group="flat").say("/help")
