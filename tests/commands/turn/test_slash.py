import pytest

from ai.intents.files import Export
from ai.intents.plans import SetDigest, ShowGoals
from commands.turn.slash import read_slash_command


@pytest.mark.parametrize(
    ("typed", "intent"),
    [
        ("/export XLSX", Export(format="xlsx")),
        ("/export excel", Export(format="xlsx")),
        ("/export إكسل", Export(format="xlsx")),
        ("/export pdf", Export()),
        ("/digest weekly", SetDigest(every="week")),
        ("/digest month", SetDigest(every="month")),
        ("/digest شهري", SetDigest(every="month")),
        ("/digest Off", SetDigest(every="never")),
        ("/goals car", ShowGoals(name="car")),
    ],
)
def test_an_argument_is_read_in_either_language_or_left_to_be_asked_for(typed, intent):
    assert read_slash_command(typed) == intent
