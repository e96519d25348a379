"""Checks the `container` and `pod` of jobs, which the CRDs leave open, against the Kubernetes client's models."""

from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel

from latchwork.api.base import Json
from latchwork.api.steps.definition import Definition
from latchwork.api.steps.jobs import NO_IMAGE
from latchwork.api.steps.walk import walk
from latchwork.errors import did_you_mean
from latchwork.files.documents import Location

TYPE_PROBLEMS: dict[type, str] = {
    dict: "it must be an object",
    list: "it must be a list",
    str: "it must be text: put a value such as 12, no or on in quotes",
    int: "it must be a whole number, without quotes",
    bool: "it must be true or false, without quotes",
}
_MODELS = {"container": "V1Container", "pod": "V1PodSpec"}
# The models declare a quantity as text, but the API server takes a number too.
_QUANTITIES = frozenset({"limits", "requests", "overhead", "sizeLimit", "divisor"})

Problems = Iterator[tuple[Location, str]]


def pod_problems(value: Any, schema: Json, location: Location = ()) -> Problems:
    """Follows a manifest's schema to every job in it, so that user data with the same keys is not checked."""
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value):
            yield from pod_problems(item, schema["items"], (*location, index))
    elif isinstance(value, dict) and (fields := schema.get("properties")):
        for key, child in value.items():
            if key in _MODELS and _MODELS.keys() <= fields.keys() and isinstance(child, dict):
                yield from _field_problems(child, _model(key), (*location, key))
            elif key in fields:
                yield from pod_problems(child, fields[key], (*location, key))


def missing_images(definition: Definition, root: Location) -> Problems:
    if definition.job_defaults and (definition.job_defaults.container or {}).get("image"):
        return
    for step, location, *_ in walk(definition):
        if any(not (job.container or {}).get("image") for job in step.jobs()):
            yield (*root, *location), f"step {step.label}: {NO_IMAGE}"


def _model(part: str) -> type[BaseModel]:
    from kubernetes import client  # Imported late: it is slow, and most manifests have no job.

    model: type[BaseModel] = getattr(client, _MODELS[part])
    return model


@cache
def _fields(model: type[BaseModel]) -> dict[str, Any]:
    """The type of each field, by its name in a manifest."""
    return {
        field.serialization_alias or field.alias or name: field.annotation for name, field in model.model_fields.items()
    }


def _field_problems(value: Json, model: type[BaseModel], location: Location) -> Problems:
    fields = _fields(model)
    for key, child in value.items():
        if key in fields:
            yield from _value_problems(child, fields[key], (*location, key))
            continue
        homes = (part for part in _MODELS if location[-1] in _MODELS and key in _fields(_model(part)))
        hint = next((f", it belongs under {part}" for part in homes), "") or did_you_mean(key, fields)
        yield (*location, key), f"unknown field{hint}"


def _value_problems(value: Any, annotation: Any, location: Location) -> Problems:
    if value is None:
        return
    options = list(_options(annotation))
    expected = get_origin(options[0]) or options[0]
    is_model = isinstance(expected, type) and issubclass(expected, BaseModel)
    if is_model and isinstance(value, dict):
        yield from _field_problems(value, expected, location)
    elif is_model:
        yield location, TYPE_PROBLEMS[dict]
    elif expected in (list, dict) and isinstance(value, expected):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _value_problems(child, get_args(options[0])[-1], (*location, key))
    elif expected in TYPE_PROBLEMS:
        given = int if isinstance(value, float) and value.is_integer() else type(value)
        is_quantity = expected is str and given in (int, float) and not _QUANTITIES.isdisjoint(location[-2:])
        if given not in options and not is_quantity:
            yield location, TYPE_PROBLEMS[expected]


def _options(annotation: Any) -> Iterator[Any]:
    """The types that an annotation allows, other than None."""
    if get_origin(annotation) is Annotated:
        yield from _options(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for option in get_args(annotation):
            yield from _options(option)
    elif annotation is not NoneType:
        yield annotation
