"""A backup: every object of ours as of one revision of the store, which is what a crash at that instant leaves."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

import orjson

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.kinds import KINDS
from latchwork.api.names import WORKFLOWS
from latchwork.client.connection import Connection
from latchwork.client.kinds import kind_of
from latchwork.kube.client import METADATA_LIST, collection_path

_FORMAT, _PAGE = 1, 200
_KEPT = ("name", "namespace", "uid", "creationTimestamp", "generation", "labels", "annotations", "ownerReferences")


@dataclass(frozen=True)
class Backup:
    """The saved objects of a cluster or a namespace."""

    revision: int
    objects: list[Json]


async def take(connection: Connection, all_namespaces: bool = False) -> bytes:
    """Returns a backup as JSON. It is no List, so that kubectl refuses it rather than drop each status."""
    namespace, lines = None if all_namespaces else connection.namespace, []
    with connection.explaining(WORKFLOWS):
        now = await connection.client.request(
            "GET", f"{collection_path(WORKFLOWS, namespace)}?limit=1", None, METADATA_LIST
        )
    revision = now["metadata"]["resourceVersion"]
    for kind in KINDS:
        query = {"resourceVersion": revision, "resourceVersionMatch": "Exact"}
        while all(query.values()):
            with connection.explaining(kind):
                path = f"{collection_path(kind, namespace)}?{urlencode(query | {'limit': _PAGE})}"
                page = await connection.client.request("GET", path)
            lines += [_line(body) for body in page["items"] or () if "deletionTimestamp" not in body["metadata"]]
            query = {"continue": page["metadata"].get("continue")}
    return b'{"latchworkBackup":%d,"revision":%d,"objects":[\n%b\n]}\n' % (_FORMAT, int(revision), b",\n".join(lines))


def _line(body: Json) -> bytes:
    metadata = {name: value for name, value in body["metadata"].items() if name in _KEPT}
    return orjson.dumps(body | {"metadata": metadata})


def read(text: bytes, source: str) -> Backup:
    try:
        # Unlike orjson, this reads the byte order marks and UTF-16 that some shells write.
        saved = json.loads(text)
        if saved["latchworkBackup"] != _FORMAT:
            raise LatchworkError(f"{source} is a backup by a newer release: restore it with that one")
        for body in saved["objects"]:
            kind_of(body)
            if not (isinstance(body["spec"], dict) and all(isinstance(body["metadata"][n], str) for n in _KEPT[:4])):
                raise ValueError
        return Backup(int(saved["revision"]), saved["objects"])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise LatchworkError(f"{source} is not the whole output of `latchwork backup`") from None
