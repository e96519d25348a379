"""Keys: how objects, and topics that can be watched like objects, are named."""

from typing import NamedTuple

from latchwork.api.names import SIGNALS, WORKFLOWS


class Key(NamedTuple):
    """Names one object. `kind` is its plural, such as `workflows`."""

    kind: str
    namespace: str
    name: str

    def sibling(self, kind: str, name: str) -> "Key":
        return Key(kind, self.namespace, name)

    def resolve(self, reference: str) -> "Key":
        """The run that this object means by `name` or `namespace/name`."""
        namespace, _, name = reference.rpartition("/")
        return Key(WORKFLOWS, namespace or self.namespace, name)

    def reference(self, namespace: str) -> str:
        """How someone in `namespace` names this object."""
        return self.name if namespace == self.namespace else f"{self.namespace}/{self.name}"


# Changes whenever a kind in `--watch` comes or goes.
LISTED_KINDS = Key("listed kinds", "", "")
# Held by an object that is left alone, in place of its dependencies.
UNKNOWN = Key("unknown", "", "")


def resource_kind(api_version: str, kind: str) -> str:
    """Apart from the kinds that the operator watches for itself, even where they are the same."""
    return f"{api_version} {kind}"


def signals_topic(run: Key) -> Key:
    """Watching this key is watching every signal for the run. No object can have it."""
    return run.sibling(SIGNALS, f"for {run.name}")
