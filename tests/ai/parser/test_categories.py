from collections import defaultdict

import pytest

from ai.parser.readers.categories import categorise, own_words
from ai.parser.text.sentence import Sentence
from locales.folding import fold
from locales.vocabulary import meanings
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Term


def category(text, *terms, income=False):
    sentence = Sentence(text, own_words(terms))
    span = categorise(sentence, 0, len(sentence), income)
    return span and span.value


def listed(*tags):
    return [
        (phrase, meaning.value)
        for meaning in meanings()
        if meaning.tag in tags
        for phrases in meaning.phrases.values()
        for phrase in phrases
    ]


@pytest.mark.parametrize(("tag", "categories"), [("category", EXPENSE_CATEGORIES), ("income", INCOME_CATEGORIES)])
def test_each_phrase_has_one_category(tag, categories):
    values = defaultdict(set)
    for phrase, value in listed(tag):
        values[fold(phrase)].add(value)
    assert {phrase: found for phrase, found in values.items() if len(found) > 1} == {}
    assert set().union(*values.values()) == set(categories)


@pytest.mark.parametrize("tag", ["category", "income"])
def test_each_phrase_alone_gives_its_category(tag):
    assert [phrase for phrase, value in listed(tag) if category(phrase, income=tag == "income") != value] == []


def test_names_and_weighed_words_are_category_words():
    words = {fold(phrase) for phrase, _ in listed("category", "income")}
    assert [phrase for phrase, _ in listed("category_name", "category_weight") if fold(phrase) not in words] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("اشتراك الجيم", "personal"),
        ("هدية موبايل لامي", "gifts"),
        ("فاتورة الموبايل", "bills"),
        ("تصليح العربية", "transport"),
        ("فراخ من كنتاكي", "food"),
        ("تذكرة المترو", "transport"),
        ("مصاريف المدرسة", "education"),
        ("taxi to the hospital", "transport"),
        ("coffee at the gas station", "food"),
        ("tuna sandwich", "food"),
        ("uber eats", "food"),
        ("shoes as a gift", "gifts"),
        ("POS 4471 CARREFOUR CITY MALL", "groceries"),
    ],
)
def test_the_most_telling_word_wins(text, expected):
    assert category(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("تكييف العربية", "transport"),
        ("لمبة للسيارة", "transport"),
        ("car charger", "transport"),
        ("زيت للشعر", "personal"),
        ("beard oil", "personal"),
        ("قهوة عربية", "food"),
        ("خضار بالعربية", "groceries"),
    ],
)
def test_a_thing_takes_the_category_of_what_it_is_for(text, expected):
    assert category(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("تصليح المروحة", "housing"),
        ("تركيب ستاير", "housing"),
        ("fridge repair", "housing"),
        ("sofa cleaning", "housing"),
        ("مروحة", "shopping"),
        ("laptop repair", "shopping"),
    ],
)
def test_the_upkeep_of_a_fixture_is_housing(text, expected):
    assert category(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("laundry service", "personal"), ("medical center", "health"), ("مسكن صداع", "health"), ("سمك مقلي", "food")],
)
def test_a_word_with_two_senses_yields(text, expected):
    assert category(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("لعربيتي", "transport"),
        ("قهوتين", "food"),
        ("سندوتشات", "food"),
        ("two coffees", "food"),
        ("ice creams", "food"),
        ("cofee", "food"),
        ("resturant", "food"),
        ("pharmcy", "health"),
        ("electrisity bill", "bills"),
        ("المواصلت", "transport"),
    ],
)
def test_endings_and_typos_match(text, expected):
    assert category(text) == expected


@pytest.mark.parametrize(
    "text",
    ["better", "a letter", "super", "later", "my brother", "bunch", "ساعات", "أخبار", "لبنتي", "بكرة", "عشان كده"],
)
def test_ordinary_words_have_no_category(text):
    assert category(text) is None


def test_income_has_its_own_categories():
    assert category("نزل راتبي", income=True) == "salary"
    assert category("coffee", income=True) is None


def test_the_users_own_words_win():
    terms = Term("word", "القهوة", "groceries"), Term("category", "Pets"), Term("word", "acme", "salary")
    assert category("تاكسي وقهوتي", *terms) == "groceries"
    assert category("pet food", *terms) == "Pets"
    assert category("acme", *terms, income=True) == "salary"
    assert category("acme", *terms) is None


def test_only_the_given_tokens_count():
    span = categorise(Sentence("taxi 40 and ice cream 15"), 2, 6)
    assert (span.start, span.end, span.value) == (3, 5, "food")
