"""Keys: how objects, and topics that can be watched like objects, are named."""

from functools import lru_cache
from typing import NamedTuple

from latchwork.api.names import SIGNALS, TRIGGERS, WORKFLOWS


class Key(NamedTuple):
    """Names one object. `kind` is its plural, such as `workflows`."""

    kind: str
    namespace: str
    name: str

    def sibling(self, kind: str, name: str) -> "Key":
        return Key(kind, self.namespace, name)

    def resolve(self, reference: str) -> "Key":
        """The key of the run that a `name` or `namespace/name` in this object refers to."""
        return _run_key(self.namespace, reference)

    def reference(self, namespace: str) -> str:
        """How an object in `namespace` refers to this one: `name` or `namespace/name`."""
        return self.name if namespace == self.namespace else f"{self.namespace}/{self.name}"


# Cached so that a wait, its TTL protection and the other waiters of the same run share one key.
@lru_cache(maxsize=256)
def _run_key(own_namespace: str, reference: str) -> Key:
    namespace, _, name = reference.rpartition("/")
    return Key(WORKFLOWS, namespace or own_namespace, name)


# A topic that changes whenever a kind in `--watch` becomes available or unavailable.
LISTED_KINDS = Key("listed kinds", "", "")
# The kind of a key, `RUN/SEQ`, that stands for one waiting frame in the search for deadlocks.
FRAMES = "frames"
# What an unreadable object protects from TTLs, in place of its dependencies, which are unknown.
UNKNOWN = Key("unknown", "", "")


def resource_kind(api_version: str, kind: str) -> str:
    """The `Key.kind` for a kind in `--watch`.

    It never equals that of a kind which the operator watches for itself, even if both are the same Kubernetes kind.
    """
    return f"{api_version} {kind}"


def signals_topic(run: Key) -> Key:
    """The topic that changes with every signal for the run. No object can have this key."""
    return run.sibling(SIGNALS, f"for {run.name}")


def endings_topic(trigger: Key) -> Key:
    """The topic that changes with the trigger's backlog of endings. No object can have this key."""
    return trigger.sibling(TRIGGERS, f"for {trigger.name}")
