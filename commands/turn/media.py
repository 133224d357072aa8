"""What voice notes and photos share: each needs a model of its own kind, has a limit, and may not be read."""

import contextlib
from collections.abc import Iterator
from typing import Literal

from ai.model import Consultation, ModelError
from commands.turn import Errand
from commands.turn.reply import RefusalError

LARGEST_MB = 10


@contextlib.contextmanager
def reading(skill: Literal["speech", "vision"], size: int, errand: Errand) -> Iterator[Consultation]:
    """Around fetching a file and showing it to the model. Whatever goes wrong is a refusal that says why."""
    if errand.model is None or not errand.model.can(skill):
        raise RefusalError(f"{skill}.unset.owner" if errand.host.is_owner else f"{skill}.unset")
    if size > LARGEST_MB * 2**20:
        raise RefusalError("media.too_large", most=LARGEST_MB)
    try:
        yield errand.model
    except FileNotFoundError:
        raise RefusalError("media.lost") from None
    except ModelError as error:
        errand.model.notes["failure"] = str(error)
        raise RefusalError(error.message) from None
