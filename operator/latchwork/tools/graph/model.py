"""What a run waits for and what it has started, as plain data."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from latchwork.api.base import Json
from latchwork.model.definition import rule
from latchwork.model.family import member_states


class NodeKind(StrEnum):
    """What a node stands for."""

    RUN = "Workflow"
    GROUP = "WorkflowGroup"
    TEMPLATE = "WorkflowTemplate"
    SIGNAL = "WorkflowSignal"
    # One open step of a run that has several, or any step of the root run in a graph that has those.
    STEP = "Step"
    # The object of a waitForResource.
    RESOURCE = "Resource"
    # A selector's open places.
    SELECTOR = "Selector"
    # Runs or open steps that are only counted.
    FOLD = "Fold"


class Absence(StrEnum):
    """The phase of a node that has none to show."""

    MISSING = "Missing"
    DELETED = "Deleted"
    NOT_STARTED = "NotStarted"
    # Failed or stopped, and about to be brought back by the retry of the run that started it.
    RETRYING = "Retrying"
    FORBIDDEN = "Forbidden"
    AWAITED = "Awaited"
    # Folded, or past the number of objects that one graph reads.
    UNREAD = "Unread"


class Relation(StrEnum):
    """What an edge's source is to its target."""

    WAITS = "waits for"
    WAITED = "waited for"
    WILL_WAIT = "will wait for"
    STARTED = "started"
    STOPPING = "is stopping"
    AT = "is at"
    BEGINS = "begins with"
    # From a step to one that needs it.
    THEN = "then"
    MEMBER = "has member"


@dataclass
class Score:
    """How a wait or a group stands: `completed` of the `need` that it takes, out of `total`."""

    mode: str
    completed: int
    need: int
    total: int

    @classmethod
    def of(cls, mode: str | None, quorum: int | str | None, states: bytes, vacancies: int = 0) -> "Score":
        total = len(states) + vacancies
        return cls(mode or "All", states.count(member_states.COMPLETED), rule.needed(mode, quorum, total), total)


@dataclass
class Node:
    """A run, a group, or anything else that a graph shows."""

    id: str
    kind: NodeKind
    name: str
    namespace: str
    phase: str
    step: str = ""
    progress: str = ""
    reason: str = ""
    message: str = ""
    # Whether the node is on a path from the root to a root cause.
    blocking: bool = False
    # Of a group or a fold: how many runs are completed, active, failed and so on.
    counts: dict[str, int] = field(default_factory=dict)
    score: Score | None = None
    # Whether the run has failed, and a retry would go on with its steps.
    retryable: bool = False
    # Whether a retry of the run that started this one can bring it back, and the ID of that run's node.
    revivable: bool = False
    started_by: str = ""
    # How many of the run's compensations failed. A retry runs those again, and no step.
    failed_compensations: int = 0
    # Whether the run is stopping what it started.
    stopping: bool = False
    # The words that follow the node's name when it is a root cause, and the command that would help.
    says: str = ""
    advice: str = ""

    def title(self, namespace: str) -> str:
        """Returns the name, with the node's namespace if that is not `namespace`."""
        return self.name if namespace == self.namespace else f"{self.namespace}/{self.name}"


@dataclass
class Edge:
    """Leads from a waiter to its dependency, or from a parent to its child, by their node IDs."""

    source: str
    target: str
    relation: Relation
    blocking: bool = False


@dataclass(frozen=True)
class Cause:
    """A root cause: the ID of its node, a sentence about it, and a command that would help."""

    node: str
    text: str
    advice: str = ""


@dataclass
class Graph:
    """What one run or group depends on and has started. `why` says in one sentence what holds it up."""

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
        """Returns the graph as plain data, in which `nodes` is a list with the root first."""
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
