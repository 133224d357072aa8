"""What narrows or widens a question: "over 100", "apart from rent", "ever"."""

from decimal import Decimal
from typing import TypedDict

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, CATEGORY_NAME, Link


class Filters(TypedDict, total=False):
    above: Decimal
    apart_from: str
    ever: bool


def read_filters(clause: Clause) -> tuple[Filters, Clause]:
    """And the rest of the clause, without the words that gave them."""
    found: Filters = {}
    rest = clause
    for span in clause.sentence.find("filter"):
        value = clause.of(word for word in clause if word.start >= span.end).without(Link.THE).head
        if span.value == "ever":
            found["ever"], end = True, span.end
        elif span.value == "above" and value.has(AMOUNT) and value[AMOUNT].value > 0:
            found["above"], end = value[AMOUNT].value, value.end
        elif span.value == "except" and value.has(CATEGORY):
            found["apart_from"], end = value.marks.get(CATEGORY_NAME) or value[CATEGORY], value.end
        else:
            continue
        rest = rest.of(word for word in rest if word.end <= span.start or word.start >= end)
    return found, rest
