"""What all intents share. A docstring or a field's description here is what the model reads."""

from decimal import Decimal
from typing import Annotated, Any, ClassVar

from babel.numbers import is_currency
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    WithJsonSchema,
)
from pydantic.alias_generators import to_snake


def _known_currency(code: str) -> str:
    if not is_currency(code.upper()):
        raise ValueError(f"{code!r} is no ISO 4217 code")
    return code.upper()


_DECIMAL = WithJsonSchema({"type": "string", "format": "decimal", "description": "A decimal number, such as 12.50"})
Amount = Annotated[Decimal, Field(gt=0), _DECIMAL]
SignedAmount = Annotated[Decimal, _DECIMAL]
Currency = Annotated[str, AfterValidator(_known_currency), Field(description="ISO 4217 code, only if stated")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
AccountRef = Annotated[Text, Field(description="An account's name, or its type: cash, bank, card or wallet")]
Category = Annotated[Text, Field(description="One of the categories in the prompt")]
DayOfMonth = Annotated[int, Field(ge=1, le=31)]

INTENTS: dict[str, type["Intent"]] = {}


class Intent(BaseModel):
    """One thing that the user wants. A field left None was not said; the command asks if it must know."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    key: ClassVar[str]
    subject: ClassVar[str]  # its module's name, for which the catalog has a `subject.` line
    offered: ClassVar[bool] = True  # to the model, as a tool

    answers: bool = Field(default=False, description="True if this completes the open question")

    def __init_subclass__(cls, has_command: bool = True) -> None:
        cls.key, cls.subject = to_snake(cls.__name__), cls.__module__.rpartition(".")[2]
        if has_command:
            INTENTS[cls.key] = cls


def _load(value: Any) -> Any:
    return INTENTS[value["intent"]].model_validate(value) if isinstance(value, dict) else value


def _dump(intent: Intent) -> dict[str, Any]:
    return {"intent": intent.key, **intent.model_dump(mode="json", exclude_defaults=True)}


AnyIntent = Annotated[Intent, BeforeValidator(_load), PlainSerializer(_dump)]
"""An intent of any class as a field: it is stored under its key, so a key is never renamed."""
