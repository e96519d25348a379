"""What a run waits for and what it has started, as plain data."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from latchwork.api.base import Json


class NodeKind(StrEnum):
    RUN = "Workflow"
    GROUP = "WorkflowGroup"
    TEMPLATE = "WorkflowTemplate"
    SIGNAL = "WorkflowSignal"
    # The object of a waitForResource.
    RESOURCE = "Resource"
    # A selector's open places.
    SELECTOR = "Selector"
    # Runs that are only counted.
    FOLD = "Fold"


class Absence(StrEnum):
    """The phase of a node that has none to show."""

    MISSING = "Missing"
    DELETED = "Deleted"
    NOT_STARTED = "NotStarted"
    FORBIDDEN = "Forbidden"
    AWAITED = "Awaited"
    # Folded, or past the number of objects that one graph reads.
    UNREAD = "Unread"


class Relation(StrEnum):
    WAITS = "waits for"
    WAITED = "waited for"
    WILL_WAIT = "will wait for"
    STARTED = "started"
    MEMBER = "has member"


@dataclass
class Score:
    """How a wait or a group stands: `completed` of the `need` that it takes, out of `total`."""

    mode: str
    completed: int
    need: int
    total: int


@dataclass
class Node:
    id: str
    kind: NodeKind
    name: str
    namespace: str
    phase: str
    step: str = ""
    progress: str = ""
    reason: str = ""
    message: str = ""
    # Whether it is on a path from the root to a root cause.
    blocking: bool = False
    # Of a group or a fold: how many runs are completed, active, failed, deleted, missing or not started.
    counts: dict[str, int] = field(default_factory=dict)
    score: Score | None = None
    # Whether it has failed in a way that a retry can go on from.
    retryable: bool = False
    # What follows its name when it is a root cause, and the command that would help.
    says: str = ""
    advice: str = ""

    def title(self, namespace: str) -> str:
        """Its name to someone in `namespace`."""
        return self.name if namespace == self.namespace else f"{self.namespace}/{self.name}"


@dataclass
class Edge:
    """From the one that waits or started to the other, by their IDs."""

    source: str
    target: str
    relation: Relation
    blocking: bool = False


@dataclass(frozen=True)
class Cause:
    node: str
    text: str
    advice: str = ""


@dataclass
class Graph:
    root: str
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)
    why: str = ""
    # Whether some runs were left unread, because there were too many.
    truncated: bool = False

    def edges_by_source(self) -> defaultdict[str, list[Edge]]:
        found: defaultdict[str, list[Edge]] = defaultdict(list)
        for edge in self.edges:
            found[edge.source].append(edge)
        return found

    def as_json(self) -> Json:
        """`nodes` is a list here, with the root first."""
        return {
            "root": self.root,
            "why": self.why,
            "causes": [_plain(cause) for cause in self.causes],
            "nodes": [_plain(node) for node in self.nodes.values()],
            "edges": [_plain(edge) for edge in self.edges],
            "truncated": self.truncated,
        }


@dataclass(frozen=True)
class Change:
    """What `cancel_tree` or `retry_tree` did about one run or group. If it could do nothing, `note` says why."""

    kind: NodeKind
    name: str
    namespace: str
    done: bool = True
    note: str = ""

    def as_json(self) -> Json:
        return _plain(self)


def _plain(part: Node | Edge | Cause | Change) -> Json:
    return {name: str(value) if isinstance(value, StrEnum) else value for name, value in asdict(part).items()}
