"""Finds model fields that pydantic silently drops, because it treats a name like `_messages` as a private attribute."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import BaseModel


def refuse_underscore_fields(annotation: Any, handler_module: str) -> None:
    """Raise ValueError for an underscore field at any depth.

    Models of installed libraries are skipped, because the handler's author cannot change them.
    """
    for model in _models(annotation, set()):
        if model.__private_attributes__ and not _is_from_library(model, handler_module):
            for name in _underscore_fields(model):
                raise ValueError(
                    f"pydantic neither reads nor writes {model.__name__}.{name}, as its name starts with _: "
                    f'write `{name.lstrip("_")}: ... = Field(alias="{name}")`, or `PrivateAttr()` if it is no data'
                )


def _models(annotation: Any, visited: set[type]) -> Iterator[type[BaseModel]]:
    """Each model that the annotation mentions, with its bases and the models of its fields."""
    parts = list(get_args(annotation))
    is_class = isinstance(annotation, type) and get_origin(annotation) is None
    if is_class and issubclass(annotation, BaseModel) and annotation is not BaseModel and annotation not in visited:
        visited.add(annotation)
        yield annotation
        parts += [*annotation.__bases__, *(field.annotation for field in annotation.model_fields.values())]
    for part in parts:
        yield from _models(part, visited)


def _is_from_library(model: type, handler_module: str) -> bool:
    if model.__module__.partition(".")[0] == handler_module.partition(".")[0]:
        return False
    file = getattr(inspect.getmodule(model), "__file__", None) or ""
    return "site-packages" in file or "dist-packages" in file


def _underscore_fields(model: type[BaseModel]) -> list[str]:
    """The model's own private attributes that are written like fields. Only the source shows a `PrivateAttr()`."""
    inherited = {name for base in model.__bases__ for name in getattr(base, "__private_attributes__", ())}
    own = {name: private for name, private in model.__private_attributes__.items() if name not in inherited}
    try:
        statements = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(model))))
    except (OSError, TypeError, SyntaxError):
        return [name for name, private in own.items() if private.default_factory is None]
    written_as_fields = {
        ast.unparse(each.target)
        for each in statements
        if isinstance(each, ast.AnnAssign) and "PrivateAttr" not in ast.unparse(each)
    }
    return [name for name in own if name in written_as_fields]
