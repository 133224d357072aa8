"""What the words just before a number say that it is."""

from ai.parser.text.sentence import Sentence

_REACH = 4  # tokens


def label_before(sentence: Sentence, at: int) -> str | None:
    """As in "meter no.: " or "my card number is". In "paid the phone bill with", the phone labels nothing."""
    for start in range(at - 1, at - 1 - _REACH, -1):
        if label := sentence.at(start, "long_number"):
            return label.value
        if sentence.text(start).isalnum() and not sentence.has_at(start, {"secret_link", "number_label"}):
            return None
    return None
