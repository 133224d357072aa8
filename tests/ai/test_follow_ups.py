from datetime import date

import pytest

from ai.follow_ups import revised
from ai.intents.questions import Selection
from storage.calendar import Period

FEBRUARY, MARCH = Period(date(2026, 2, 1), date(2026, 2, 28)), Period(date(2026, 3, 1), date(2026, 3, 31))


@pytest.mark.parametrize(
    ("before", "said", "way", "after"),
    [
        ({"below": 50}, {"above": 400}, "", {"above": 400}),
        ({"below": 500}, {"above": 100}, "", {"above": 100, "below": 500}),
        ({"not_words": ["coffee"]}, {"words": ("coffee",)}, "", {"words": ["coffee"]}),
        ({"not_words": ["rent", "taxi"]}, {"words": ("rent",)}, "plus", {"not_words": ["taxi"]}),
        ({"words": ["taxi"]}, {"not_words": ("taxi",)}, "", {"not_words": ["taxi"]}),
        ({"kinds": ["income"]}, {"categories": ("gifts",)}, "", {"kinds": ["income"], "categories": ["gifts"]}),
        ({"kinds": ["income"]}, {"categories": ("food",)}, "", {"categories": ["food"]}),
        ({"categories": ["food"], "above": 10}, {}, "overall", {}),
        ({"words": ["pharmacy"]}, {}, "net", {}),
        ({"period": FEBRUARY}, {"period": MARCH}, "plus", {"period": Period(FEBRUARY.start, MARCH.end)}),
        ({"categories": ["food"]}, {}, "rest", {"not_categories": ["food"]}),
    ],
)
def test_a_follow_up_drops_only_what_contradicts_it(before, said, way, after):
    assert revised(Selection(**before), said, [way]) == Selection(**after)
