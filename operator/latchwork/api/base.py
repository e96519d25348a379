"""What every model shares: camelCase fields, no unknown ones, and rules that span fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticCustomError

Json = dict[str, Any]

# Atomic, or the API server would record an owner for every key in managedFields.
FREE_FORM = {"type": "object", "x-kubernetes-preserve-unknown-fields": True, "x-kubernetes-map-type": "atomic"}
JsonObject = Annotated[Json, WithJsonSchema(FREE_FORM)]
JsonValue = Annotated[Any, WithJsonSchema({"x-kubernetes-preserve-unknown-fields": True, "nullable": True})]
Timestamp = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
StateKey = Annotated[str, Field(min_length=1, max_length=253)]
StatePath = Annotated[str, Field(min_length=1, max_length=1024)]
Expression = Annotated[str, Field(min_length=1, max_length=4096)]
Expressions = Annotated[dict[str, Expression], Field(max_length=256)]


@dataclass(frozen=True)
class Rule:
    """One refusal, in the two forms that it is checked in: by the API server, and on the fields that a model has."""

    message: str
    cel: str
    holds: Callable[[Json], bool]


def exactly_one(*fields: str, message: str = "") -> Rule:
    return Rule(
        message or f"give exactly one of {', '.join(fields)}",
        f"{_count(fields)} == 1",
        lambda given: sum(name in given for name in fields) == 1,
    )


def at_most_one(*fields: str) -> Rule:
    return Rule(
        f"give at most one of {', '.join(fields)}",
        f"{_count(fields)} <= 1",
        lambda given: sum(name in given for name in fields) <= 1,
    )


def _count(fields: tuple[str, ...]) -> str:
    return " + ".join(f"(has(self.{name}) ? 1 : 0)" for name in fields)


def only_with(fields: tuple[str, ...], needed: tuple[str, ...], message: str) -> Rule:
    """None of `fields` may be given without one of `needed`."""
    return Rule(
        message,
        f"{_has_any(needed)} || !({_has_any(fields)})",
        lambda given: any(name in given for name in needed) or not any(name in given for name in fields),
    )


def _has_any(fields: tuple[str, ...]) -> str:
    return " || ".join(f"has(self.{name})" for name in fields)


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        extra="forbid",
        frozen=True,
        strict=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )
    rules: ClassVar[tuple[Rule, ...]] = ()

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> Any:
        schema = handler(core_schema)
        if cls.rules:
            validations = [{"rule": rule.cel, "message": rule.message} for rule in cls.rules]
            handler.resolve_ref_schema(schema)["x-kubernetes-validations"] = validations
        return schema

    @model_validator(mode="after")
    def _obeys_rules(self) -> Self:
        if self.rules:
            given = self.given()
            for rule in self.rules:
                if not rule.holds(given):
                    raise PydanticCustomError("rule", "{message}", {"message": rule.message})
        return self

    def given(self) -> Json:
        """The fields that the manifest sets, under the names that it uses."""
        fields = type(self).model_fields
        pairs = ((fields[name].alias or name, getattr(self, name)) for name in self.model_fields_set)
        return {name: value for name, value in pairs if value is not None}


def first_problem(error: ValidationError) -> str:
    """One line, without the offending value: it may be someone's data."""
    problem = error.errors()[0]
    path = field_path(problem["loc"])
    return f"{path}: {problem['msg']}" if path else problem["msg"]


def field_path(location: tuple[str | int, ...]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
