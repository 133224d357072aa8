"""What holds for every reader of amounts, dates and periods."""

from collections import defaultdict
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.parser.readers.amounts import read_amounts
from ai.parser.readers.dates import read_dates
from ai.parser.readers.periods import read_periods
from ai.parser.text.sentence import Sentence
from locales.vocabulary import meanings
from storage.calendar import Calendar

TAGS = "number number_part scale fraction ordinal currency coin two_of day weekday month time_unit time_back date_part"
FIGURES = ["0", "1", "2", "12", "29", "31", "400", "2024", "9999", "9" * 40, "²", *".,/-:$٫"]


def words():
    """Each tag is as likely as any other, so that the words meet in every order."""
    by_tag = defaultdict(list)
    for meaning in meanings():
        by_tag[meaning.tag] += [phrases[0] for phrases in meaning.phrases.values()]
    return st.one_of(*(st.sampled_from(by_tag[tag]) for tag in TAGS.split()), st.sampled_from(FIGURES))


def assert_spans_are_in_order(text, calendar):
    sentence = Sentence(text)
    readings = (
        read_amounts(sentence, "KWD"),
        read_dates(sentence, calendar),
        read_dates(sentence, calendar, ahead=True),
        read_periods(sentence, calendar),
    )
    for spans in readings:
        assert all(0 <= span.start < span.end <= len(sentence) for span in spans)
        assert all(first.end <= second.start for first, second in pairwise(spans))


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.text() | st.builds(str.join, st.sampled_from([" ", " ", " و", ""]), st.lists(words(), max_size=12)),
    st.builds(Calendar, st.dates(date(2020, 1, 1), date(2040, 1, 1)), st.integers(0, 6), st.integers(1, 31)),
)
def test_no_text_makes_a_reader_raise(text, calendar):
    assert_spans_are_in_order(text, calendar)


@pytest.mark.parametrize("piece", ["9", "1,", "111 ", "الف و", "million "])
def test_the_longest_message_is_read(piece):
    assert_spans_are_in_order(piece * (4096 // len(piece)), Calendar(date(2026, 5, 14)))
