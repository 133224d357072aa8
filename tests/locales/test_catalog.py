from decimal import Decimal
from string import Formatter

import pytest

from locales import formats
from locales.catalog import catalog, template
from locales.detection import language_of


def fields(message):
    forms = message.string if message.pluralizable else [message.string]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def test_both_languages_have_the_same_messages_with_the_same_values():
    arabic, english = (
        {message.id: fields(message) for message in catalog(code) if message.id} for code in ("ar", "en")
    )
    assert arabic == english


@pytest.mark.parametrize(("count", "word"), [(1, "عملية واحدة"), (2, "عمليتان"), (5, "عمليات"), (11, "} عملية")])
def test_arabic_has_its_own_plurals(count, word):
    assert word in template("ar", "query.count", count)


@pytest.mark.parametrize(
    ("amount", "currency", "language", "written"),
    [
        ("1250.50", "EGP", "en", "1,250.50 EGP"),
        ("45.00", "EGP", "ar", "45 ج.م"),
        ("2.375", "KWD", "ar", "2.375 د.ك"),
        ("3.00", "EUR", "ar", "3 يورو"),
    ],
)
def test_money_is_written_as_each_language_does(amount, currency, language, written):
    assert formats.money(Decimal(amount), currency, language) == written


def test_an_arabic_line_that_begins_with_a_latin_name_still_runs_right_to_left():
    assert formats.directed("حساباتك:\n1. CIB: 500", "ar") == f"حساباتك:\n{formats.RLM}1. CIB: 500"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("دفعت 1200 للـ gym من CIB", "ar"),
        ("paid 50 for lunch at كشري التحرير yesterday", "en"),
        ("500", None),
        ("2k EGP 🙂", None),
        ("/timezone Asia/Riyadh", None),
    ],
)
def test_the_language_is_that_of_the_words(text, language):
    assert language_of(text) == language
