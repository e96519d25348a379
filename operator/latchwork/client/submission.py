"""Puts manifests on the cluster so that doing it twice does no harm."""

from collections.abc import Iterable
from typing import Any

from latchwork.api.base import Json
from latchwork.api.kinds import WORKFLOW_TEMPLATE, Kind
from latchwork.client.connection import Connection
from latchwork.client.kinds import kind_of
from latchwork.errors import ConflictError

_TRIES = 5


async def submit(connection: Connection, manifests: Iterable[Json]) -> list[Json]:
    """Applies templates first, then creates runs. A run that exists is returned if it is the same."""
    ordered = sorted(manifests, key=lambda manifest: kind_of(manifest) is not WORKFLOW_TEMPLATE)
    return [await _submit_one(connection, manifest) for manifest in ordered]


async def _submit_one(connection: Connection, manifest: Json) -> Json:
    kind, metadata = kind_of(manifest), manifest["metadata"]
    name, namespace = metadata.get("name"), metadata.get("namespace")
    if not name:
        return await connection.create(manifest)
    # A template is looked up first, so that someone who may not write templates can use one that is there.
    stored = await connection.get(kind.plural, name, namespace) if kind.mutable is None else None
    for _ in range(_TRIES):
        if stored and not (changed := _changed_fields(kind, stored["spec"], manifest["spec"])):
            return stored
        if stored and kind.mutable is not None:
            what = "input" if changed == ["input"] else f"definition ({', '.join(changed)})"
            raise ConflictError(f"{kind.name} {name} exists with another {what}: use a new name, or delete it first")
        try:
            return await (connection.replace(_over(stored, manifest)) if stored else connection.create(manifest))
        except ConflictError:
            stored = await connection.get(kind.plural, name, namespace)
    raise ConflictError(f"{kind.name} {name} keeps being changed by someone else: try again")


def _over(stored: Json, manifest: Json) -> Json:
    before, given = stored["metadata"], manifest["metadata"]
    marks = {field: before.get(field, {}) | (given.get(field) or {}) for field in ("labels", "annotations")}
    return manifest | {"metadata": before | marks}


def _changed_fields(kind: Kind, stored: Json, given: Json) -> list[str]:
    stored, given = ({"input": {}} | _without_nulls(spec) for spec in (stored, given))
    fields = (stored.keys() | given.keys()) - set(kind.mutable or ())
    return sorted(field for field in fields if not _same(stored.get(field), given.get(field)))


def _without_nulls(spec: Json) -> Json:
    return {field: value for field, value in spec.items() if value is not None}


def _same(one: Any, other: Any) -> bool:
    """Compares as JSON does: 1 equals 1.0, but not true."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)
