"""The corpus keeps to its rules, and the weights to the corpus."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from ai.parser.building.clause import BUILDERS
from ai.parser.learning.__main__ import source_digest
from ai.parser.learning.corpus import is_held_out, read_examples, writers
from ai.parser.learning.scoring import shares, try_all
from ai.parser.parse import parse, parse_all, trained_tagger
from ai.parser.tagging.weights import Weights

RULES = (Path(__file__).parents[3] / "docs" / "corpus.md").read_text("utf-8")
ACTS = {
    act: (set(traits.replace(",", " ").split()), set(roles.split()))
    for act, traits, roles in re.findall(r"^\| (\w+) \|([^|]*)\|([^|]*)\| `@", RULES, re.MULTILINE)
}
LINES = [line for path in writers() for line in path.read_text("utf-8").splitlines()]


def clauses(line):
    named = re.split(r"(?:^|(?<=\s)|(?<=\\n))@([a-z_.]+) ", line.partition(" ## ")[0])[1:]
    return [(act.split("."), text) for act, text in zip(named[::2], named[1::2], strict=True)]


def keeps_to_the_rules(line):
    return clauses(line) and all(
        act in ACTS and set(traits) <= ACTS[act][0] and set(re.findall(r"\{(\w+)\|", text)) <= ACTS[act][1]
        for (act, *traits), text in clauses(line)
    )


def test_every_line_is_marked_by_the_rules():
    assert [line for line in LINES if not keeps_to_the_rules(line)] == []


def test_every_act_has_a_builder_and_examples_in_both_languages():
    uses = Counter((named[0], text.isascii()) for line in LINES for named, text in clauses(line))
    assert BUILDERS.keys() == ACTS.keys()
    assert [act for act in ACTS if min(uses[act, True], uses[act, False]) < 10] == []


def test_the_weights_are_of_this_corpus_and_these_features():
    assert Weights.load().trained_on == source_digest(), "run: uv run --group train python -m ai.parser.learning train"


def test_a_message_is_read_among_others_as_it_is_alone():
    examples = random.Random(3).sample(list(read_examples(list(filter(is_held_out, writers()))[:2])), 150)
    messages = [(example.marked.sentence.raw, example.context) for example in examples]
    messages.insert(70, ("", examples[0].context))
    assert parse_all(messages) == [parse(*message) for message in messages]


@pytest.mark.slow
def test_writers_that_training_never_saw_score_above_the_floor():
    tagger = trained_tagger()
    scored = shares(try_all(read_examples(list(filter(is_held_out, writers()))), tagger), tagger.calibration)
    assert scored["right"] >= 82
    assert scored["right"] + scored["asked"] >= 92
    assert scored["wrong"] + scored["misled"] <= 4.5
