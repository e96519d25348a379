"""Small manifests that cost a lot. Each load returns when it has ended well. `scaled` shrinks a full-size count."""

import asyncio

from benchmarks.steps import first_state
from latchwork.api.names import GROUPS

DISCARD = {"handler": "discard"}
_QUIET_SECONDS = 5


async def nothing(ns, scaled):
    await asyncio.sleep(_QUIET_SECONDS)


async def narrowed_state(ns, scaled):
    """A forEach with `keys` over 12 MB of state, 200 at a time."""
    items = list(range(scaled(200)))
    make = {"handler": "make-text", "args": {"bytes": scaled(12_000_000)}}
    each = {"itemsFrom": "items", "keys": ["text"], "parallelism": len(items), **DISCARD}
    await _complete(ns, make, {"forEach": each}, input={"items": items})


async def many_keys(ns, scaled):
    """400,000 top-level keys, and then 200 `set` steps."""
    sets = ({"name": f"set-{number}", "set": {"last": number}} for number in range(200))
    await _complete(ns, {"handler": "make-keys", "args": {"count": scaled(400_000)}}, *sets)


async def tiny_objects(ns, scaled):
    """A group of 400 whose input is 245 KB of tiny objects."""
    await _complete_group(ns, scaled(400), {"objects": [{"a": 0}] * (245_000 // len('{"a":0},'))})


async def shared_input(ns, scaled):
    """A group of 300 whose input is 200 KB of text."""
    await _complete_group(ns, scaled(300), first_state(200_000))


async def failing_items(ns, scaled):
    """7,000 parallel items that each fail once with an error of 200 characters."""
    items = list(range(scaled(7000)))
    retry = {"attempts": 2, "backoff": f"{scaled(30)}s"}
    each = {"itemsFrom": "items", "keys": [], "parallelism": len(items), "handler": "fail-once", "retry": retry}
    await _complete(ns, {"forEach": each}, input={"items": items})


async def refused_status(ns, scaled):
    """A run whose first status write is refused for good."""
    rule = {"apiGroups": ["latchwork.dev"], "apiVersions": ["*"], "resources": ["workflows/status"]}
    policy = {
        "matchConstraints": {"resourceRules": [rule | {"operations": ["UPDATE"]}]},
        "validations": [{"expression": "object.metadata.name != 'refused'", "reason": "Forbidden"}],
    }
    binding = {"policyName": "refuse", "validationActions": ["Deny"]}
    for kind, spec in (("ValidatingAdmissionPolicy", policy), ("ValidatingAdmissionPolicyBinding", binding)):
        head = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": "refuse"}}
        await asyncio.to_thread(ns.cluster.client.apply, head | {"spec": spec})
    await asyncio.sleep(_QUIET_SECONDS)
    await ns.run("refused", {"set": {"a": 1}})
    await asyncio.sleep(_QUIET_SECONDS)
    assert "checkpoint" not in ns.statuses["refused"], "the policy let the write through"


async def for_each(ns, count):
    await _complete(ns, {"forEach": {"itemsFrom": "items", **DISCARD}}, input={"items": list(range(count))})


async def _complete(ns, *steps, **spec):
    await ns.run("load", *steps, **spec)
    await ns.reached("Completed", ["load"])


async def _complete_group(ns, members, shared):
    await ns.create("load", {"items": list(range(members)), "input": shared, "steps": [DISCARD]}, "WorkflowGroup")
    await ns.reached("Completed", ["load"])


LOADS = {
    load.__name__.replace("_", "-"): load
    for load in (nothing, narrowed_state, many_keys, tiny_objects, shared_input, failing_items, refused_status)
}
# Watching these loads' members would keep the benchmark itself busy.
WATCHED_KINDS = {tiny_objects: GROUPS, shared_input: GROUPS}
