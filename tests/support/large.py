"""Values that do not fit in an object, and the chunks that hold them."""

import base64
import random

from support.namespace import API_VERSION, Chunk
from support.waiting import eventually

KIB, MIB = 2**10, 2**20


def noise(size, seed=0):
    """Text that compression cannot shrink by much."""
    return base64.b64encode(random.Random(seed).randbytes(size)).decode()[:size]


def state_seen(worker, handler, run=None):
    calls = eventually(lambda: worker.calls(handler, run), f"a call of {handler}")
    return calls[-1].state


def chunk_names(ns):
    """Without their data, which would make polling slow."""
    accept = {"Accept": "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"}
    listed = ns.api.get(version=API_VERSION, namespace=ns.name, url=Chunk.endpoint, headers=accept)
    listed.raise_for_status()
    return sorted(chunk["metadata"]["name"] for chunk in listed.json()["items"] or ())


def wait_for_no_chunks(ns):
    eventually(lambda: not chunk_names(ns), lambda: f"these chunks to go: {chunk_names(ns)}")
