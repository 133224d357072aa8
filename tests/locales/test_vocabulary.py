import pytest

from ai.parser.text.sentence import Sentence
from locales.vocabulary import DIALECTS, meanings


def name(meaning):
    return f"{meaning.language}-{meaning.tag}-{meaning.value}"


def found(text, meaning):
    return meaning.value in [span.value for span in Sentence(text).find(meaning.tag)]


def test_phrases_are_listed_under_known_dialects():
    assert {dialect for meaning in meanings() for dialect in meaning.phrases} <= set(DIALECTS)


@pytest.mark.parametrize("meaning", [m for m in meanings() if m.examples or m.counterexamples], ids=name)
def test_examples_match_and_counterexamples_do_not(meaning):
    assert [text for text in meaning.examples if not found(text, meaning)] == []
    assert [text for text in meaning.counterexamples if found(text, meaning)] == []
