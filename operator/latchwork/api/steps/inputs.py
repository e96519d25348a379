"""The inputs that a definition declares."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from latchwork.api.base import JsonValue, Model
from latchwork.api.json_values import describe

_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


class Input(Model):
    """One key of the state that a run starts with."""

    type: Literal["string", "integer", "number", "boolean", "array", "object"] | None = None
    """Its JSON type. Any by default."""
    default: JsonValue = None
    """Its value if none is given. An input without a default is required."""
    enum: Annotated[list[JsonValue], Field(min_length=1, max_length=256)] | None = None
    """The values that it may have."""
    description: Annotated[str, Field(max_length=1024)] | None = None
    """What it is for."""

    def mismatch(self, value: Any) -> str:
        """Why this value will not do, or nothing. The value itself is never shown, as it may be someone's data."""
        if self.type and type(value) not in _PYTHON_TYPES[self.type]:
            found = "a fraction" if self.type == "integer" and type(value) is float else describe(value)
            return f"must be of type {self.type}, but is {found}"
        # Python takes true for 1.
        if self.enum and not any(
            value == each and isinstance(value, bool) == isinstance(each, bool) for each in self.enum
        ):
            return f"must be one of {', '.join(map(str, self.enum))}"
        return ""


Inputs = Annotated[dict[str, Input], Field(max_length=256)]


def input_problems(declared: Mapping[str, Input], given: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields each key that is missing or does not fit, with a sentence that says so."""
    for key, wanted in declared.items():
        if key in given and (mismatch := wanted.mismatch(given[key])):
            yield key, f"the input {key} {mismatch}"
        elif key not in given and wanted.default is None:
            yield key, f"the input {key} is required" + (f" ({wanted.description})" if wanted.description else "")
