from ai.intents import INTENTS
from commands.turn.registry import COMMANDS, ERRANDS, load_handlers


def test_each_intent_has_one_handler():
    load_handlers()
    unfolded = {"reading"}  # into its own intents, before anything is carried out
    assert sorted(intent.key for intent in (*COMMANDS, *ERRANDS)) == sorted(INTENTS.keys() - unfolded)
