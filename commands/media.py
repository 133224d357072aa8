"""What voice notes and photos share: each needs a model of its own kind, and has a limit."""

from typing import Literal

from ai.model import Consultation
from commands.reply import RefusalError
from commands.turn import Errand

LARGEST_MB = 10


def model_for(skill: Literal["speech", "vision"], size: int, errand: Errand) -> Consultation:
    """Refuses before the file is fetched."""
    if errand.model is None or not errand.model.can(skill):
        raise RefusalError(f"{skill}.unset")
    if size > LARGEST_MB * 2**20:
        raise RefusalError("media.too_large", most=LARGEST_MB)
    return errand.model
