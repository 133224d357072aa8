import pytest


@pytest.fixture
def chat(chat):
    """These tests are of what a thread comes to, and not of how sure the parser is of each sentence."""
    chat.agrees = True
    return chat
