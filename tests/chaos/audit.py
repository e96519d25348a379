"""What must hold once every run has ended, judged from the stored objects and the worker's own log."""

import base64
import hashlib
import json
import re
import zlib
from collections import Counter, defaultdict

from support.large import chunk_names
from support.namespace import Chunk, Group
from support.waiting import eventually

RECEIPT = re.compile(r"receipt-[0-9a-f]{16}")
# The part of a child's name that comes from its parent's UID.
_CHILD_DIGEST = re.compile(r"(?<=-agents)-[a-z2-7]{7}|(?<=-child)-[a-z2-7]{7}\b")
# A checkpoint names the chunks that hold the run's history.
_CHUNK = re.compile(r"[0-9a-f-]{36}\.\d+\.[0-9a-f]{16}\.\d+")


def receipts_in(value):
    return set(RECEIPT.findall(json.dumps(value)))


def whole_state(ns, status):
    if "stateRef" not in status:
        return status.get("state")
    state = dict(status["stateRef"]["inline"])
    for part in status["stateRef"]["parts"]:
        packed = b"".join(base64.b64decode(ns.get(name, Chunk)["spec"]["data"]) for name in part)
        state |= json.loads(zlib.decompress(packed))
    return state


def _portable(text):
    return _CHILD_DIGEST.sub("", RECEIPT.sub("", text))


def outcomes(rig, ns, recorded=()):
    """Check the namespace, and return what a run of the same graphs in any other must equal.

    `recorded` has receipts that were seen stored along the way.
    """
    calls, results = rig.calls(ns), rig.results(ns)
    runs, recorded, keys, used_chunks = ns.list(), set(recorded), defaultdict(set), set()
    for call in calls:
        keys[call["uid"]].add(call["key"])
    found = Counter()
    for run in runs:
        status = run["status"]
        state = whole_state(ns, status)
        recorded |= receipts_in(state)
        used_chunks.update(*status.get("stateRef", {}).get("parts", ()), _CHUNK.findall(status["checkpoint"]))
        digest = hashlib.sha256(_portable(json.dumps(state, sort_keys=True)).encode()).hexdigest()[:16]
        steps = tuple((entry["step"], entry["outcome"]) for entry in status["history"])
        actions = len(keys.pop(run["metadata"]["uid"], ()))
        found[_portable(run["metadata"]["name"]), status["phase"], status.get("reason"), digest, steps, actions] += 1
    assert not keys, f"the worker was called for runs that no longer exist: {dict(keys)}"
    check_calls(calls, recorded.union(*(result["saw"] for result in results)))
    check_repeats(calls)
    check_replays(results)
    eventually(
        lambda: set(chunk_names(ns)) == used_chunks,
        lambda: f"no orphaned or missing chunk: {set(chunk_names(ns)) ^ used_chunks}",
    )
    return found + Counter(("group", _portable(name)) for name in ns.names(Group))


def check_calls(calls, recorded):
    inputs, last = defaultdict(set), {}
    for call in calls:
        inputs[call["key"]].add(call["input"])
        last[call["key"]] = call["receipt"]
    changed = [key for key, given in inputs.items() if len(given) > 1]
    assert not changed, f"keys with more than one input: {changed}"
    # A result that another action was given had been recorded too.
    superseded = recorded.union(*(call["saw"] for call in calls)) - set(last.values())
    again = [(call["run"], call["key"]) for call in calls if call["receipt"] in superseded]
    assert not superseded, f"recorded actions that ran again: {again}"


def check_repeats(calls):
    """A call is made again only if its worker has died, and then from a save that is no older than the last one."""
    by_key = defaultdict(list)
    for call in calls:
        by_key[call["key"]].append(call)
    for same in by_key.values():
        assert len({call["process"] for call in same}) == len(same), f"a living worker was called twice: {same}"
        pages = [call["page"] for call in same]
        assert pages == sorted(pages), f"a stored save was lost: {same}"


def check_replays(results):
    first = {}
    for result in results:
        live = first.setdefault((result["uid"], result["place"]), result)
        assert result["input"] == live["input"], f"a replay changed a result: {live} became {result}"


def compare(found, expected):
    assert found == expected, f"only with faults: {list(found - expected)}; only without: {list(expected - found)}"
